// Plain text is written as UTF-16 codes into one array, and becomes a string once. Spaces and line
// breaks are merged as they are written. Joining and tidying strings took twice as long.

import { Buffer } from "node:buffer";
import { codeAt } from "../../platform/code_at.ts";
import { codesOf, HOLE } from "../marks.ts";

export const NEWLINE = 0x0a;
export const SPACE = 0x20;
export const NO_BREAK_SPACE = 0xa0;
const HOLE_CODE = HOLE.charCodeAt(0);

const PAUSES = codesOf(",;，；、");
const STOPS = codesOf(".)）。");
const OPENERS = codesOf("(（[");
const CLOSERS = codesOf(")）]");

const MARKUP = 1;
const BLANK = 2;
/** The kind of each UTF-16 code. A line break is of both. */
const KINDS = new Uint8Array(0x10000).fill(MARKUP, 0, SPACE);
for (const code of codesOf("[]<&'_")) KINDS[code] = MARKUP;
KINDS[SPACE] = BLANK;
KINDS[NEWLINE] = MARKUP | BLANK;

const SHARED_CODES = 1 << 20;
let shared: ReturnType<typeof allocate> | undefined;

function allocate(size: number): { codes: Uint16Array; bytes: Buffer } {
  const codes = new Uint16Array(size);
  return { codes, bytes: Buffer.from(codes.buffer) };
}

const isBlank = (code: number) => code === SPACE || code === NO_BREAK_SPACE;
const isAroundHole = (code: number) => code === HOLE_CODE || isBlank(code) || PAUSES.includes(code);

/** Only one can be in use at a time, as they share their array. */
export class TextWriter {
  /** The first code is a line break that is no part of the text. */
  readonly codes: Uint16Array;
  length = 1;
  /** Where the text of the latest line of wikitext starts. */
  lineStart = 1;
  /** Whether breaks are written as spaces. */
  isOneLine = false;
  readonly #bytes: Buffer;

  /** No markup gives more text than it takes, but for a line break that becomes two. */
  constructor(sourceLength: number) {
    const size = 2 * sourceLength + 8;
    const { codes, bytes } = size > SHARED_CODES
      ? allocate(size)
      : shared ??= allocate(SHARED_CODES);
    this.codes = codes;
    this.#bytes = bytes;
    this.codes[0] = NEWLINE;
  }

  code(code: number): void {
    const last = this.codes[this.length - 1];
    if ((last === NEWLINE && isBlank(code)) || (last === SPACE && code === SPACE)) return;
    this.codes[this.length++] = code;
  }

  text(text: string): void {
    for (let i = 0; i < text.length; i++) this.code(codeAt(text, i));
  }

  /** Copies up to the next markup or second space, and gives where that is. */
  copyWords(source: string, at: number, end: number): number {
    const { codes } = this, kinds = KINDS;
    let length = this.length | 0;
    end = Math.min(end, source.length);
    // One test finds both, since a branch at every space would be mispredicted.
    for (let stops = kinds[codes[length - 1]] | MARKUP; at < end; at++) {
      const code = codeAt(source, at);
      const kind = kinds[code];
      if ((kind & stops) !== 0) break;
      codes[length++] = code;
      stops = kind | MARKUP;
    }
    this.length = length;
    return at;
  }

  insert(at: number, code: number): void {
    this.codes.copyWithin(at + 1, at, this.length++)[at] = code;
  }

  /** Makes the text end in at least this many line breaks, unless it is empty. */
  lineBreaks(count: 1 | 2): void {
    if (this.isOneLine) return this.code(SPACE);
    const { codes } = this;
    while (isBlank(codes[this.length - 1])) this.length--;
    this.lineStart = Math.min(this.lineStart, this.length);
    if (this.length === 1) return;
    if (codes[this.length - 1] !== NEWLINE) codes[this.length++] = NEWLINE;
    if (count === 2 && codes[this.length - 2] !== NEWLINE) codes[this.length++] = NEWLINE;
  }

  /** Whether the latest line is more than spaces or, if asked, more than punctuation. */
  hasText(needsWord: boolean): boolean {
    for (let at = this.lineStart; at < this.length; at++) {
      const code = this.codes[at];
      if (needsWord ? isWordCode(code) : code > SPACE && code !== NO_BREAK_SPACE) return true;
    }
    return false;
  }

  /** Removes the latest line's holes, and what only their words needed: `A ( ; born 1950)`. */
  closeHoles(): void {
    const { codes, length, lineStart: start } = this;
    this.length = start;
    for (let at = start; at < length;) {
      if (codes[at] !== HOLE_CODE) {
        codes[this.length++] = codes[at++];
        continue;
      }
      let from = this.length;
      while (from > start && isAroundHole(codes[from - 1])) from--;
      while (at < length && isAroundHole(codes[at])) codes[this.length++] = codes[at++];
      let pause = 0;
      let hasSpace = false;
      for (let i = from; i < this.length; i++) {
        if (isBlank(codes[i])) hasSpace = true;
        else if (codes[i] !== HOLE_CODE) pause ||= codes[i];
      }
      this.length = from;
      const bracket = OPENERS.indexOf(codes[from - 1]);
      const next = at < length ? codes[at] : NEWLINE;
      if (bracket >= 0 && next === CLOSERS[bracket] && from > start) {
        this.length -= from - 1 > start && codes[from - 2] === SPACE ? 2 : 1;
        at++;
      } else if (bracket < 0 && codes[from - 1] !== NEWLINE && !STOPS.includes(next)) {
        if (pause) this.code(pause);
        if (hasSpace && next !== NEWLINE) this.code(SPACE);
      }
    }
  }

  /** The text, in which the code at an index is the character at that index. */
  toString(): string {
    return this.#bytes.toString("utf16le", 0, 2 * this.length);
  }
}

/** Takes all for a letter or a digit but the blocks of punctuation and symbols. */
function isWordCode(code: number): boolean {
  if (code < 0xc0) {
    return (code >= 0x30 && code <= 0x39) || ((code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a);
  }
  return code < 0x2000 || (code >= 0x2c00 && code < 0x3000) ||
    (code >= 0x3040 && (code < 0xff00 || code >= 0xff21));
}
