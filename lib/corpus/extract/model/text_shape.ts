// What a block's characters say of it, in any script.

import { codeAt } from "../../../platform/code_at.ts";
import { tokenOf } from "./names.ts";
import { isWide } from "./outline.ts";

export const STOP = 5, ELLIPSIS = 10;
const LETTER = 1, CAPITAL = 2, DIGIT = 3, SPACE = 4, COMMA = 6, COLON = 7, QUOTE = 8;
const SEPARATOR = 9, MONEY = 11, OTHER = 12;
const PATTERNS: [number, RegExp][] = [
  [CAPITAL, /\p{Lu}/u],
  [LETTER, /[\p{L}\p{M}\u200c\u200d]/u],
  [DIGIT, /\p{N}/u],
  [SPACE, /\s/],
  [STOP, /\p{Sentence_Terminal}/u],
  [COMMA, /[,;،؛、，]/],
  [COLON, /[:：]/],
  [QUOTE, /["'\p{Pi}\p{Pf}„]/u],
  [SEPARATOR, /[|/•·>©@#→]/],
  [ELLIPSIS, /[…\]]/],
  [MONEY, /\p{Sc}/u],
];
const kinds = new Uint8Array(0x10000);

function learnKind(code: number): number {
  const character = String.fromCharCode(code);
  return kinds[code] = PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? OTHER;
}

const kindOf = (code: number): number => kinds[code] || learnKind(code);

/** Only so much of a block is looked at, and only so many of its words. */
const SAMPLE_LENGTH = 400;
const MAX_WORDS = 24;
/**
 * The vocabulary has no words in the scripts from Armenian to Khmer, whose hashes would draw chance
 * weights.
 */
const UNLEARNT_FROM = 0x530, UNLEARNT_TO = 0x1e00;
export const SHAPE_FEATURES = 12;
/** The places in a row of the features that other files read. */
export const SHAPE = { digits: 3, money: 9, last: 11 } as const;

const counts = new Int32Array(OTHER + 1);

/**
 * Writes a text's features to `row` from `at`, and adds the tokens of its first words to `words`.
 * Returns a hash of the text.
 */
export function readShape(text: string, row: Float32Array, at: number, words: number[]): number {
  const length = Math.min(text.length, SAMPLE_LENGTH), wordLimit = words.length + MAX_WORDS;
  for (let kind = 0; kind <= OTHER; kind++) counts[kind] = 0;
  let hash = text.length, word = 0;
  for (let index = 0; index < length; index++) {
    const code = codeAt(text, index), kind = kindOf(code);
    counts[kind]++;
    hash = Math.imul(hash, 31) + code | 0;
    if (isWide(code)) {
      // These scripts do not show where words end, so each pair of characters is taken for one.
      if (word !== 0 && words.length < wordLimit) words.push(tokenOf(word << 16 | code));
      word = code;
    } else if (kind === LETTER && code >= UNLEARNT_FROM && code < UNLEARNT_TO) word = 0;
    else if (kind <= DIGIT) word = Math.imul(word, 131) + (kind === DIGIT ? 1 : code | 0x20) | 0;
    else if (word !== 0) {
      if (words.length < wordLimit) words.push(tokenOf(word));
      word = 0;
    }
  }
  if (word !== 0 && words.length < wordLimit) words.push(tokenOf(word));
  row[at++] = counts[SPACE];
  row[at++] = (counts[LETTER] + counts[CAPITAL]) / length;
  row[at++] = counts[CAPITAL] / (counts[SPACE] + 1);
  row[at++] = counts[DIGIT] / length;
  row[at++] = counts[STOP];
  row[at++] = counts[COMMA];
  row[at++] = counts[COLON];
  row[at++] = counts[QUOTE];
  row[at++] = counts[SEPARATOR];
  row[at++] = counts[MONEY];
  row[at++] = kindOf(text.charCodeAt(0));
  row[at++] = text.endsWith("..") ? ELLIPSIS : kindOf(text.charCodeAt(text.length - 1));
  return hash;
}
