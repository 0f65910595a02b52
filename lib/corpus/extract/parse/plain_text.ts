// From the text in markup to what a reader sees.

import { decodeHTML } from "../../../deps/entities.ts";
import { toNfc } from "../../nfc.ts";

/** Text longer than this is worked on in pieces, since each change in it takes tens of bytes. */
export const LONG_TEXT = 1 << 16;

/** Text as a reader sees it: entities decoded, white space folded, in NFC, with ZWJ and ZWNJ. */
export function plainText(raw: string): string {
  if (raw.length <= LONG_TEXT) return plainPiece(raw);
  const pieces: string[] = [], gap = /[ \t\n]|$/g;
  for (let start = 0; start < raw.length;) {
    gap.lastIndex = Math.min(start + LONG_TEXT, raw.length);
    pieces.push(plainPiece(raw.slice(start, start = gap.exec(raw)!.index)));
  }
  return pieces.filter(Boolean).join(" ");
}

function plainPiece(raw: string): string {
  const text = raw.includes("&") ? decodeHTML(raw) : raw;
  return toNfc((UNTIDY.test(text) ? tidy(text) : text).trim());
}

/** Preformatted text, which keeps its spaces, tabs and line breaks. */
export function preformattedText(raw: string): string {
  const text = decodeHTML(raw).replace(/\r\n?/g, "\n").replace(UNPRINTED, "");
  return toNfc(text.replace(/[^\S\t\n]/g, " ").toWellFormed());
}

// deno-lint-ignore no-control-regex
const UNPRINTED = /[\0-\x08\x0e-\x1f\x7f-\x9f\xad\ufeff]/g;
/** A line break in the source is no space between two characters of Chinese or Japanese. */
const WRAPPED_LINE =
  /([\u3001-\u30ff\u3400-\u9fff\uff01-\uff60])[ \t\r]*\n[ \t\r\n]*(?=[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60])/g;
const UNTIDY = /[^ -~\xae-\u167f\u200c-\u2027\u2030-\u205e\u20a0-\u2fff\u3001-\ud7ff]| {2}/;

function tidy(text: string): string {
  return text.replace(UNPRINTED, "").replace(WRAPPED_LINE, "$1").replace(/\s\s+|[^\S ]/g, " ")
    .toWellFormed();
}
