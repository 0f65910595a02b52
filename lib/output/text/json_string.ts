import type { ByteWriter } from "../../platform/byte_writer.ts";
import { codeAt } from "../../platform/code_at.ts";

const NEWLINE = 0x0a, QUOTE = 0x22, BACKSLASH = 0x5c, LETTER_N = 0x6e;

/** Up to this length one loop is quicker than the calls to `JSON.stringify` and to the encoder. */
const SHORT_TEXT = 128;

/** Writes what `JSON.stringify` gives for a text. */
export function writeJsonString(writer: ByteWriter, text: string): void {
  writer.reserve(SHORT_TEXT * 3 + 2);
  const end = text.length > SHORT_TEXT ? 0 : writeCommon(text, writer.bytes, writer.length);
  if (end > 0) writer.length = end;
  else writer.text(JSON.stringify(text));
}

/** Gives where it ends, or 0 at a surrogate or at a control character other than the line feed. */
function writeCommon(text: string, bytes: Uint8Array, start: number): number {
  const count = text.length;
  let end = start | 0;
  bytes[end++] = QUOTE;
  for (let at = 0; at < count; at++) {
    const code = codeAt(text, at);
    if (code < 0x80) {
      if (code < 0x20 || code === QUOTE || code === BACKSLASH) {
        if (code < 0x20 && code !== NEWLINE) return 0;
        bytes[end++] = BACKSLASH;
        bytes[end++] = code === NEWLINE ? LETTER_N : code;
      } else bytes[end++] = code;
      continue;
    }
    if (code < 0x800) bytes[end++] = 0xc0 | code >> 6;
    else if ((code & 0xf800) === 0xd800) return 0;
    else {
      bytes[end++] = 0xe0 | code >> 12;
      bytes[end++] = 0x80 | code >> 6 & 0x3f;
    }
    bytes[end++] = 0x80 | code & 0x3f;
  }
  bytes[end++] = QUOTE;
  return end;
}
