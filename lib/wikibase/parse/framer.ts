// Walks the containers around entities: arrays, JSONL, bare entities and the API's envelopes.
// The cutter and the workers share it, so they agree on where every entity starts.

import { matchEnd } from "../../platform/pattern.ts";

/** What a reader must know to start between two entities. */
export interface Frame {
  /** `map` and `array` are the two forms of an envelope's `entities`. */
  place: "start" | "list" | "envelope" | "map" | "array";
  /** Whether the input began with `[`, and so must end with `]`. */
  isArray: boolean;
}

export const START: Frame = { place: "start", isArray: false };

/** `partial`: the text ends too soon to tell. `error`: at the value of an envelope's `error`. */
export type Found = "entity" | "end" | "partial" | "error" | "garbage";

/** How entities begin, and nothing that is listed inside one does. */
const HEAD =
  /\{"(?:type": ?"(?:item|property|lexeme|mediainfo)"|id": ?"[QPLM]\d+"|pageid"|aliases")/y;
const ENTITY_KEY = /^(?:type|id|pageid|labels|descriptions|aliases|claims|statements|lemmas)$/;
const SEPARATORS = /[ \t\r\n,]*/y;
const KEY = /"((?:[^"\\\n]|\\.){0,1000})"[ \t\r\n]*:[ \t\r\n]*/y;
const KEY_SO_FAR = /"(?:[^"\\\n]|\\.){0,1000}(?:\\|"[ \t\r\n]*)?$/y;
const BARE_VALUE = /[^ \t\r\n,\]}]*/y;
const MORE_MEMBERS = /[ \t]*(?:\}|,[ \t]*"|,\r?\n[ \t]+")/y;
const BYTE_ORDER_MARK = "\xef\xbb\xbf";

const QUOTE = 0x22, BACKSLASH = 0x5c, NEWLINE = 0x0a, OPEN = 0x7b, CLOSE = 0x7d;
/** Turns a square bracket into the curly one. */
const CURLY = 0x20;

export const isEntityHead = (text: string, at: number): boolean => matchEnd(HEAD, text, at) >= 0;

/**
 * Whether an entity starts right after this newline. No string holds a raw newline, so this is
 * known without reading what came before, but for a colon: an item value can begin like an entity.
 */
export function isBoundary(text: string, newline: number): boolean {
  if (!isEntityHead(text, newline + 1)) return false;
  while (text.charCodeAt(newline) <= 0x20) newline--;
  return text[newline] !== ":";
}

function bracketsEnd(bytes: Uint8Array, at: number): number {
  const { length } = bytes;
  for (let depth = 0; at < length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < length; at++) {
        const inner = bytes[at];
        if (inner > BACKSLASH) continue;
        if (inner === QUOTE) break;
        if (inner === BACKSLASH) at++;
        else if (inner === NEWLINE) return -1;
      }
      if (depth === 0 && at < length) return at + 1;
    } else if ((byte | CURLY) === OPEN) depth++;
    else if ((byte | CURLY) === CLOSE && --depth === 0) return at + 1;
  }
  return -1;
}

export class Framer {
  /** The position in `text`. The caller moves it past each entity. */
  at = 0;
  /** In an envelope, the key of the latest entity. */
  key?: string;
  place: Frame["place"];
  #isArray: boolean;
  #isClosed = false;

  /** `text` is `bytes` as latin1. */
  constructor(readonly bytes: Uint8Array, readonly text: string, frame: Frame) {
    this.place = frame.place;
    this.#isArray = frame.isArray;
    if (frame.place === "start" && text.startsWith(BYTE_ORDER_MARK)) {
      this.at = BYTE_ORDER_MARK.length;
    }
  }

  get frame(): Frame {
    return { place: this.place, isArray: this.#isArray };
  }

  /** Whether an input may end here. */
  get isComplete(): boolean {
    return this.place === "list" && (!this.#isArray || this.#isClosed);
  }

  /** Moves to the opening brace of the next entity. */
  next(): Found {
    this.key = undefined;
    for (;;) {
      this.at = matchEnd(SEPARATORS, this.text, this.at);
      if (this.at === this.text.length) return "end";
      const found = this.#step(this.text[this.at]);
      if (found) return found;
    }
  }

  /** Where the object, array or string at `start` ends, by its brackets alone, or else -1. */
  endOf(start: number): number {
    return bracketsEnd(this.bytes, start);
  }

  /** Whether an object's members go on after `end`, where a stray brace has closed it. */
  closesEarly(end: number): boolean {
    return this.place !== "map" && matchEnd(MORE_MEMBERS, this.text, end) >= 0;
  }

  #step(char: string): Found | undefined {
    switch (this.place) {
      case "start":
        if (char === "[") this.#isArray = this.#isClosed = true;
        else if (char !== "{") return BYTE_ORDER_MARK.startsWith(this.text) ? "partial" : "garbage";
        this.place = "list";
        return;
      case "list":
        if (char === "{") return this.#enterObject();
        if (!this.#isArray || char !== (this.#isClosed ? "[" : "]")) return "garbage";
        this.#isClosed = !this.#isClosed;
        return this.#passInto("list");
      case "array":
        return char === "]" ? this.#passInto("envelope") : char === "{" ? "entity" : "garbage";
      case "map":
        if (char === "}") return this.#passInto("envelope");
        return this.#readKey() ?? (this.text[this.at] === "{" ? "entity" : "garbage");
      case "envelope":
        return char === "}" ? this.#passInto("list") : this.#readKey() ?? this.#envelopeValue();
    }
  }

  #passInto(place: Frame["place"]): undefined {
    this.place = place;
    this.at++;
  }

  /** An object is an envelope if `entities` or `error` comes before any key of an entity. */
  #enterObject(): Found | undefined {
    const start = this.at;
    let isEnvelope = false;
    if (!isEntityHead(this.text, start)) {
      for (this.at++; !isEnvelope;) {
        this.at = matchEnd(SEPARATORS, this.text, this.at);
        if (this.#readKey() || ENTITY_KEY.test(this.key!)) break;
        isEnvelope = this.key === "entities" || this.key === "error" || this.key === "errors";
        if (!isEnvelope && this.#skipValue()) break;
      }
    }
    this.at = start;
    this.key = undefined;
    if (isEnvelope) return this.#passInto("envelope");
    this.#isClosed = false;
    return "entity";
  }

  #readKey(): Found | undefined {
    KEY.lastIndex = this.at;
    const match = KEY.exec(this.text);
    if (!match) return matchEnd(KEY_SO_FAR, this.text, this.at) < 0 ? "garbage" : "partial";
    this.key = match[1];
    this.at = KEY.lastIndex;
    return this.at === this.text.length ? "partial" : undefined;
  }

  #envelopeValue(): Found | undefined {
    const { key } = this;
    this.key = undefined;
    if (key === "error" || key === "errors") return "error";
    if (key !== "entities") return this.#skipValue();
    const char = this.text[this.at];
    return char === "{" || char === "["
      ? this.#passInto(char === "{" ? "map" : "array")
      : "garbage";
  }

  #skipValue(): Found | undefined {
    const end = '{["'.includes(this.text[this.at])
      ? this.endOf(this.at)
      : matchEnd(BARE_VALUE, this.text, this.at);
    if (end < 0) return "partial";
    this.at = end;
  }
}
