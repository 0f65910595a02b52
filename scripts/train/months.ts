// The names of the months, from the Unicode CLDR data in the runtime. Asking for them takes too long
// to do in each worker, and another runtime might answer otherwise.

import { fold } from "../../lib/corpus/extract/metadata/month_names.ts";

const TABLE = new URL("../../lib/corpus/extract/metadata/month_names.txt", import.meta.url);

/** A name is looked for in the languages of its script, and in English before the rest. */
const LOCALES: [script: RegExp, locales: string][] = [
  [/^[a-z]+$/, "en"],
  [
    /\p{sc=Latin}/u,
    "de fr es pt it nl sv da nb fi is pl cs sk sl hr hu ro tr az et lv lt sq ca id ms fil sw af",
  ],
  [/\p{sc=Cyrillic}/u, "ru uk be bg sr mk kk"],
  [/\p{sc=Arabic}/u, "ar ar-SY ar-MA ar-DZ fa ur sd ps"],
  [/\p{sc=Devanagari}/u, "hi mr ne mai kok"],
  [/\p{sc=Bengali}/u, "bn as"],
  [/[\u0a00-\u0dff]/, "pa gu or ta te kn ml si"],
  [/[\u0370-\u03ff\u0530-\u05ff\u10a0-\u10ff]/, "el hy he ka"],
];
/** Common spellings that the calendar data lacks. */
const VARIANTS: [string, number][] = [
  ["sept", 9],
  ["jänner", 1],
  ["सितम्बर", 9],
  ["अक्टूबर", 10],
  ["अक्तूबर", 10],
  ["नवम्बर", 11],
  ["दिसम्बर", 12],
  ["জানুয়ারি", 1],
  ["ফেব্রুয়ারি", 2],
];

/** The month of each name, or 0 where two of the languages disagree. */
function readTable(locales: string): Map<string, number> {
  const table = new Map(VARIANTS.map(([name, month]) => [fold(name), month]));
  for (const locale of locales.split(" ")) {
    for (const length of ["long", "short"] as const) {
      const options = {
        day: "numeric",
        month: length,
        calendar: "gregory",
        timeZone: "UTC",
      } as const;
      const format = new Intl.DateTimeFormat(locale, options);
      for (let month = 1; month <= 12; month++) {
        const parts = format.formatToParts(Date.UTC(2001, month - 1, 15));
        const name = fold(
          parts.find(({ type }) => type === "month")!.value.replace(/^d(e |’)/, ""),
        );
        table.set(name, (table.get(name) ?? month) === month ? month : 0);
      }
    }
  }
  return table;
}

export function listMonths(): void {
  const months = new Map<string, number>();
  for (const [script, locales] of LOCALES) {
    for (const [name, month] of readTable(locales)) {
      if (script.test(name) && !/[ \d]/.test(name) && !months.has(name)) months.set(name, month);
    }
  }
  const namesOf = (month: number) =>
    [...months.keys()].filter((name) => months.get(name) === month);
  const lines = Array.from({ length: 12 }, (_, n) => `${namesOf(n + 1).sort().join(" ")}\n`);
  Deno.writeTextFileSync(TABLE, lines.join(""));
}
