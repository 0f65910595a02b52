// The commands, progress and summary of every tool that turns inputs into rows.

import type { Command } from "../lib/deps/commander.ts";
import { type CountLabels, labelOf } from "../lib/engine/counts.ts";
import type { Progress } from "../lib/engine/options.ts";
import { HeapTrimmer } from "../lib/platform/heap_trimmer.ts";
import { startAhead } from "../lib/threads/start_worker.ts";
import type { AnyOptions } from "../lib/tool/options.ts";
import type { Query } from "../lib/tool/query.ts";
import { queueWorker } from "../lib/tool/row_source.ts";
import { OUTPUT_OPTIONS, RUN_OPTIONS } from "../lib/tool/run_options.ts";
import { commandsOf, type Tool } from "../lib/tool/tool.ts";
import { addOptions, readOptions, typedFiles } from "./_options.ts";
import { EXIT, interruptSignal, say, withExamples } from "./_program.ts";
import { progressDisplay, summaryOf } from "./_progress.ts";
import { addWorkerCommand, queuePassword, withQueueOption } from "./_queue.ts";

/** Adds each of a tool's commands, and `worker`. Gives the first by name. */
export function addCommands(program: Command, tool: Tool): Record<string, Command> {
  const added: Record<string, Command> = {};
  for (
    const [name, { description, options, examples = [], epilogue, locate }] of commandsOf(tool)
  ) {
    if (!description) continue;
    const command = added[name] = program.command(name).description(description);
    withRowOptions(command, tool, options, !locate).action(() => runCommand(command, tool, name));
    withExamples(command, examples.map((example) => `${tool.name} ${name} ${example}`));
    if (epilogue) command.addHelpText("after", `\n${epilogue}`);
  }
  addQueueWorker(program, tool);
  return added;
}

export function addQueueWorker(program: Command, tool: Tool): void {
  addWorkerCommand(program, (flags) => queueWorker(() => Promise.resolve({ tool }), flags));
}

/** Adds the inputs and options that `runCommand` reads. */
export function withRowOptions(
  command: Command,
  tool: Tool,
  own?: AnyOptions,
  takesQueue = true,
): Command {
  addOptions(command, tool.heading, tool.options);
  addOptions(command, "Options:", own).argument(tool.inputs);
  command.optionsGroup("Output:").option(
    "-o, --output <file>",
    "write here, not to stdout; the extension picks the format and compression, " +
      "and {shard}, {split} or {COLUMN} make several files",
    (path) => /^\/dev\/(stdout|fd\/1)$/.test(path) ? "-" : path,
  );
  addOptions(command, "Output:", OUTPUT_OPTIONS);
  addOptions(command, "Running:", RUN_OPTIONS)
    .option("-q, --quiet", "show no progress and no summary");
  return (takesQueue ? withQueueOption(command) : command).optionsGroup("Options:");
}

/** Runs a tool's command as the flags say, with progress, warnings and Ctrl-C wired to the terminal. */
export async function runCommand(
  command: Command,
  tool: Tool,
  name: string,
  run?: (query: Query) => Promise<unknown>,
): Promise<void> {
  const start = performance.now();
  const { output = "-", quiet, queue, input = [] } = command.opts();
  if (!queue) startAhead(tool.worker);
  const entry = commandsOf(tool).get(name)!;
  const table = { ...tool.options, ...entry.options, ...OUTPUT_OPTIONS, ...RUN_OPTIONS };
  const [flags, display, { writeQuery }, { ClosedPipe }] = await Promise.all([
    readOptions(command, table) as Promise<Query["options"]>,
    progressDisplay({ quiet, output }),
    import("../lib/tool/query.ts"),
    import("../lib/output/sink.ts"),
  ]);
  const sayAbove = (message: string) => display.around(() => say(message));
  const query: Query = {
    tool,
    command: name,
    inputs: [...input, ...[command.processedArgs.at(-1)].flat()],
    optionFiles: typedFiles(command, table),
    options: {
      ...flags,
      queue,
      queuePassword: queue && queuePassword(),
      signal: interruptSignal(),
      onWarning: sayAbove,
      onSkip: (damage) => sayAbove(`skipped ${damage.message}`),
      onProgress: (progress) => display.update(() => inEnglish(progress, tool.counts)),
    },
    onComplete(figures, { counts }) {
      display.stop();
      if (!quiet) {
        say(summaryOf(inEnglish(figures, counts), flags.limit, performance.now() - start));
      }
      if (figures.skipped) Deno.exitCode = EXIT.skipped;
    },
  };
  using _trimmer = new HeapTrimmer();
  try {
    await (run ? run(query) : writeQuery(query, output));
  } catch (error) {
    if (!(error instanceof ClosedPipe)) throw error;
  } finally {
    display.stop();
  }
}

function inEnglish(progress: Progress, labels: CountLabels): Progress {
  const counts = Object.entries(progress.counts).map((
    [key, count],
  ) => [labelOf(key, labels), count]);
  return { ...progress, counts: Object.fromEntries(counts) };
}
