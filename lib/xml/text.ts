// Text is kept as a span of escaped bytes, and decoded only by those who read it. Both decoders copy
// a word at a time, and find a word that needs care by the has-zero-byte trick.

import { isUtf8 } from "node:buffer";
import { ByteWriter } from "../platform/byte_writer.ts";
import * as words from "../platform/words.ts";
import * as entities from "./entities.ts";

const { firstFlagged, flagBelow, flagBits, flagEqual } = words;
const { entityCodePoint, entityLength, packEntity, readEntity, writeCodePoint } = entities;

/** Bytes of XML, with a view for reading words. */
export class XmlBytes {
  readonly view: DataView;
  #isValid?: boolean;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  get isValidUtf8(): boolean {
    return this.#isValid ??= isUtf8(this.bytes);
  }
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const AMPERSAND = 0x26;
const QUOTE = 0x22;

const scratch = new ByteWriter();

/** The content of an element or attribute. An `&` that starts no reference stands for itself, and
 * CRLF and CR stand for LF. */
export class XmlText {
  /** `isPlain` promises valid UTF-8 with nothing in it that `plainEnd` stops at. */
  constructor(
    readonly source: XmlBytes,
    readonly start: number,
    readonly end: number,
    readonly isPlain: boolean = false,
  ) {}

  get isEmpty(): boolean {
    return this.start === this.end;
  }

  /** The text as UTF-8, valid until any text is next decoded. */
  utf8(): Uint8Array {
    const { bytes, length } = this.#inScratch();
    return bytes.subarray(0, length);
  }

  toString(): string {
    return this.#inScratch().toString();
  }

  /** Writes exactly the UTF-8 of `toString()`. */
  writeUtf8(writer: ByteWriter): void {
    if (this.source.isValidUtf8) unescape(this.source, this.start, this.end, writer);
    else writer.text(this.toString());
  }

  /** Writes exactly what `JSON.stringify` gives for the text, several times faster. */
  writeJson(writer: ByteWriter): void {
    if (this.isPlain) {
      writer.byte(QUOTE);
      writer.copy(this.source.view, this.start, this.end);
      return writer.byte(QUOTE);
    }
    writer.reserve((this.end - this.start) * LONGEST_JSON_ESCAPE + 2);
    const start = writer.length;
    writer.bytes[writer.length++] = QUOTE;
    const isAscii = escapeAsJson(this.source, this.start, this.end, writer);
    writer.bytes[writer.length++] = QUOTE;
    if (isAscii || isUtf8(writer.bytes.subarray(start, writer.length))) return;
    writer.length = start;
    writer.text(JSON.stringify(this.toString()));
  }

  #inScratch(): ByteWriter {
    scratch.length = 0;
    unescape(this.source, this.start, this.end, scratch);
    return scratch;
  }
}

/** Decodes a field that is nearly always the same as last time, such as a content model. */
export class RepeatedText {
  #latest = "";

  decode(text: XmlText | undefined): string | undefined {
    if (!text) return undefined;
    const { source: { bytes }, start, end } = text;
    const latest = this.#latest;
    let isSame = end - start === latest.length;
    for (let i = 0; isSame && i < latest.length; i++) {
      const byte = bytes[start + i];
      isSame = byte === latest.charCodeAt(i) && byte >= 0x20 && byte < 0x80 && byte !== AMPERSAND;
    }
    return isSame ? latest : this.#latest = text.toString();
  }
}

/** `"` and `&` differ in one bit. */
const flagQuoteOrAmpersand = (word: number): number => flagEqual(word | 0x04040404, AMPERSAND);

/** `flagEqual` for `&` and CR, written out, since V8 would not inline that many calls. */
const flagEscapes = (word: number): number =>
  ((word ^ 0x26262626) - 0x01010101 | (word ^ 0x0d0d0d0d) - 0x01010101) & ~word & 0x80808080;

/** Like `readEntity`, for the `&` or carriage return at `at`, and 0 for any other byte. */
function readEscape(bytes: Uint8Array, at: number, end: number): number {
  if (bytes[at] === AMPERSAND) return readEntity(bytes, at);
  if (bytes[at] !== CARRIAGE_RETURN) return 0;
  return packEntity(LINE_FEED, at + 1 < end && bytes[at + 1] === LINE_FEED ? 2 : 1);
}

function unescape(source: XmlBytes, at: number, end: number, target: ByteWriter): void {
  target.reserve(end - at);
  const { bytes, view } = source;
  const { bytes: out, view: outView } = target;
  let length = target.length;
  while (at < end) {
    for (const last = end - 16 | 0; at <= last; at = at + 16 | 0, length = length + 16 | 0) {
      const a = view.getInt32(at, true), b = view.getInt32(at + 4 | 0, true);
      const c = view.getInt32(at + 8 | 0, true), d = view.getInt32(at + 12 | 0, true);
      outView.setInt32(length, a, true);
      outView.setInt32(length + 4 | 0, b, true);
      outView.setInt32(length + 8 | 0, c, true);
      outView.setInt32(length + 12 | 0, d, true);
      const inA = flagEscapes(a), inB = flagEscapes(b), inC = flagEscapes(c), inD = flagEscapes(d);
      if ((inA | inB | inC | inD) === 0) continue;
      // A branch for each word would nearly always be foreseen wrongly.
      const bits = flagBits(inA) | flagBits(inB) << 4 | flagBits(inC) << 8 | flagBits(inD) << 12;
      const plain = 31 - Math.clz32(bits & -bits);
      at = at + plain | 0;
      length = length + plain | 0;
      break;
    }
    if (at === end) break;
    const entity = readEscape(bytes, at, end);
    if (entity === 0) out[length++] = bytes[at++];
    else {
      length = writeCodePoint(out, length, entityCodePoint(entity));
      at = at + entityLength(entity) | 0;
    }
  }
  target.length = length;
}

const BACKSLASH = 0x5c;
const LONGEST_JSON_ESCAPE = "\\u0000".length;

/** The letter after the backslash for each byte that JSON escapes, or else 0. */
const JSON_ESCAPES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const json = JSON.stringify(String.fromCharCode(byte));
  return json[1] === "\\" ? json.charCodeAt(2) : 0;
});

/** Gives true if all that it read was ASCII, and so needs no check. */
function escapeAsJson(source: XmlBytes, at: number, end: number, target: ByteWriter): boolean {
  const { bytes, view } = source;
  const { bytes: out, view: outView } = target;
  let length = target.length;
  let allBits = 0;
  while (at < end) {
    for (const lastWord = end - 4 | 0; at <= lastWord; at = at + 4 | 0, length = length + 4 | 0) {
      const word = view.getInt32(at, true);
      outView.setInt32(length, word, true);
      allBits |= word;
      const flags = flagBelow(word, 0x20) | flagQuoteOrAmpersand(word) | flagEqual(word, BACKSLASH);
      if (flags === 0) continue;
      const plain = firstFlagged(flags);
      at = at + plain | 0;
      length = length + plain | 0;
      break;
    }
    if (at === end) break;
    let byte = bytes[at];
    allBits |= byte;
    const entity = readEscape(bytes, at, end);
    at = at + (entity === 0 ? 1 : entityLength(entity)) | 0;
    if (entity !== 0 && (byte = entityCodePoint(entity)) >= 0x80) {
      length = writeCodePoint(out, length, byte);
    } else if (JSON_ESCAPES[byte] === 0) out[length++] = byte;
    else {
      out[length++] = BACKSLASH;
      out[length++] = JSON_ESCAPES[byte];
      if (JSON_ESCAPES[byte] === 0x75) length = writeHex(out, length, byte);
    }
  }
  target.length = length;
  return (allBits & 0x80808080) === 0;
}

function writeHex(out: Uint8Array, at: number, byte: number): number {
  for (const digit of byte.toString(16).padStart(4, "0")) out[at++] = digit.charCodeAt(0);
  return at;
}
