// What a user's mapper can import, which is where an executable differs from `deno run`.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { diffWords } from "../../lib/diff/mod.ts";
import { assert } from "../_deps.ts";
import { parseLines, ROOT, runTool, tempFolder, usesExecutables } from "../_helpers.ts";
import { SAMPLE } from "../mediawiki/_dumps.ts";

const WITH_PACKAGE = join(ROOT, "tests", "fixtures", "package_mapper.ts");

Deno.test("a TypeScript mapper imports its siblings and Node's modules, in a folder with spaces", async () => {
  using folder = tempFolder();
  folder.write("my jobs/kinds.ts", "export enum Kind { Even, Odd }");
  folder.write("my jobs/settings.json", '{ "folder": "pages" }');
  folder.write("deno.json", "{ not a configuration of ours");
  folder.write(
    "my jobs/mapper.ts",
    `import { posix } from "node:path";
    import { Kind } from "./kinds.ts";
    import settings from "./settings.json" with { type: "json" };
    export function* page({ id }: { id: number }) { yield posix.join(settings.folder, Kind[id % 2]); }`,
  );
  const args = [join("my jobs", "mapper.ts"), SAMPLE, "--limit", "2"];
  const { stdout, stderr } = await runTool("wikidump-map", args, { cwd: folder.root });
  assert.deepEqual(parseLines(stdout), ["pages/Odd", "pages/Even"], stderr);
});

Deno.test("a mapper imports an npm package", { ignore: usesExecutables }, async () => {
  const { code, stdout, stderr } = await runTool("wikidump-map", [WITH_PACKAGE, SAMPLE]);
  assert.equal(code, 0, stderr);
  assert.deepEqual(new Set(parseLines(stdout)), new Set(["7"]));
});

Deno.test(
  "an executable names the package that it lacks",
  { ignore: !usesExecutables },
  async () => {
    const { code, stderr } = await runTool("wikidump-map", [WITH_PACKAGE, SAMPLE]);
    assert.match(stderr, /fast-check/);
    assert.equal(code, 1);
  },
);

Deno.test("a package that is new to the checkout stays out of its deno.lock", {
  ignore: usesExecutables,
}, async () => {
  using folder = tempFolder();
  const lock = () => Deno.readTextFileSync(join(ROOT, "deno.lock")), before = lock();
  // Deno has this package already, but would record the new range.
  const source = Deno.readTextFileSync(WITH_PACKAGE).replace(/fast-check@/, "$&~");
  const { code, stderr } = await runTool("wikidump-map", [
    folder.write("m.ts", source),
    SAMPLE,
    "-j2",
  ]);
  assert.equal(code, 0, stderr);
  assert.equal(lock(), before);
});

Deno.test("a bare import gets advice that works, also in an executable", async () => {
  using folder = tempFolder();
  folder.write("node_modules/weir/index.js", "exports.height = 3;");
  const run = (start) =>
    runTool("wikidump-map", [
      folder.write("m.ts", `${start}; export const page = () => [height];`),
      SAMPLE,
      "--limit",
      "1",
    ]);
  const { stderr } = await run('import { height } from "weir"');
  assert.match(stderr, /Import "npm:weir"/);
  const [, advice] = /`(createRequire.*?)`/.exec(stderr);
  const { stdout } = await run(
    `import { createRequire } from "node:module"; const { height } = ${advice}`,
  );
  assert.equal(stdout, "3\n");
});

Deno.test(
  "an offline executable runs a mapper that takes a value or a type from mod.ts",
  { ignore: !usesExecutables },
  async () => {
    using folder = tempFolder();
    const library = pathToFileURL(join(ROOT, "mod.ts"));
    const run = (source) => runTool("wikidump-map", [folder.write("m.ts", source), SAMPLE]);
    const { stdout } = await run(
      `import { diffWords } from "${library}"; export const page = () => diffWords("", "a");`,
    );
    assert.equal(stdout, `${JSON.stringify(diffWords("", "a")[0])}\n`.repeat(4));
    assert.equal(
      (await run(`import type { Page } from "${library}"; export function page(_: Page) {}`)).code,
      0,
    );
  },
);
