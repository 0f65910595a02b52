// Executables made by `deno compile`, which downloads a runtime for the target.

import { join } from "node:path";
import { messageOf, SluiceError } from "../../lib/errors.ts";
import { contentsOf } from "./contents.ts";
import { deno } from "./run.ts";
import { PERMISSIONS } from "./tools.ts";

/** Writes a tool into `folder`, and gives its path. */
export async function compileNative(
  tool: string,
  { folder, target }: { folder: string; target?: string },
): Promise<string> {
  const { entry, includes } = await contentsOf(tool);
  const path = join(folder, (target ?? Deno.build.os).includes("windows") ? `${tool}.exe` : tool);
  try {
    await deno([
      "compile",
      "--no-check",
      "--exclude-unused-npm",
      "--no-prompt",
      ...PERMISSIONS,
      ...includes.map((path) => `--include=${path}`),
      ...target ? [`--target=${target}`] : [],
      `--output=${path}`,
      entry,
    ]);
    return path;
  } catch (error) {
    // A cross-compilation may fail sooner, on the target's build of a package.
    if (!/denort|Failed caching npm package/.test(messageOf(error))) throw error;
    throw new SluiceError(
      `${messageOf(error)}\n\n\`deno compile\` could not download what it needs. ` +
        "`deno task compile --offline` needs no runtime but the installed one, and builds for this kind of machine.",
    );
  }
}
