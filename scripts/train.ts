// `deno task train [--score] [PART…]` rebuilds the models from the public data, to the same bytes on
// every run. With --score it writes nothing, and prints scores on held-out data.

import { scoreExtractor } from "./train/extractor/score.ts";
import { trainExtractor } from "./train/extractor/train.ts";
import { trainLanguages } from "./train/language.ts";
import { scoreLanguages } from "./train/language_score.ts";
import { listMonths } from "./train/months.ts";
import { scoreSentences } from "./train/sentences.ts";

const PARTS: Record<string, { train?(): void; score?(): void }> = {
  sentences: { score: scoreSentences },
  language: { train: trainLanguages, score: scoreLanguages },
  months: { train: listMonths },
  extractor: { train: trainExtractor, score: scoreExtractor },
};

const names = Deno.args.filter((arg) => arg !== "--score");
const unknown = names.find((name) => !(name in PARTS));
if (unknown) {
  throw new Error(`There is no part "${unknown}". There are: ${Object.keys(PARTS).join(", ")}.`);
}

for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
  PARTS[name][Deno.args.includes("--score") ? "score" : "train"]?.();
}
