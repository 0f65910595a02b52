import { UsageError } from "../../errors.ts";
import { flag } from "../../tool/options.ts";
import { type CorpusCommand, corpusCommand, thresholdOptions } from "../command.ts";
import type { Operation } from "./operations.ts";

type LinesCommand = CorpusCommand<"unique" | "documents">;

const linesCommand = (operation: Operation, what: string, example: string): LinesCommand => ({
  ...corpusCommand(operation, ({ format }, { documents }) => {
    if (!format) return documents ? "documents" : "plain";
    if (!documents) return "objects";
    throw new UsageError(
      `--documents is for lines of text; in ${format}, each row has its article's url`,
    );
  }),
  description: `${what}, one on each line`,
  examples: [example],
  options: {
    ...thresholdOptions(operation),
    unique: flag("--unique", "keep only the first of equal lines"),
    documents: flag("--documents", "put a blank line between articles"),
  },
  columns: ({ keepKeys }) =>
    keepKeys ? undefined : { text: "string", source: "string", url: "string" },
  line: ({ text }) => text,
  counts: { [what]: what, [`${what}Dropped`]: `${what} dropped ({})` },
  defaultFormat: () => "text",
});

export const extract_sents: LinesCommand = linesCommand(
  "extract_sents",
  "sentences",
  "--lang ta ta_arts --unique -o sents/ta.txt",
);

export const extract_paragraphs: LinesCommand = linesCommand(
  "extract_paragraphs",
  "paragraphs",
  "--lang ur crawls/ur --documents -o ur.txt",
);
