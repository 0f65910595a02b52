// Sluice under other releases of Deno, which come from its makers' npm package.

import { join } from "node:path";
import { cache, contentsOf } from "../../scripts/ship/contents.ts";
import { TOOLS } from "../../scripts/ship/tools.ts";
import { assert } from "../_deps.ts";
import { findProgram, ROOT, tempFolder } from "../_helpers.ts";
import { startSite } from "../crawl/_site.ts";
import { JOBS, TEN_PAGES } from "./_jobs.ts";
import { deno, run } from "./_outside.ts";

const ignore = !findProgram("npx");

/** Gives a function that runs a script under that release. It borrows this Deno's packages. */
async function release(version, home) {
  const found = await run("npx", ["-y", `deno@${version}`, "eval", "console.log(Deno.execPath())"]);
  assert.equal(found.code, 0, found.stderr);
  for (const tool of TOOLS) await cache(await contentsOf(tool));
  const { npmCache } = JSON.parse((await deno(["info", "--json"])).stdout);
  Deno.symlinkSync(npmCache, home.path("npm"), { type: "junction" });
  const env = { DENO_DIR: home.root, DENO_NO_UPDATE_CHECK: "1" };
  const flags = ["run", "-A", "--cached-only", "--frozen", `--lock=${join(ROOT, "deno.lock")}`];
  return (script, args = [], cwd = home.root) =>
    run(found.stdout.trim(), [...flags, join(ROOT, script), ...args], { cwd, env });
}

Deno.test("Deno 2.7 is refused by each tool in one line, and by mod.ts", { ignore }, async () => {
  using home = tempFolder();
  const start = await release("2.7.14", home);
  for (const tool of TOOLS) {
    const { code, stderr } = await start(`cli/${tool}.ts`, ["--help"]);
    assert.match(stderr, /^.*Sluice needs Deno 2\.9 or later, and this is 2\.7\.14.*\n$/, tool);
    assert.equal(code, 1);
  }
  assert.match((await start("mod.ts")).stderr, /Sluice needs Deno 2\.9 or later/);
});

Deno.test("Deno 2.9.0 runs a job of each tool, gzip included", { ignore }, async () => {
  using home = tempFolder();
  await using site = startSite(TEN_PAGES);
  const start = await release("2.9.0", home);
  for (const tool of TOOLS) {
    using folder = tempFolder();
    const args = JOBS[tool].prepare(folder, site);
    const { code, stdout, stderr } = await start(`cli/${tool}.ts`, args, folder.root);
    assert.equal(code, 0, stderr);
    JOBS[tool].check(stdout, folder);
  }
  assert.equal((await start("mod.ts")).code, 0);
});
