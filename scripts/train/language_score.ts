// Scores language identification on text that the model has not seen.

import { Identifier } from "../../lib/language/identifier.ts";
import { isVarietyOf, LABELS } from "../../lib/language/labels.ts";
import { LanguageFilter } from "../../lib/language/mod.ts";
import { parseLanguages } from "../../lib/language/languages.ts";
import { mean } from "./data.ts";
import { fitLanguages } from "./language.ts";
import { type LanguageFile, readSet } from "./language_data.ts";

/** SIB-200's sentences from this one on, which are its dev split, are held out. */
const HELD_OUT = 701;
const PARAGRAPH_LINES = 8;
const SCORE_BANDS = [0.5, 0.7, 0.9, 0.99, Infinity];

const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
const ARABIC = LABELS.filter((label) => label.script === "Arab" && isVarietyOf(label, "ar"));
const withoutDialect = (code: string | null) =>
  ARABIC.some((label) => label.code === code) ? "ar" : code;

const withLines = (files: LanguageFile[], change: (lines: string[]) => string[]): LanguageFile[] =>
  files.map((file) => ({ ...file, lines: change(file.lines) }));

const paragraphsOf = (lines: string[]): string[] =>
  lines.flatMap((_, n) => n % PARAGRAPH_LINES ? [] : lines.slice(n, n + PARAGRAPH_LINES).join(" "));

function printAccuracy(title: string, tables: ArrayBufferLike, files: LanguageFile[]): void {
  const identifier = new Identifier(tables);
  const answers = files.map(({ label, lines }) =>
    lines.map((line) => identifier.identify(line)).map(({ lang, score }) => ({
      score,
      right: +(withoutDialect(lang) === withoutDialect(LABELS[label].code)),
    }))
  );
  const accuracies = answers.map((ofFile) => mean(ofFile.map(({ right }) => right)));
  const weak = files.flatMap(({ name }, n) =>
    accuracies[n] < 0.9 ? `${name} ${percent(accuracies[n])}` : []
  );
  const bands = Map.groupBy(
    answers.flat().filter(({ score }) => score > 0).sort((a, b) => a.score - b.score),
    ({ score }) => SCORE_BANDS.find((limit) => score < limit),
  ).values().map((band) =>
    `${mean(band.map(({ score }) => score)).toFixed(3)} is ` +
    percent(mean(band.map(({ right }) => right)))
  );
  console.log(`language, ${title}: ${percent(mean(accuracies))} over ${files.length} files`);
  console.log(`  under 90%: ${weak.join(", ")}\n  a score of ${[...bands].join(", ")} right`);
}

/** What `--lang` loses of a language's own text, and of its lines, which lean on their paragraph. */
function printLosses(tables: ArrayBufferLike, files: LanguageFile[]): void {
  const losses = files.map(({ label, lines }) => {
    const filter = new LanguageFilter(tables, parseLanguages(withoutDialect(LABELS[label].code)!));
    const verdicts = paragraphsOf(lines).map((text) => filter.judge(text));
    const verdictOf = (line: number) => verdicts[Math.floor(line / PARAGRAPH_LINES)];
    return [
      mean(verdicts.map(({ isWanted }) => +!isWanted)),
      mean(lines.map((line, n) => +!filter.keepsLine(line, verdictOf(n)))),
    ];
  });
  const [paragraphs, lines] = [0, 1].map((n) => percent(mean(losses.map((loss) => loss[n]))));
  console.log(`  lost under their own --lang: ${paragraphs} of paragraphs, ${lines} of lines`);
}

function printScores(name: string, training: LanguageFile[][], files: LanguageFile[]): void {
  const tables = fitLanguages(training);
  printAccuracy(`${name}, sentences`, tables, files);
  printAccuracy(`${name}, paragraphs`, tables, withLines(files, paragraphsOf));
  printLosses(tables, files);
}

export function scoreLanguages(): void {
  const sib = readSet("sib200"), ntrex = readSet("ntrex");
  printScores(
    "held-out SIB-200",
    [withLines(sib, (lines) => lines.slice(0, HELD_OUT)), ntrex],
    withLines(sib, (lines) => lines.slice(HELD_OUT)),
  );
  // A model that has not seen NTREX has no text for a few of its languages.
  const shared = ntrex.filter(({ label }) => sib.some((file) => file.label === label));
  printScores("unseen NTREX", [sib], shared);
}
