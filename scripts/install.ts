// `deno task install` writes a command for each tool, which runs it from this checkout.
// The commands of `deno install` need a `deno` on the PATH, which `npx deno` does not leave there.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { Command } from "../lib/deps/commander.ts";
import { SluiceError } from "../lib/errors.ts";
import { cache, contentsOf, lockFor } from "./ship/contents.ts";
import { main, shellWord } from "./ship/run.ts";
import { DETECT_NOHUP, ROOT, RUN, TOOLS } from "./ship/tools.ts";

const MARK = "Written by Sluice's `deno task install`.";
const isWindows = Deno.build.os === "windows";

/** A script that runs this Deno or, should an upgrade have moved it, the one on the PATH. */
function commandText(args: string[]): string {
  const lines = isWindows
    ? [
      "@echo off",
      `rem ${MARK}`,
      "setlocal",
      `set "deno=${Deno.execPath()}"`,
      'if not exist "%deno%" set "deno=deno"',
      `"%deno%" ${args.map((arg) => `"${arg}"`).join(" ")} %*`,
    ]
    : [
      "#!/bin/sh",
      `# ${MARK}`,
      `deno=${shellWord(Deno.execPath())}`,
      '[ -x "$deno" ] || deno=deno',
      DETECT_NOHUP,
      `exec "$deno" ${args.map(shellWord).join(" ")} "$@"`,
    ];
  return [...lines, ""].join(isWindows ? "\r\n" : "\n");
}

const options = new Command("deno task install")
  .option("--root <folder>", "write to its bin folder (default: $DENO_INSTALL_ROOT, or ~/.deno)")
  .parse(Deno.args, { from: "user" }).opts();

await main("install", async () => {
  const root = options.root || Deno.env.get("DENO_INSTALL_ROOT") || join(homedir(), ".deno");
  const folder = resolve(root, "bin");
  const pathOf = (tool: string) => join(folder, isWindows ? `${tool}.cmd` : tool);
  const foreign = TOOLS.map(pathOf)
    .find((path) => existsSync(path) && !Deno.readTextFileSync(path).includes(MARK));
  if (foreign) throw new SluiceError(`${foreign} is another program; remove it, or give --root`);

  Deno.mkdirSync(folder, { recursive: true });
  for (const tool of TOOLS) {
    const contents = await contentsOf(tool);
    await cache(contents);
    // A lock file of its own, since Deno adds to it whatever a user's mapper imports.
    const lock = join(folder, `.${tool}.lock`);
    Deno.writeTextFileSync(lock, lockFor(contents));
    const text = commandText([...RUN, `--lock=${lock}`, join(ROOT, contents.entry)]);
    Deno.writeTextFileSync(pathOf(tool), text, { mode: 0o755 });
    console.log("%s", pathOf(tool));
  }
  if (!Deno.env.get("PATH")?.split(delimiter).some((entry) => resolve(entry) === folder)) {
    console.error("%s", `Add ${folder} to your PATH.`);
  }
});
