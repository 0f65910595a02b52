// What the commands of `process` have in common. They all run the same job, by their spec.

import type { RunOptions, Tally } from "../engine/options.ts";
import type { Job, TablesStart } from "../engine/pipeline.ts";
import { flag, type Option, type OptionTable, share, wholeNumber } from "../tool/options.ts";
import type { Command, OutputChoice } from "../tool/tool.ts";
import { DEFAULTS, givesLines, type Operation } from "./commands/operations.ts";
import type { Note } from "./note.ts";
import type { InputContext } from "./read/cutter.ts";
import type { CorpusOptions, CorpusSpec, CorpusTables, Shape } from "./spec.ts";

type Thresholds = Pick<CorpusOptions, "minLength" | "minScript">;

export type CorpusCommand<Name extends keyof CorpusOptions = never> = Command<
  Thresholds & Pick<CorpusOptions, Name>,
  CorpusSpec,
  Job<InputContext, Note>
>;

export function thresholdOptions(operation: Operation): OptionTable<Thresholds> {
  const { minLength, minScript } = DEFAULTS[operation];
  const what = givesLines(operation) ? "line" : "article";
  return {
    minLength: wholeNumber(
      "--min-length <characters>",
      `the shortest ${what} to keep (default: ${minLength})`,
    ),
    minScript: share(
      "--min-script <share>",
      `the least share of letters in the language's script (default: ${minScript})`,
    ),
  };
}

export const MARKDOWN: Option<boolean> = flag(
  "--markdown",
  "keep a page's headings, lists, quotations, code and tables, as CommonMark",
);

async function loadTables(spec: CorpusSpec, { warn }: TablesStart): Promise<CorpusTables> {
  const { operation, language, minLangScore, quality, steps, report, blockUrls } = spec;
  const tables: CorpusTables = {};
  const showsLanguage = operation === "extract_arts" || steps || report;
  if (showsLanguage || language.codes.length > 0 || minLangScore || quality) {
    tables.languageModel = await (await import("../language/language_model.ts"))
      .loadLanguageModel();
  }
  if (blockUrls) {
    const { readBlockList } = await import("./steps/block/read_block_list.ts");
    tables.blockList = (await readBlockList(blockUrls, warn)).memory;
  }
  return tables;
}

async function conclude(spec: CorpusSpec, { counts }: Tally, { onWarning }: RunOptions) {
  if (spec.dedupeIndex) {
    await (await import("../dedupe/stored_index.ts")).commitIndex(spec.dedupeIndex);
  }
  const keys = Object.keys(counts);
  if (keys.some((key) => key.endsWith(":wrong charset"))) {
    onWarning?.("garbled text was dropped; if you know its charset, name it with --charset LABEL");
  }
  const unjudged = keys.flatMap((key) => /^withoutThresholds:(.*)/.exec(key)?.[1] ?? []);
  if (unjudged.length > 0) {
    const names = unjudged.sort().join(", ").replace(/\bund\b/, "text of no known language");
    onWarning?.(`--quality has no thresholds for ${names}, and made only the tests that need none`);
  }
}

export function corpusCommand(
  operation: Operation,
  shapeOf: (output: OutputChoice, options: CorpusOptions) => Shape,
): Omit<CorpusCommand, "options"> {
  return {
    version: 3,
    spec: async (options, output) =>
      (await import("./spec.ts")).corpusSpec(operation, options, shapeOf(output, options)),
    modules: ({ steps = [] }) => steps,
    sideFiles: ({ rejects, report, dedupeIndex }) =>
      [rejects, report, dedupeIndex].filter((path) => path !== undefined),
    loadTables,
    open: async (spec, tables) => await (await import("./job.ts")).openCorpusJob(spec, tables),
    stage: (spec) => async (start) =>
      await (await import("./stage.ts")).CorpusStage.open(spec, start),
    conclude,
  };
}
