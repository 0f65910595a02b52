// Finding tags without parsing, for cutters and for going on after damage. Offsets are in a Latin-1
// view of the bytes.

import { ENDS_NAME } from "./names.ts";
import type { ByteText } from "./search.ts";

export const CDATA_START = "<![CDATA[";
export const CDATA_END = "]]>";

/** The position after the comment or CDATA section at `at`: -1 if it is unfinished, 0 if it is neither. */
export function opaqueEnd(text: string, at: number): number {
  const isComment = text.startsWith("<!--", at);
  if (!isComment && !text.startsWith(CDATA_START, at)) return 0;
  const end = isComment
    ? text.indexOf("-->", at + 4)
    : text.indexOf(CDATA_END, at + CDATA_START.length);
  return end < 0 ? -1 : end + 3;
}

/**
 * Blanks the comments and CDATA sections of XML that starts outside any. `mayOpen` can rule that the
 * `<!` at a position starts nothing, in a format with stray `<`.
 */
export function withoutOpaque(text: string, mayOpen: (at: number) => boolean = () => true): string {
  const parts = [];
  let copied = 0;
  // `!` is far rarer than `<`, so this is one fast pass.
  for (let at = 0; (at = text.indexOf("!", at + 1)) >= 0;) {
    let end = text.charCodeAt(at - 1) === 0x3c && mayOpen(at - 1) ? opaqueEnd(text, at - 1) : 0;
    if (end === 0) continue;
    if (end < 0) end = text.length;
    parts.push(text.slice(copied, at - 1), "\0".repeat(end - at + 1));
    at = copied = end;
  }
  return parts.length > 0 ? parts.join("") + text.slice(copied) : text;
}

/** Searches XML that has no comment or CDATA section. */
export class TagFinder {
  #text: string | ByteText;

  constructor(text: string | ByteText) {
    this.#text = text;
  }

  /** The position of the first start tag `name` at or after `from`, or -1. */
  firstStart(name: string, from = 0): number {
    for (let at = from - 1; (at = this.#text.indexOf(`<${name}`, at + 1)) >= 0;) {
      if (ENDS_NAME[this.#text.charCodeAt(at + name.length + 1)]) return at;
    }
    return -1;
  }

  /** The position of the last start tag `name` before `before`, or -1. */
  lastStart(name: string, before: number = this.#text.length): number {
    for (let at = before; at > 0 && (at = this.#text.lastIndexOf(`<${name}`, at - 1)) >= 0;) {
      if (ENDS_NAME[this.#text.charCodeAt(at + name.length + 1)]) return at;
    }
    return -1;
  }

  /** The position after the first end tag `name` at or after `from`, or -1. */
  firstEnd(name: string, from = 0): number {
    for (let at = from - 1; (at = this.#text.indexOf(`</${name}`, at + 1)) >= 0;) {
      const end = this.#endOfTag(at + name.length + 2);
      if (end >= 0) return end;
    }
    return -1;
  }

  /** The position after the last end tag `name`, or -1 if there is none from `from` on. */
  lastEnd(name: string, from = 0): number {
    // Searching forwards is many times faster, which matters when there is none.
    if (this.firstEnd(name, from) < 0) return -1;
    for (let at = this.#text.length;;) {
      at = this.#text.lastIndexOf(`</${name}`, at - 1);
      const end = this.#endOfTag(at + name.length + 2);
      if (end >= 0) return end;
    }
  }

  #endOfTag(at: number): number {
    while (this.#text.charCodeAt(at) <= 0x20) at++;
    return this.#text.charCodeAt(at) === 0x3e ? at + 1 : -1;
  }
}
