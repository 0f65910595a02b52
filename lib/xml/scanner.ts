// A pull scanner for data XML, in which an element holds either elements or text. It works on bytes,
// makes no string, and checks that tags match. It knows no DTD and no namespaces.

import { DamageError } from "../errors.ts";
import { fromLatin1, latin1 } from "../platform/bytes.ts";
import { CDATA_END, CDATA_START, opaqueEnd } from "./markup.ts";
import { ENDS_NAME, type NameTable } from "./names.ts";
import { indexOfTag } from "./search.ts";
import { XmlBytes, XmlText } from "./text.ts";

/** What `next` gives for an end tag, and at the end of the bytes. A start tag gives its name's id. */
export const END_TAG = -1;
export const END_OF_BYTES = -2;

/** How deep unknown elements may nest. */
export const MAX_DEPTH = 1000;

const SPACE = 0x20;
const EXCLAMATION = 0x21;
const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const LESS = 0x3c;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const QUESTION = 0x3f;

/** Where the bytes lie, for messages. */
export interface XmlPlace {
  input: string;
  offset: number;
}

export class XmlScanner {
  readonly place: XmlPlace;
  position = 0;
  /** Where the latest tag starts. */
  tagStart = 0;
  /** The id of the latest tag's name. */
  name = 0;
  /** Whether the latest start tag ended in `/>`. */
  isEmpty = false;

  #bytes: Uint8Array;
  #source: XmlBytes;
  #names: NameTable;
  #texts: readonly number[];
  #nextText = 0;

  #view?: string;
  #nameEnd = 0;
  /** A name's id, and its value's start and end, for each attribute of the latest start tag. */
  #attributes: number[] = [];
  #attributesEnd = 0;

  /** `texts` are those that a `ByteText` has found in the bytes, if it has. */
  constructor(bytes: Uint8Array, names: NameTable, place: XmlPlace, texts: readonly number[] = []) {
    this.#texts = texts;
    this.#bytes = bytes;
    this.#source = new XmlBytes(bytes);
    this.#names = names;
    this.place = place;
  }

  /** All the bytes as Latin-1, for what is unusual. */
  get view(): string {
    return this.#view ??= latin1(this.#bytes);
  }

  /**
   * Moves past the next tag. Only white space, comments and instructions may come before it.
   *
   * This does its common cases whole, which makes it too long for V8 to compile again in each caller.
   */
  next(): number {
    const bytes = this.#bytes;
    const { length } = bytes;
    let at = this.position;
    for (;;) {
      while (at < length && bytes[at] <= SPACE) at++;
      this.tagStart = at;
      if (at === length) return END_OF_BYTES;
      if (bytes[at] !== LESS) {
        throw this.damage(`text stands outside any field: ${this.excerpt(at)}`);
      }
      if (++at === length) throw this.truncation();
      if (bytes[at] !== EXCLAMATION && bytes[at] !== QUESTION) break;
      at = this.#pastMarkup(at - 1);
    }

    const isEndTag = bytes[at] === SLASH;
    const nameStart = isEndTag ? ++at : at;
    const { steps } = this.#names;
    let name: number = this.#names.start;
    while (at < length && ENDS_NAME[bytes[at]] === 0) name = steps[name << 8 | bytes[at++]];
    if (at === nameStart || at === length) throw this.#malformedTag(at);
    this.name = name;
    this.#nameEnd = at;

    if (isEndTag) {
      while (at < length && bytes[at] <= SPACE) at++;
    } else {
      this.#attributesEnd = 0;
      if (bytes[at] !== GREATER) at = this.#readAttributes(at);
      this.isEmpty = bytes[at] === SLASH;
      if (this.isEmpty) at++;
    }
    if (at >= length || bytes[at] !== GREATER) throw this.#malformedTag(at);
    this.position = at + 1;
    return isEndTag ? END_TAG : name;
  }

  /** Moves to the next child of the element `parent`. Gives false, past its end tag, after the last. */
  nextChild(parent: number): boolean {
    const found = this.next();
    if (found === END_OF_BYTES) throw this.truncation();
    if (found === END_TAG && this.name !== parent) throw this.misplacedTag();
    return found !== END_TAG;
  }

  /** The value of an attribute of the latest start tag. */
  attribute(name: number): XmlText | undefined {
    const attributes = this.#attributes;
    for (let i = 0; i < this.#attributesEnd; i += 3) {
      if (attributes[i] !== name) continue;
      const start = attributes[i + 1], end = attributes[i + 2];
      for (let at = start; at < end; at++) {
        if (this.#bytes[at] < SPACE) {
          return textOf(this.view.slice(start, end).replace(/\r\n|[\t\n\r]/g, " "));
        }
      }
      return new XmlText(this.#source, start, end);
    }
  }

  /** Reads the text of the element whose start tag came last, and moves past its end tag. */
  text(): XmlText {
    const bytes = this.#bytes;
    const start = this.position;
    if (this.isEmpty) return new XmlText(this.#source, start, start);

    const end = this.#nextTag(start);

    // The end tag repeats the start tag's name.
    const shift = end + 1 - this.tagStart;
    const last = this.#nameEnd + shift;
    let isPlainEnd = last < bytes.length && bytes[end + 1] === SLASH &&
      bytes[last] === GREATER;
    for (let at = end + 2; isPlainEnd && at < last; at++) {
      isPlainEnd = bytes[at] === bytes[at - shift];
    }
    if (!isPlainEnd) return this.#mixedText(start);
    this.position = last + 1;
    return new XmlText(this.#source, start, end);
  }

  /** Reads an element's text as a whole number. An empty one has none. */
  integer(): number | undefined {
    const { tagStart } = this;
    return this.toInteger(this.text(), tagStart);
  }

  toInteger(text: XmlText | undefined, tagStart: number = this.tagStart): number | undefined {
    if (!text) return undefined;
    const { source: { bytes }, start, end } = text;
    let value = 0;
    let at = start;
    for (; at < end && bytes[at] >= 0x30 && bytes[at] <= 0x39; at++) {
      value = value * 10 + bytes[at] - 0x30;
    }
    if (at === end && at > start && at - start < 16) return value;
    const written = text.toString().trim();
    if (written === "") return undefined;
    if (/^[+-]?\d+$/.test(written) && Number.isSafeInteger(+written)) return +written;
    throw this.damage(`${this.excerpt(tagStart)} should hold a whole number`, tagStart);
  }

  /** Moves past the element whose start tag came last, whatever it holds. */
  skip(): void {
    const open: string[] = [];
    for (let found = this.name;; found = this.#nextAfterText()) {
      if (found === END_TAG) {
        if (open.pop() !== this.#tagName()) throw this.misplacedTag();
      } else if (this.#names.records.has(found)) {
        throw this.damage(`a record is cut short by ${this.excerpt(this.tagStart)}`);
      } else if (!this.isEmpty && open.push(this.#tagName()) > MAX_DEPTH) {
        throw this.damage(`elements nest deeper than the limit of ${MAX_DEPTH}`);
      }
      if (open.length === 0) return;
    }
  }

  /** Damage to a record, by default at the latest tag. */
  damage(problem: string, at: number = this.tagStart): DamageError {
    const { input, offset } = this.place;
    return new DamageError(problem, { input, offset: offset + at, extent: "record" });
  }

  misplacedTag(): DamageError {
    const slash = this.#bytes[this.tagStart + 1] === SLASH ? "/" : "";
    return this.damage(`<${slash}${this.#tagName()}> does not belong here`);
  }

  truncation(): DamageError {
    const { input, offset } = this.place;
    return new DamageError("the dump is truncated; download it again, or compare its checksum", {
      input,
      offset: offset + this.#bytes.length,
      extent: "truncated",
    });
  }

  /** The name of the latest tag, as written. */
  #tagName(): string {
    return latin1(
      this.#bytes,
      this.tagStart + (this.#bytes[this.tagStart + 1] === SLASH ? 2 : 1),
      this.#nameEnd,
    );
  }

  /** The start of the text at `at`, in quotes. */
  excerpt(at: number): string {
    return JSON.stringify(
      new TextDecoder().decode(this.#bytes.subarray(at, at + 40)).split("\n")[0],
    );
  }

  /** The position of the next `<`, which must be there. */
  #nextTag(at: number): number {
    const { view } = this.#source, texts = this.#texts, { length } = this.#bytes;
    for (let next = this.#nextText; next < texts.length; this.#nextText = next += 2) {
      const textStart = Math.min(texts[next], length);
      if ((at = indexOfTag(view, at, textStart)) < textStart) return at;
      at = Math.max(at, texts[next + 1]);
    }
    if ((at = indexOfTag(view, at, length)) >= length) throw this.truncation();
    return at;
  }

  /** Like `next`, with any text before the tag. */
  #nextAfterText(): number {
    for (let at = this.position;; at = this.#pastMarkup(at, true)) {
      at = this.#nextTag(at);
      if (this.#bytes[at + 1] === EXCLAMATION || this.#bytes[at + 1] === QUESTION) continue;
      this.position = at;
      return this.next();
    }
  }

  /** Notes a start tag's attributes, and gives the position of the `>` or `/` after them. */
  #readAttributes(at: number): number {
    const bytes = this.#bytes;
    const { length } = bytes;
    const { steps, start } = this.#names;
    for (;;) {
      while (at < length && bytes[at] <= SPACE) at++;
      if (at === length || bytes[at] === GREATER || bytes[at] === SLASH) return at;
      let name: number = start;
      while (at < length && ENDS_NAME[bytes[at]] === 0) name = steps[name << 8 | bytes[at++]];
      while (at < length && bytes[at] <= SPACE) at++;
      if (name === start || bytes[at] !== EQUALS) throw this.#malformedTag(at);
      do at++; while (at < length && bytes[at] <= SPACE);
      const quote = bytes[at];
      if (quote !== QUOTE && quote !== APOSTROPHE) throw this.#malformedTag(at);
      this.#attributes[this.#attributesEnd++] = name;
      this.#attributes[this.#attributesEnd++] = ++at;
      while (at < length && bytes[at] !== quote && bytes[at] !== LESS) at++;
      if (bytes[at] !== quote) throw this.#malformedTag(at);
      this.#attributes[this.#attributesEnd++] = at++;
    }
  }

  #malformedTag(at: number): DamageError {
    if (at >= this.#bytes.length) return this.truncation();
    return this.damage(`a tag is malformed: ${this.excerpt(this.tagStart)}`);
  }

  /** Rewrites text with CDATA or comments as the plain escaped text that it means. */
  #mixedText(at: number): XmlText {
    const { view } = this;
    const element = this.#tagName();
    let escaped = "";
    for (;;) {
      const tag = view.indexOf("<", at);
      if (tag < 0) throw this.truncation();
      escaped += view.slice(at, tag).replace(/\r\n?/g, "\n");
      if (view[tag + 1] !== "!" && view[tag + 1] !== "?") {
        this.position = tag;
        if (this.next() === END_TAG && this.#tagName() === element) return textOf(escaped);
        throw this.damage(`<${element}> is cut short by the raw tag ${this.excerpt(tag)}`);
      }
      at = this.#pastMarkup(tag, true);
      if (!view.startsWith(CDATA_START, tag)) continue;
      escaped += view.slice(tag + CDATA_START.length, at - CDATA_END.length)
        .replace(/\r\n?/g, "\n").replaceAll("&", "&amp;");
    }
  }

  /** Gives the position after the comment, instruction or declaration at `at`. */
  #pastMarkup(at: number, allowsCdata = false): number {
    const { view } = this;
    this.tagStart = at;
    const end = opaqueEnd(view, at);
    if (end < 0) {
      const problem = `${this.excerpt(at)} is never closed; is the dump truncated?`;
      throw new DamageError(problem, { ...this.damage(problem).details, extent: "truncated" });
    }
    if (end > 0 && (allowsCdata || view[at + 2] === "-")) return end;
    const simple = /<\?[^<]*?\?>|<!DOCTYPE[^<>[]*>/y;
    simple.lastIndex = at;
    if (simple.test(view)) return simple.lastIndex;
    throw this.#malformedTag(view.includes(">", at) ? at : view.length);
  }
}

function textOf(escapedLatin1: string): XmlText {
  return new XmlText(new XmlBytes(fromLatin1(escapedLatin1)), 0, escapedLatin1.length);
}
