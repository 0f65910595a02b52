// Most edits touch little of a long text. So the common start and end are cut off, the lines of the
// rest are compared, and only lines that differ are divided into words.

import { IntList } from "./int_list.ts";
import { diffSequences, type Hunk } from "./sequences.ts";
import { addLineStarts, addWordStarts, breakAfter, breakBefore } from "./words.ts";

/** One place where two texts differ. */
export interface Change {
  /** Where it starts in the earlier text, in code points. */
  at: number;
  /** The words that stood there. It is empty for an insertion. */
  removed: string;
  /** The words that stand there now. It is empty for a deletion. */
  added: string;
}

/**
 * Compares two texts by whole words, in any script. It takes near-linear time, so texts that have
 * little in common get larger changes than the fewest words would need.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * assert.deepEqual(diffWords("an old mill", "an older mill"), [{ at: 3, removed: "old", added: "older" }]);
 * ```
 */
export function diffWords(before: string, after: string): Change[] {
  const changes = new ChangeList(before, after);
  const whole = { a: 0, aEnd: before.length, b: 0, bEnd: after.length };
  for (const lines of compare(before, after, whole, addLineStarts)) {
    for (const words of compare(before, after, lines, addWordStarts)) changes.add(words);
  }
  return changes.finish();
}

/**
 * Gives the later text of `diffWords`, from the earlier one and the changes.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * assert.equal(applyChanges("😀 old", [{ at: 2, removed: "old", added: "new" }]), "😀 new");
 * ```
 */
export function applyChanges(before: string, changes: readonly Change[]): string {
  const parts = [], hasPairs = PAIR.test(before);
  let copied = 0, units = 0, points = 0;
  for (const { at, removed, added } of changes) {
    if (!hasPairs) units = at;
    else for (; points < at; points++) units += before.codePointAt(units)! > 0xffff ? 2 : 1;
    parts.push(before.slice(copied, units), added);
    copied = units + removed.length;
  }
  parts.push(before.slice(copied));
  return parts.join("");
}

const PAIR = /[\ud800-\udbff][\udc00-\udfff]/;
const PAIRS = new RegExp(PAIR, "g");

export const countCodePoints = (text: string): number =>
  text.length - (text.match(PAIRS)?.length ?? 0);

/** The tokens of one span at a time. */
class Tokens {
  /** Where each starts, and then the span's end. */
  readonly starts = new IntList();
  readonly #hashes = new IntList();

  read(text: string, start: number, end: number, addStarts: typeof addWordStarts): void {
    addStarts(text, start, end, this.starts.clear());
    this.starts.push(end);
  }

  /** FNV-1a of each token, in 31 bits. */
  hash(text: string): Int32Array {
    const { items: starts, length } = this.starts, hashes = this.#hashes.clear();
    for (let index = 1, at = starts[0]; index < length; index++) {
      let hash = 0x811c9dc5 | 0;
      for (const end = starts[index]; at < end; at++) {
        hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
      }
      hashes.push(hash << 1 >> 1);
    }
    return hashes.view();
  }
}

const left = new Tokens(), right = new Tokens();

/** Gives the spans of tokens that differ within a span of each text. */
function compare(
  before: string,
  after: string,
  span: Hunk,
  addStarts: typeof addWordStarts,
): Hunk[] {
  const rest = trimmed(before, after, span);
  if (!rest) return [];
  if (rest.a === rest.aEnd || rest.b === rest.bEnd) return [rest];
  left.read(before, rest.a, rest.aEnd, addStarts);
  right.read(after, rest.b, rest.bEnd, addStarts);
  if (left.starts.length === 2 && right.starts.length === 2) return [rest];
  const inBefore = left.starts.items, inAfter = right.starts.items;
  return diffSequences(left.hash(before), right.hash(after)).map(({ a, aEnd, b, bEnd }) => ({
    a: inBefore[a],
    aEnd: inBefore[aEnd],
    b: inAfter[b],
    bEnd: inAfter[bEnd],
  }));
}

/** V8 compares two slices many times faster than a loop compares their characters. */
const SLICES = [4096, 128, 1];

/** Cuts off the whole words with which both spans start or end. Equal spans give nothing. */
function trimmed(before: string, after: string, { a, aEnd, b, bEnd }: Hunk): Hunk | undefined {
  const shorter = Math.min(aEnd - a, bEnd - b);
  if (shorter === 0) return a < aEnd || b < bEnd ? { a, aEnd, b, bEnd } : undefined;
  const isSame = (from: number, to: number, length: number) =>
    before.slice(from, from + length) === after.slice(to, to + length);
  let start = 0, end = 0;
  for (const size of SLICES) {
    while (start + size <= shorter && isSame(a + start, b + start, size)) start += size;
  }
  if (start === aEnd - a && start === bEnd - b) return undefined;
  for (const size of SLICES) {
    while (start + end + size <= shorter && isSame(aEnd - end - size, bEnd - end - size, size)) {
      end += size;
    }
  }
  start = Math.min(breakBefore(before, a + start, a) - a, breakBefore(after, b + start, b) - b);
  end = Math.min(
    aEnd - breakAfter(before, aEnd - end, aEnd),
    bEnd - breakAfter(after, bEnd - end, bEnd),
  );
  return { a: a + start, aEnd: aEnd - end, b: b + start, bEnd: bEnd - end };
}

/** Gathers hunks in order, and joins those that have only spaces between them. */
class ChangeList {
  #hunks: Hunk[] = [];

  constructor(private before: string, private after: string) {}

  add(hunk: Hunk): void {
    const last = this.#hunks.at(-1), { aEnd: a = 0, bEnd: b = 0 } = last ?? {};
    const between = this.before.slice(a, hunk.a);
    // Two tokens may share a hash and yet differ.
    const isChanged = between !== this.after.slice(b, hunk.b);
    if (last && (isChanged || /^ *$/.test(between))) last.aEnd = hunk.aEnd, last.bEnd = hunk.bEnd;
    else this.#hunks.push(isChanged ? { ...hunk, a, b } : hunk);
  }

  finish(): Change[] {
    const { before, after } = this, last = this.#hunks.at(-1);
    if (before.slice(last?.aEnd) !== after.slice(last?.bEnd)) {
      this.add({ a: before.length, aEnd: before.length, b: after.length, bEnd: after.length });
    }
    let at = 0, counted = 0;
    return this.#hunks.map(({ a, aEnd, b, bEnd }) => {
      at += countCodePoints(before.slice(counted, counted = a));
      return { at, removed: before.slice(a, aEnd), added: after.slice(b, bEnd) };
    });
  }
}
