// Checks that deno.lock pins every package of the code, tests and examples, on any registry.

import { globSync } from "node:fs";
import { join } from "node:path";
import { SluiceError } from "../lib/errors.ts";
import { deno, main } from "./ship/run.ts";
import { ROOT } from "./ship/tools.ts";

await main("deno.lock", async () => {
  if (Deno.readTextFileSync(join(ROOT, "deno.lock")).includes('"tarball"')) {
    throw new SluiceError('remove its "tarball" lines, which tie it to one registry');
  }
  const modules = globSync("{lib/deps,examples,scripts,tests}/**/*.ts", { cwd: ROOT });
  await deno(["cache", "mod.ts", ...modules]);
});
