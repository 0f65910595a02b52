// The preprocessor's tree. A call is cut into its parts only when they are asked for, since most
// calls are dropped by their name alone.

import { codeAt } from "../platform/code_at.ts";

/** A range of the source. One that is neither a call nor a tag, such as a comment, is left out. */
export interface Span {
  start: number;
  end: number;
}

export type Fragment = (string | Call | Tag)[];

/** What stands after one of a call's bars. */
export interface Part {
  /** What stands before the first equals sign, if there is one. */
  name?: Fragment;
  value: Fragment;
}

/** An extension tag such as `<ref>`, whose content hides braces and bars. */
export class Tag implements Span {
  readonly name: string;
  readonly start: number;
  readonly end: number;
  readonly #source: string;
  readonly #contentStart: number;
  readonly #contentEnd: number;

  constructor(
    source: string,
    place: Span & { name: string; contentStart: number; contentEnd: number },
  ) {
    this.name = place.name;
    this.start = place.start;
    this.end = place.end;
    this.#source = source;
    this.#contentStart = place.contentStart;
    this.#contentEnd = place.contentEnd;
  }

  get attributes(): string {
    return this.#source.slice(this.start + 1 + this.name.length, this.#contentStart - 1);
  }

  get content(): string {
    return this.#source.slice(this.#contentStart, this.#contentEnd);
  }

  toString(): string {
    return this.#source.slice(this.start, this.end);
  }
}

const BAR = 0x7c;
const EQUALS = 0x3d;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const ANGLE = 0x3c;

/** A template or a parser function in two braces, or a parameter in three. */
export class Call implements Span {
  readonly start: number;
  readonly end: number;
  readonly braces: number;
  readonly #source: string;
  readonly #inner: Span[];
  #head?: Fragment;
  #parts?: Part[];
  /** How far the call has been cut, and the first inner span from there on. */
  #position: number;
  #nextSpan = 0;

  constructor(source: string, place: Span & { braces: number; inner: Span[] }) {
    this.start = place.start;
    this.end = place.end;
    this.braces = place.braces;
    this.#source = source;
    this.#inner = place.inner;
    this.#position = place.start + place.braces;
  }

  /** The head as a string, unless a call, a tag or a link may be in it. This is the usual case. */
  get plainHead(): string | undefined {
    const source = this.#source;
    const start = this.start + this.braces;
    const end = this.end - this.braces;
    let at = start;
    for (; at < end; at++) {
      const code = codeAt(source, at);
      if (code === BAR) break;
      if (code === OPEN_BRACE || code === ANGLE || code === OPEN_BRACKET) return undefined;
    }
    return source.slice(start, at);
  }

  /** What stands before the first bar. */
  get head(): Fragment {
    return this.#head ??= this.#cut(BAR);
  }

  get parts(): Part[] {
    if (this.#parts) return this.#parts;
    this.#head ??= this.#cut(BAR);
    const parts: Part[] = [];
    while (this.#position <= this.end - this.braces) {
      const first = this.#cut(EQUALS);
      const isName = this.#source.charCodeAt(this.#position - 1) === EQUALS;
      parts.push(
        isName ? { name: first, value: this.#cut(BAR) } : { name: undefined, value: first },
      );
    }
    return this.#parts = parts;
  }

  /** Whether it holds no other call, no tag and no comment. */
  get isFlat(): boolean {
    return this.#inner.length === 0;
  }

  get startsLine(): boolean {
    return this.#source[this.start - 1] === "\n";
  }

  toString(): string {
    return this.#source.slice(this.start, this.end);
  }

  /** Reads up to the next bar or `stop` that is in no link and no inner span, and steps over it. */
  #cut(stop: number): Fragment {
    const source = this.#source;
    const inner = this.#inner;
    const end = this.end - this.braces;
    const start = this.#position;
    const firstSpan = this.#nextSpan;
    let next = firstSpan;
    let spanStart = next < inner.length ? inner[next].start : end;
    let links = 0;
    let at = start;
    while (at < end) {
      if (at === spanStart) {
        at = inner[next++].end;
        spanStart = next < inner.length ? inner[next].start : end;
        continue;
      }
      const code = codeAt(source, at);
      if ((code === BAR || code === stop) && links === 0) break;
      if (code === OPEN_BRACKET && source.charCodeAt(at + 1) === code) {
        links++;
        at++;
      } else if (code === CLOSE_BRACKET && links > 0 && source.charCodeAt(at + 1) === code) {
        links--;
        at++;
      }
      at++;
    }
    this.#position = at + 1;
    this.#nextSpan = next;
    if (next === firstSpan) return [source.slice(start, at)];
    return fragmentOf(source, inner.slice(firstSpan, next), start, at);
  }
}

/** The spans of a range, and the text between them. */
export function fragmentOf(source: string, spans: Span[], start: number, end: number): Fragment {
  const fragment: Fragment = [];
  for (const span of spans) {
    if (span.start > start) fragment.push(source.slice(start, span.start));
    if (span instanceof Call || span instanceof Tag) fragment.push(span);
    start = span.end;
  }
  if (end > start) fragment.push(source.slice(start, end));
  return fragment;
}
