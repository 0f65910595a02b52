// HTML as a series of tags and text. htmlparser2's tokenizer takes a turn of its state machine for
// each character, and three times as long. This one leaps over text, values and scripts with
// `indexOf`, and makes no string or object of a tag.

import { nameHash, nextHash, PageTags, type Tag } from "./tags.ts";

/** The attributes that are read, each with its number. */
export const ATTRIBUTE = {
  class: 0,
  id: 1,
  role: 2,
  itemprop: 3,
  style: 4,
  hidden: 5,
  "aria-hidden": 6,
  href: 7,
  name: 8,
  property: 9,
  content: 10,
  datetime: 11,
  type: 12,
  rel: 13,
  colspan: 14,
  rowspan: 15,
  start: 16,
  "http-equiv": 17,
  "aria-labelledby": 18,
} as const;
const ATTRIBUTE_BY_HASH = new Map(
  Object.entries(ATTRIBUTE).map(([name, n]) => [nameHash(name), n]),
);

/** The attributes of the latest start tag, as places in the page. */
export class Attributes {
  /** A bit for each attribute that the tag has. */
  present = 0;
  readonly starts = new Int32Array(ATTRIBUTE_BY_HASH.size);
  readonly ends = new Int32Array(ATTRIBUTE_BY_HASH.size);

  constructor(readonly html: string) {}

  set(attribute: number, start: number, end: number): void {
    this.present |= 1 << attribute;
    this.starts[attribute] = start;
    this.ends[attribute] = end;
  }

  has(attribute: number): boolean {
    return (this.present & 1 << attribute) !== 0;
  }

  /** An attribute's value with its entities still in it, or "". */
  raw(attribute: number): string {
    return this.has(attribute) ? this.html.slice(this.starts[attribute], this.ends[attribute]) : "";
  }

  /** An attribute's value as a whole number, or NaN. */
  integer(attribute: number): number {
    return parseInt(this.raw(attribute), 10);
  }
}

export interface MarkupHandler {
  open(tag: Tag, attributes: Attributes, selfClosing: boolean): void;
  close(tag: Tag): void;
  /** Text, with its entities still in it. */
  text(start: number, end: number): void;
}

const BANG = 0x21, QUOTE = 0x22, APOSTROPHE = 0x27, SLASH = 0x2f;
const EQUALS = 0x3d, GREATER = 0x3e, QUESTION = 0x3f;
/** What is read past the end of the page. It ends every name and value, as `>` does. */
const END = GREATER;
const COMMENT_REST = /-?>|[^]*?(?:--!?>|$)/y;

const isSpace = (code: number): boolean =>
  code <= 0x20 && (code === 0x20 || code >= 0x09 && code <= 0x0d && code !== 0x0b);
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const endsName = (code: number): boolean =>
  code <= GREATER && (code === GREATER || code === SLASH || isSpace(code));

/** Each of its methods takes a place in the page, and gives the place after what it has read. */
export class MarkupReader {
  readonly #tags = new PageTags();
  readonly #attributes: Attributes;
  /** The hash of the name that was read last. */
  #hash = 0;
  #isSelfClosing = false;

  constructor(readonly html: string, readonly handler: MarkupHandler) {
    this.#attributes = new Attributes(html);
  }

  read(): void {
    for (let at = 0; at < this.html.length;) at = this.#readTextAndTag(at);
  }

  #readTextAndTag(start: number): number {
    let at = this.#find("<", start);
    for (;; at = this.#find("<", (start = at) + 1)) {
      if (at > start) this.handler.text(start, at);
      if (at === this.html.length) return at;
      const code = this.#codeAt(at + 1);
      if (isLetter(code)) return this.#readStartTag(at + 1);
      if (code === SLASH) return this.#readEndTag(at + 2);
      if (code === BANG || code === QUESTION) return this.#skipComment(at);
    }
  }

  #readStartTag(start: number): number {
    const nameEnd = this.#readName(start, GREATER), hash = this.#hash;
    const end = this.#readAttributes(nameEnd);
    // A tag that the page's end cuts short is left out.
    if (end > this.html.length) return end;
    const tag = this.#tags.known(hash) ?? this.#tags.add(this.html.slice(start, nameEnd), hash);
    this.handler.open(tag, this.#attributes, this.#isSelfClosing);
    return tag.raw && !this.#isSelfClosing ? this.#readRawText(end, tag) : end;
  }

  #readEndTag(start: number): number {
    if (!isLetter(this.#codeAt(start))) return this.#find(">", start) + 1;
    const nameEnd = this.#readName(start, GREATER), tag = this.#tags.known(this.#hash);
    if (tag && nameEnd < this.html.length) this.handler.close(tag);
    return this.#find(">", nameEnd) + 1;
  }

  #readAttributes(at: number): number {
    const attributes = this.#attributes;
    attributes.present = 0;
    for (let previous = 0;;) {
      const code = this.#codeAt(at);
      if (code === GREATER) {
        this.#isSelfClosing = previous === SLASH;
        return at + 1;
      }
      if (!isSpace(code)) previous = code;
      at = endsName(code) ? at + 1 : this.#readAttribute(at);
    }
  }

  #readAttribute(at: number): number {
    at = this.#skipSpaces(this.#readName(at, EQUALS));
    let start = 0, end = 0;
    if (this.#codeAt(at) === EQUALS) {
      start = this.#skipSpaces(at + 1);
      const code = this.#codeAt(start);
      if (code === QUOTE || code === APOSTROPHE) {
        end = this.#find(code === QUOTE ? '"' : "'", ++start);
        at = end + 1;
      } else at = end = this.#skipBareValue(start);
    }
    const attribute = ATTRIBUTE_BY_HASH.get(this.#hash);
    if (attribute !== undefined) this.#attributes.set(attribute, start, end);
    return at;
  }

  /** A name ends at white space, `/`, `>` or `stop`, but has at least one character. */
  #readName(start: number, stop: number): number {
    let hash = 0, at = start;
    for (;; at++) {
      const code = this.#codeAt(at);
      if (code <= GREATER && (endsName(code) || code === stop && at > start)) break;
      hash = nextHash(hash, code);
    }
    this.#hash = hash;
    return at;
  }

  /** Reads what a script or its like holds, up to its end tag. Nothing ends `<plaintext>`. */
  #readRawText(start: number, { name, hash }: Tag): number {
    const { html } = this;
    let end = name === "plaintext" ? html.length : this.#find("</", start);
    for (; end < html.length; end = this.#find("</", end + 2)) {
      const nameEnd = end + 2 + name.length;
      if (nameEnd >= html.length || !endsName(html.charCodeAt(nameEnd))) continue;
      if (nameHash(html, end + 2, nameEnd) === hash) break;
    }
    if (end > start) this.handler.text(start, end);
    return end;
  }

  /** Browsers take a declaration, an instruction or CDATA for a comment that ends at the next `>`. */
  #skipComment(at: number): number {
    if (!this.html.startsWith("<!--", at)) return this.#find(">", at) + 1;
    COMMENT_REST.lastIndex = at + 4;
    COMMENT_REST.test(this.html);
    return COMMENT_REST.lastIndex;
  }

  #skipSpaces(at: number): number {
    while (isSpace(this.#codeAt(at))) at++;
    return at;
  }

  #skipBareValue(at: number): number {
    for (let code; (code = this.#codeAt(at)) !== GREATER && !isSpace(code);) at++;
    return at;
  }

  #codeAt(at: number): number {
    return at < this.html.length ? this.html.charCodeAt(at) : END;
  }

  /** Gives the end of the page if the text is not found. */
  #find(text: string, from: number): number {
    const at = this.html.indexOf(text, from);
    return at < 0 ? this.html.length : at;
  }
}
