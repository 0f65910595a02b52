import type { ByteWriter } from "../../platform/byte_writer.ts";
import { codeAt } from "../../platform/code_at.ts";

/** Up to this length a loop is quicker than the calls to `JSON.stringify` and to the encoder. */
const SHORT_TEXT = 128;
const QUOTE = 0x22, BACKSLASH = 0x5c;

/** Writes what `JSON.stringify` gives for a text. */
export function writeJsonString(writer: ByteWriter, text: string): void {
  if (text.length > SHORT_TEXT || !writeUnescaped(writer, text)) writer.text(JSON.stringify(text));
}

/** Gives false, and leaves the writer as it was, at a character that may need an escape. */
function writeUnescaped(writer: ByteWriter, text: string): boolean {
  const count = text.length;
  writer.reserve(count * 3 + 2);
  const { bytes } = writer;
  let end = writer.length | 0;
  bytes[end++] = QUOTE;
  for (let at = 0; at < count; at++) {
    const code = codeAt(text, at);
    if (code < 0x80) {
      if (code < 0x20 || code === QUOTE || code === BACKSLASH) return false;
      bytes[end++] = code;
      continue;
    }
    if (code < 0x800) bytes[end++] = 0xc0 | code >> 6;
    else if ((code & 0xf800) === 0xd800) return false;
    else {
      bytes[end++] = 0xe0 | code >> 12;
      bytes[end++] = 0x80 | code >> 6 & 0x3f;
    }
    bytes[end++] = 0x80 | code & 0x3f;
  }
  bytes[end++] = QUOTE;
  writer.length = end;
  return true;
}
