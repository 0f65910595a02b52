import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../../scripts/ship/tools.ts";
import { assert } from "../_deps.ts";
import { findProgram, ROOT, tempFolder } from "../_helpers.ts";
import { startSite, until } from "../crawl/_site.ts";
import { SAMPLE } from "../mediawiki/_dumps.ts";
import { JOBS, TEN_PAGES } from "./_jobs.ts";
import { run, task } from "./_outside.ts";

const lacksClone = !findProgram("git") || !existsSync(join(ROOT, ".git"));
const ignore = Deno.build.os === "windows";

Deno.test("a fresh clone installs five commands, which need no Deno on the PATH", {
  ignore: ignore || lacksClone,
}, async () => {
  using home = tempFolder();
  await using site = startSite(TEN_PAGES);
  const [clone, bin] = [home.path("it's a clone"), home.path("deno root", "bin")];
  assert.equal((await run("git", ["clone", "--quiet", ROOT, clone])).code, 0);
  const env = { DENO_DIR: home.path("cache"), DENO_INSTALL_ROOT: home.path("deno root") };
  const installed = await task(["install"], { cwd: clone, env });
  assert.equal(
    installed.stdout,
    TOOLS.map((tool) => `${join(bin, tool)}\n`).join(""),
    installed.stderr,
  );
  assert.match(installed.stderr, /Add .*bin to your PATH/);

  const start = (tool, args, cwd) => run(tool, args, { cwd, env: { ...env, PATH: bin } });
  for (const tool of TOOLS) {
    using folder = tempFolder();
    const { code, stdout, stderr } = await start(
      tool,
      JOBS[tool].prepare(folder, site),
      folder.root,
    );
    assert.equal(code, 0, stderr);
    JOBS[tool].check(stdout, folder);
  }

  cpSync(join(ROOT, "tests", "fixtures", "package_mapper.ts"), home.path("mapper.ts"));
  const withPackage = await start("wikidump-map", ["mapper.ts", SAMPLE], home.root);
  assert.equal(withPackage.code, 0, withPackage.stderr);
  assert.equal((await run("git", ["status", "--porcelain"], { cwd: clone })).stdout, "");
});

Deno.test("an installed command with no terminal stops at SIGHUP, unless under nohup", {
  ignore: Deno.build.os !== "linux",
}, async () => {
  using root = tempFolder();
  assert.equal((await task(["install", "--root", root.root])).code, 0);
  const mapper = root.write(
    "mapper.ts",
    `import { existsSync } from "node:fs";
    export async function* page() {
      Deno.writeTextFileSync("started", "");
      while (!existsSync("signalled")) await new Promise((go) => setTimeout(go, 10));
    }`,
  );
  for (const [start, code] of [[["env", "--default-signal=HUP"], 130], [["nohup"], 0]]) {
    using folder = tempFolder();
    const [program, ...args] = [...start, root.path("bin", "wikidump-map"), mapper, SAMPLE];
    const streams = { stdin: "null", stdout: "null", stderr: "null" };
    const child = new Deno.Command(program, { args, cwd: folder.root, ...streams }).spawn();
    await until(() => existsSync(folder.path("started")));
    child.kill("SIGHUP");
    if (code === 0) folder.write("signalled", "");
    assert.equal((await child.status).code, code);
  }
});

Deno.test("installing replaces its own commands, and no other program", { ignore }, async () => {
  using root = tempFolder();
  const other = root.write("bin/crawl", "a game");
  const refused = await task(["install", "--root", root.root]);
  assert.match(refused.stderr, /crawl is another program/);
  assert.deepEqual([refused.code, Deno.readTextFileSync(other)], [1, "a game"]);
  assert.match((await task(["install", "--root", other])).stderr, /^install: [^\n]*crawl.*\n$/);
  Deno.removeSync(other);
  for (const _ of ["first", "again"]) {
    assert.equal((await task(["install", "--root", root.root])).code, 0);
  }
});
