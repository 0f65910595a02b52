// Days as people and programs write them. One that could be read in two ways is not read.

import { monthOf } from "./month_names.ts";

/** Later years are those of other calendars, such as Nepal's. */
const YEAR = String.raw`(19\d\d|20[0-4]\d)`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|er|º|\.)?`;
const WORD = String.raw`([\p{L}\p{M}\u200c\u200d]{2,16})\.?`;
const GAP = "[ ,،/-]{1,3}";

type Reading = [year: string, month: number, day: number];

/** 05/03/2024 is in March or in May. With full stops, the day comes first in every country. */
function readNumbers([, first, mark, second, year]: string[]): Reading {
  if (mark === "." && +second <= 12 || +first > 12 || +first === +second) {
    return [year, +second, +first];
  }
  return [year, +second > 12 ? +first : 0, +second];
}

const FORMS: [pattern: string, read: (found: string[]) => Reading][] = [
  [
    String.raw`${YEAR} ?(?:[-/.]|[年년]) ?(\d\d?) ?(?:[-/.]|[月월]) ?(\d\d?)(?!\d)`,
    ([, year, month, day]) => [year, +month, +day],
  ],
  [
    String.raw`^${YEAR}(\d\d)(\d\d)(?:\d{4}|\d{6})?(?:$|[TZ+ ])`,
    ([, year, month, day]) => [year, +month, +day],
  ],
  [String.raw`(\d\d?)([-/.]) ?(\d\d?)\2 ?${YEAR}(?!\d)`, readNumbers],
  [
    String.raw`${DAY}[ /-]?(?:de |of )?${WORD}${GAP}(?:del? )?${YEAR}(?!\d)`,
    ([, day, month, year]) => [year, monthOf(month), +day],
  ],
  [
    String.raw`(?<![\p{L}\p{M}])${WORD} ?${DAY}${GAP}(?:[\d:]{8} (?:\w{3,4} )?)?${YEAR}(?!\d)`,
    ([, month, day, year]) => [year, monthOf(month), +day],
  ],
  [
    String.raw`${YEAR}\.?${GAP}${WORD}${GAP}(\d\d?)(?![\d:])`,
    ([, year, month, day]) => [year, monthOf(month), +day],
  ],
];
let patterns: RegExp[] | undefined;

/** The digits of Arabic, Persian, the scripts of India, and full-width text. */
const OTHER_DIGIT = /[٠-٩۰-۹०-९০-৯੦-੯૦-૯୦-୯௦-௯౦-౯೦-೯൦-൯０-９]/g;

function toAscii(digit: string): string {
  const code = digit.charCodeAt(0);
  return String((code > 0x900 && code < 0xe00 ? code - 6 : code) & 15);
}

/** A day as `YYYY-MM-DD`, if the calendar has it and it is not the date of an unset clock. */
export function realDay(year: string, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(+year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day) return undefined;
  const text = date.toISOString().slice(0, 10);
  return ["1900-01-01", "1969-12-31", "1970-01-01"].includes(text) ? undefined : text;
}

export interface FoundDay {
  /** As `YYYY-MM-DD`, or undefined if the text has a date here that cannot be told. */
  day?: string;
  start: number;
  end: number;
}

const MAX_LENGTH = 300;

/** The dates near the start of a text, in order. */
export function daysIn(text: string): FoundDay[] {
  const plain = text.slice(0, MAX_LENGTH).replace(OTHER_DIGIT, toAscii), days: FoundDay[] = [];
  if (!/(?:19|20)\d\d/.test(plain)) return days;
  patterns ??= FORMS.map(([pattern]) => new RegExp(String.raw`(?<!\d)${pattern}`, "gu"));
  for (const [form, [, read]] of FORMS.entries()) {
    // `matchAll` would copy the pattern, which V8 compiles anew after each full collection.
    for (let found; (found = patterns[form].exec(plain));) {
      const start = found.index, end = start + found[0].length;
      if (days.some((other) => other.start < end && start < other.end)) continue;
      const day = realDay(...read(found));
      if (day || read === readNumbers) days.push({ day, start, end });
    }
  }
  return days.sort((a, b) => a.start - b.start);
}

/**
 * The first date in a text as `YYYY-MM-DD`, if it is a real day and can be read in only one way.
 */
export function dayIn(text: string): string | undefined {
  const [, year, month, day] = /^(19\d\d|20[0-4]\d)-(\d\d)-(\d\d)(?!\d)/.exec(text) ?? [];
  return year ? realDay(year, +month, +day) : daysIn(text.trim())[0]?.day;
}
