// A line for each month, with its names in some 60 languages. `deno task train months` writes it.
import names from "./month_names.txt" with { type: "text" };

/** Spellings differ in their nuktas, joiners and hamzas. */
export const fold = (word: string): string =>
  word.normalize("NFD").toLowerCase().replace(
    /[.\u093c\u09bc\u0a3c\u0653-\u0655\u200c\u200d]/g,
    "",
  );

let months: Map<string, number> | undefined;

/** The month, from 1, that a word names, or 0. */
export function monthOf(word: string): number {
  months ??= new Map(
    names.trim().split(/\r?\n/).flatMap((line, n) => line.split(" ").map((name) => [name, n + 1])),
  );
  return months.get(fold(word)) ?? 0;
}
