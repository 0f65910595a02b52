// Where words start and end, in any script. Scripts without spaces need the dictionaries of
// `Intl.Segmenter`, which is a hundred times slower than a table, so it sees only those.

import type { IntList } from "./int_list.ts";

/** The kinds of character. A run of one kind is a token, but each `SIGN` is a token by itself. */
const LETTER = 1, UNSPACED = 2, MARK = 3, SPACE = 4, SIGN = 5;

const PATTERNS: [kind: number, pattern: RegExp][] = [
  [MARK, /[\p{M}\p{Emoji_Modifier}\u00ad\u200c\u200d]/u],
  [SIGN, /[^\p{L}\p{N}\s]/u],
  [SPACE, /\s/],
  [UNSPACED, /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u],
];

/** Filled in as characters are met. */
const kinds = new Uint8Array(0x110000);

const kindOf = (code: number): number => kinds[code] || learnKind(code);

function learnKind(code: number): number {
  const character = String.fromCodePoint(code);
  return kinds[code] = PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? LETTER;
}

const widthOf = (code: number): number => code > 0xffff ? 2 : 1;

/** The start of the character that holds the code unit `at`. */
function startOfCharacter(text: string, at: number): number {
  return at > 0 && text.codePointAt(at - 1)! > 0xffff ? at - 1 : at;
}

/** Without spaces, this much on each side of a change is enough to find the words that it touches. */
const CONTEXT = 64;

/** The last place up to `at`, and from `least` on, where a token ends whatever follows `at`. */
export function breakBefore(text: string, at: number, least: number): number {
  for (let context = CONTEXT; at > least;) {
    at = startOfCharacter(text, at - 1);
    const kind = kindOf(text.codePointAt(at)!);
    // What comes next may be a mark, so the sign or space itself goes with it.
    if (kind >= SPACE || (kind === UNSPACED && --context === 0)) return at;
  }
  return least;
}

/** The first place from `at` on, and up to `most`, where a token starts whatever precedes `at`. */
export function breakAfter(text: string, at: number, most: number): number {
  for (let context = CONTEXT; at < most; at++) {
    if (startOfCharacter(text, at) < at) continue;
    const kind = kindOf(text.codePointAt(at)!);
    if (kind >= SPACE || (kind === UNSPACED && --context === 0)) return at;
  }
  return most;
}

/** Adds where each token of a span starts. */
export function addWordStarts(text: string, start: number, end: number, starts: IntList): void {
  // The kind of character that would go on with the token, and where that token started.
  let open = 0, from = start;
  for (let at = start, code; at < end; at += widthOf(code)) {
    code = text.charCodeAt(at);
    if (code >= 0xd800) code = text.codePointAt(at)!;
    const kind = kindOf(code);
    if (kind === open || kind === MARK && at > start) continue;
    if (open === UNSPACED) segment(text, from, at, starts);
    if (kind !== UNSPACED) starts.push(at);
    open = kind === MARK ? LETTER : kind === SIGN ? 0 : kind;
    from = at;
  }
  if (open === UNSPACED) segment(text, from, end, starts);
}

let segmenter: Intl.Segmenter | undefined;

/** The segmenter's time grows with the square of a text's length. */
const SEGMENTED_AT_ONCE = 256;
/** The last words of a slice may be wrong for lack of what follows, so they are read again. */
const UNSURE_END = 32;

function segment(text: string, from: number, to: number, starts: IntList): void {
  if (to - from === 1) return starts.push(from);
  segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
  while (from < to) {
    const end = from + SEGMENTED_AT_ONCE < to
      ? startOfCharacter(text, from + SEGMENTED_AT_ONCE)
      : to;
    let next = end;
    for (const { index } of segmenter.segment(text.slice(from, end))) {
      if (end < to && index > SEGMENTED_AT_ONCE - UNSURE_END) {
        next = from + index;
        break;
      }
      starts.push(from + index);
    }
    from = next;
  }
}

/** Adds where each line of a span starts. */
export function addLineStarts(text: string, start: number, end: number, starts: IntList): void {
  const span = text.slice(start, end);
  for (let at = 0; at < span.length; at = span.indexOf("\n", at) + 1 || span.length) {
    starts.push(start + at);
  }
}
