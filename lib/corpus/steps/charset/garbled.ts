// Recognises text that was decoded in another charset than it was written in. It only judges: a
// page's text never comes from a guessed charset.

import type { Step } from "../../document.ts";
import { bytesIn } from "./charset_bytes.ts";

/**
 * One of these is enough: bytes that were no character, and UTF-8's quotation marks, dashes and
 * accented letters as the commonest wrong charsets show them.
 */
const SURE = /\uFFFD|â[€\x80][\x80-\xbf€™œ“”˜¢¦]|вЂ[™њќ“”¦]|Ã[¡-ª¬-´¶-º¼½]|Â[£©®°±·½]/;

const SINGLE_BYTE = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874].map((page) => `windows-${page}`),
  ...["iso-8859-2", "iso-8859-15", "koi8-r"],
];
const DOUBLE_BYTE = ["gbk", "big5", "shift_jis", "euc-kr"];
/** Reading stops after enough well-formed UTF-8 sequences. Fewer than the least prove nothing. */
const ENOUGH_SEQUENCES = 16, LEAST_SEQUENCES = 2;
const SEQUENCES_PER_FAULT = 4;

const PASSAGE = 200;
const NOT_ASCII = /[^\0-\x7f]/;

/**
 * Whether the characters from `start` on, turned back into a charset's bytes, are UTF-8. Real text
 * fails within a few. Some faults are allowed, since extraction takes out no-break spaces.
 */
function isUtf8In(table: Uint16Array, text: string, start: number): boolean {
  const first = table[text.charCodeAt(start)];
  if ((first > 0xff ? first >> 8 : first) < 0xc2) return false;
  let sequences = 0, faults = 0, missing = 0;
  for (let at = start; at < text.length && sequences < ENOUGH_SEQUENCES; at++) {
    const unit = text.charCodeAt(at);
    if (unit < 0x80 && missing === 0) continue;
    const code = unit === 0x20 ? 0xa0 : unit < 0x80 ? unit : table[unit];
    if (code === 0) return false;
    for (let shift = code > 0xff ? 8 : 0; shift >= 0; shift -= 8) {
      const byte = code >> shift & 0xff;
      if (missing > 0 && byte >> 6 === 2) sequences += +(--missing === 0 && unit !== 0x20);
      else {
        const isLead = byte >= 0xc2 && byte <= 0xf4;
        if (missing > 0 || byte >= 0x80 && !isLead) faults++;
        missing = isLead ? Math.clz32(~byte << 24) - 1 : 0;
      }
    }
    if ((faults - 1) * SEQUENCES_PER_FAULT > sequences) return false;
  }
  return sequences >= Math.max(LEAST_SEQUENCES, faults * SEQUENCES_PER_FAULT + 1);
}

function isMisreadUtf8(text: string, start: number): boolean {
  const isWide = /[\u4e00-\ud7a3\uff61-\uff9f]/.test(text[start]);
  return (isWide ? DOUBLE_BYTE : SINGLE_BYTE).some((name) => isUtf8In(bytesIn(name), text, start));
}

const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;

/** Whether one old charset was read as another. */
function isMisreadLegacy(passage: string): boolean {
  // Another script's bytes show as accented Latin letters, far more than any language spells with.
  const accented = count(passage, /([\x80-\u017f\u0192\u02c6-\u02dd\u2018-\u2030])(?!\1)/g);
  if (accented > Math.max(20, passage.length * 0.45)) return true;
  // Central European letters show as signs within words.
  if (accented >= 3 && count(passage, /[a-z][³¹¿¶±¼¾][a-z]/g) >= 3) return true;
  // KOI8 and Windows-1251 have each other's cases.
  return /(^| )[а-я][А-Я]{3}/.test(passage) && count(passage, /[А-Я]/g) > passage.length / 2;
}

export function isGarbled(text: string): boolean {
  const start = text.search(NOT_ASCII);
  if (start < 0) return false;
  return SURE.test(text.slice(start)) || isMisreadUtf8(text, start) ||
    isMisreadLegacy(text.slice(0, PASSAGE));
}

export function garbledStep(languageModel?: SharedArrayBuffer): Step {
  return (document) => {
    // One bad byte in a page that is served as UTF-8 is damage, and no sign of another charset.
    const { body, isServedAsUtf8, legacyCharset } = document;
    if (isGarbled(isServedAsUtf8 ? body.replace("\uFFFD", " ") : body)) {
      return void document.drop("wrong charset");
    }
    if (!legacyCharset || !NOT_ASCII.test(body)) return;
    return import("./misread.ts").then(async ({ likelierCharset }) => {
      const charset = await likelierCharset(body, legacyCharset, languageModel);
      if (charset) document.drop("wrong charset", `read as ${legacyCharset}, but like ${charset}`);
    });
  };
}
