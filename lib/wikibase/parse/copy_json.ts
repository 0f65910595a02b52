// Copies valid JSON from bytes to bytes, spelt as JSON.stringify would spell it, without parsing it.

import type { ByteWriter } from "../../platform/byte_writer.ts";
import { matchEnd } from "../../platform/pattern.ts";
import type { Span } from "./outline.ts";
import { ITEM_NUMBER, MAIN_VALUE } from "./patterns.ts";
import type { OutlinedEntity } from "./stored.ts";

const QUOTE = 0x22, BACKSLASH = 0x5c, SLASH = 0x2f, SPACE = 0x20, LETTER_U = 0x75;
const MINUS = 0x2d, ZERO = 0x30, NINE = 0x39, COMMA = 0x2c, OPEN_BRACE = 0x7b, CLOSE_BRACE = 0x7d;

const EXACT_DIGITS = 15;
const NUMBER = /[-+.\deE]+/y;

export function copyJson(entity: OutlinedEntity, { start: at, end }: Span, out: ByteWriter): void {
  const { bytes, text } = entity;
  while (at < end) {
    out.reserve(end - at);
    at = copyUpToNumber(bytes, at, end, out);
    if (at === end) return;
    const number = text.slice(at, at = matchEnd(NUMBER, text, at));
    out.text(JSON.stringify(Number(number)));
  }
}

const isDigit = (byte: number) => byte >= ZERO && byte <= NINE;

/** Stops at `end`, or at a number that may need respelling. */
function copyUpToNumber(bytes: Uint8Array, at: number, end: number, out: ByteWriter): number {
  const to = out.bytes;
  let length = out.length;
  while (at < end) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      out.length = length;
      at = copyString(bytes, at, out);
      length = out.length;
    } else if (isDigit(byte) || byte === MINUS) {
      let after = at;
      while (isDigit(bytes[after])) after++;
      const isPlain = bytes[after] === COMMA || bytes[after] === CLOSE_BRACE;
      if (!isPlain || after - at > EXACT_DIGITS) break;
      while (at < after) to[length++] = bytes[at++];
    } else {
      if (byte !== SPACE) to[length++] = byte;
      at++;
    }
  }
  out.length = length;
  return at;
}

/** Copies a usual map of terms or sitelinks, with the second member of each in its place. */
export function copyTerms({ bytes }: OutlinedEntity, span: Span, out: ByteWriter): void {
  const { end } = span;
  let at = span.start;
  out.reserve(end - at);
  const to = out.bytes;
  to[out.length++] = bytes[at++];
  while (at < end) {
    const byte = bytes[at];
    if (byte === QUOTE) at = copyString(bytes, at, out);
    else if (byte === OPEN_BRACE) {
      for (at += '{"site":"'.length; bytes[at] !== COMMA;) at++;
      // `"title"` is as long.
      at = copyString(bytes, at + ',"value":'.length, out);
      while (bytes[at++] !== CLOSE_BRACE);
    } else {
      if (byte !== SPACE) to[out.length++] = byte;
      at++;
    }
  }
}

/** Copies a usual list of statements, with the main value of each in its place. */
export function copyValues({ bytes, text }: OutlinedEntity, span: Span, out: ByteWriter): void {
  const { start, end } = span;
  const list = text.slice(start, end);
  out.reserve(end - start);
  out.text("[");
  for (let at = 0, count = 0; (at = matchEnd(MAIN_VALUE, list, at)) >= 0; count++) {
    if (count > 0) out.byte(COMMA);
    if (list[at] === '"') copyString(bytes, start + at, out);
    else {
      out.text('"Q');
      let digit = start + matchEnd(ITEM_NUMBER, list, at);
      while (isDigit(bytes[digit])) out.byte(bytes[digit++]);
      out.byte(QUOTE);
    }
  }
  out.text("]");
}

const hexDigit = (byte: number) => (byte & 15) + 9 * (byte >> 6);

const unitAt = (bytes: Uint8Array, at: number) =>
  hexDigit(bytes[at]) << 12 | hexDigit(bytes[at + 1]) << 8 | hexDigit(bytes[at + 2]) << 4 |
  hexDigit(bytes[at + 3]);

/** Gives where the string at `at` ends. Its copy is never longer, so it needs no more room. */
function copyString(bytes: Uint8Array, at: number, out: ByteWriter): number {
  const to = out.bytes;
  let length = out.length;
  to[length++] = bytes[at++];
  for (let byte; (byte = bytes[at++]) !== QUOTE;) {
    if (byte !== BACKSLASH) to[length++] = byte;
    else if ((byte = bytes[at++]) !== LETTER_U) {
      if (byte !== SLASH) to[length++] = BACKSLASH;
      to[length++] = byte;
    } else {
      const unit = unitAt(bytes, at);
      at += 4;
      if (unit >= 0x80 && unit < 0x800) {
        to[length++] = 0xc0 | unit >> 6;
        to[length++] = 0x80 | unit & 63;
      } else if (unit >= 0x800 && (unit & 0xf800) !== 0xd800) {
        to[length++] = 0xe0 | unit >> 12;
        to[length++] = 0x80 | unit >> 6 & 63;
        to[length++] = 0x80 | unit & 63;
      } else {
        const character = rareCharacter(unit, bytes, at);
        at += (character.length - 1) * "\\u0000".length;
        const spelt = encoder.encode(JSON.stringify(character).slice(1, -1));
        to.set(spelt, length);
        length += spelt.length;
      }
    }
  }
  to[length++] = QUOTE;
  out.length = length;
  return at;
}

const encoder = new TextEncoder();

/** An escaped ASCII character or surrogate, with the other half of its pair if that is at `at`. */
function rareCharacter(unit: number, bytes: Uint8Array, at: number): string {
  const next = bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U ? unitAt(bytes, at + 2) : 0;
  const isPair = (unit & 0xfc00) === 0xd800 && (next & 0xfc00) === 0xdc00;
  return isPair ? String.fromCharCode(unit, next) : String.fromCharCode(unit);
}
