import { cpSync, existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { contentsOf } from "../../scripts/ship/contents.ts";
import { TOOLS } from "../../scripts/ship/tools.ts";
import { assert } from "../_deps.ts";
import { findProgram, ROOT, tempFolder } from "../_helpers.ts";
import { startSite, until } from "../crawl/_site.ts";
import { SAMPLE } from "../mediawiki/_dumps.ts";
import { JOBS, TEN_PAGES } from "./_jobs.ts";
import { run, task } from "./_outside.ts";

const lacksClone = !findProgram("git") || !existsSync(join(ROOT, ".git"));
const ignore = Deno.build.os === "windows";

/** The packages in a cache that the tools do not load, nor Deno fetch for their types or add-ons. */
async function needlessIn(cache, tools) {
  const contents = await Promise.all(tools.map(contentsOf));
  const needed = contents.flatMap(({ packages }) => [...packages.values()].map(({ name }) => name));
  const fetched = globSync("npm/*/{[!@]*,@*/*}/*/package.json", { cwd: cache })
    .map((path) => JSON.parse(Deno.readTextFileSync(join(cache, path))).name);
  assert.ok(fetched.includes("commander"));
  return fetched.filter((name) =>
    name && !needed.includes(name) && !/types|msgpackr|node-gyp|detect-libc/.test(name)
  );
}

Deno.test("with an empty cache, the example fetches only its tool's packages", async () => {
  using cache = tempFolder();
  const { code, stderr } = await task(["example"], { env: { DENO_DIR: cache.root } });
  assert.equal(code, 0, stderr);
  assert.deepEqual(await needlessIn(cache.root, ["wikidump-map"]), []);
});

Deno.test("a tool that is run from a checkout is held to deno.lock", async () => {
  using folder = tempFolder();
  for (const name of ["cli", "lib", "deno.json"]) {
    cpSync(join(ROOT, name), folder.path(name), { recursive: true });
  }
  const lock = Deno.readTextFileSync(join(ROOT, "deno.lock"));
  folder.write("deno.lock", lock.replace(/("commander@[^}]*sha512-)..../, "$1AAAA"));
  const { code, stderr } = await task(["example"], {
    cwd: folder.root,
    env: { DENO_DIR: folder.path("cache") },
  });
  assert.match(stderr, /commander.*checksum/is);
  assert.equal(code, 1);
});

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
  assert.deepEqual(await needlessIn(env.DENO_DIR, TOOLS), []);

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
