// Running programs, and being run, as a build script.

import { SluiceError } from "../../lib/errors.ts";
import { ROOT } from "./tools.ts";

/** Runs a program that must succeed. A failure's message holds all that it wrote to stderr. */
export async function run(program: string, args: string[]): Promise<Deno.CommandOutput> {
  const output = await new Deno.Command(program, { args, cwd: ROOT, env: { NO_COLOR: "1" } })
    .output();
  if (output.success) return output;
  throw new SluiceError(new TextDecoder().decode(output.stderr).trim() || `${program} failed`);
}

/**
 * Runs the Deno that runs this script, in the project's folder and held to its lock file. Under the
 * tools' own configuration, `deno compile` could leave out what they import lazily.
 */
export function deno([command, ...args]: string[]): Promise<Deno.CommandOutput> {
  return run(Deno.execPath(), [
    command,
    "--config=deno.json",
    "--lock=deno.lock",
    "--frozen",
    ...args,
  ]);
}

/** Quotes a word for a POSIX shell. */
export function shellWord(word: string): string {
  return `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Runs a script's work, and shows an expected failure with no stack trace. */
export async function main(name: string, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    // The system's errors have a code, and name their path.
    if (!(error instanceof SluiceError || (error instanceof Error && "code" in error))) throw error;
    console.error("%s", `${name}: ${error.message}`);
    Deno.exitCode = 1;
  }
}
