import { matchEnd } from "../../platform/pattern.ts";
import { DamageError } from "../../errors.ts";
import type { Cut, Cutter, Piece } from "../../input/cutter.ts";
import { describeContent } from "../../input/describe.ts";
import { latin1 } from "../../platform/bytes.ts";
import { type Frame, Framer, isBoundary, isEntityHead, START } from "./framer.ts";

const NEWLINE = 0x0a, OPEN_BRACE = 0x7b;

/** Nearly always holds the start of a line, if entities have lines of their own. */
const TAIL_BYTES = 128 << 10;

/** More than it takes to tell a boundary, on either side of its newline. */
const BOUNDARY_REACH = 64;

/** Enough of what follows an entity to tell whether it closes early. */
const NEXT_TOKEN = /[ \t\r\n,]*[{"\]}]/y;
const LINE_END = /,?\r?\n/y;

/** What may stand between two entities that have no lines of their own. */
const SEAM = /\}(?=\s*,\s*\{\s*"(?:type|id|pageid|aliases)")/g;

/** Cuts after entities: by a look at the tail of a list, or else by all of its brackets. */
export class EntityCutter implements Cutter<Frame> {
  constructor(public context: Frame = START) {}

  /** Looks at the tail of a list alone. */
  guess(bytes: Uint8Array): Cut | undefined {
    if (this.context.place !== "list") return undefined;
    const tail = Math.max(bytes.length - TAIL_BYTES, 0);
    return lastBoundary(bytes, tail) ?? (tail > 0 ? seamAfter(bytes, tail) : undefined);
  }

  cut(bytes: Uint8Array): Cut | undefined {
    const inTail = this.guess(bytes);
    if (inTail) return inTail;
    const framer = new Framer(bytes, latin1(bytes), this.context);
    let found = framer.next();
    if (found === "garbage" && framer.place === "start") throw notJson(framer.text);
    const mayHaveLines = framer.place === "list" && framer.text.includes("\n{");
    let cut = mayHaveLines ? lastBoundary(bytes, framer.at) : undefined;
    if (cut) {
      this.context = framer.frame;
      return cut;
    }
    for (; found === "entity"; found = framer.next()) {
      const { at, text } = framer;
      const end = framer.at = framer.endOf(at);
      if (end < 0 || framer.closesEarly(end)) break;
      const endsLine = isEntityHead(text, at) && matchEnd(LINE_END, text, end) >= 0;
      if (!endsLine && matchEnd(NEXT_TOKEN, text, end) < 0) break;
      cut = { end };
      this.context = framer.frame;
    }
    return cut;
  }
}

/**
 * A seam in the first half of the tail, after which entities with claims run to the tail's end. No
 * list within an entity is like that. If one were, the reader would report that entity as unclosed.
 */
function seamAfter(bytes: Uint8Array, tail: number): Cut | undefined {
  const text = latin1(bytes, tail);
  const framer = new Framer(bytes.subarray(tail), text, { place: "list", isArray: false });
  for (let seam; (seam = matchEnd(SEAM, text, framer.at)) >= 0 && seam < TAIL_BYTES / 2;) {
    framer.at = seam;
    for (let whole = 0; framer.next() === "entity" && framer.place === "list"; whole++) {
      const start = framer.at, end = framer.endOf(start);
      if (end < 0) return whole > 0 ? { end: tail + seam } : undefined;
      framer.at = end;
      if (!text.slice(start, end).includes('"claims"')) break;
    }
  }
}

/** Small strings are quick to make, and the less that outlives a collection, the less heaps grow. */
const WINDOW_BYTES = 16 << 10;
const SEARCH_BYTES = 8 << 10;

/** Cuts a piece further, at those lines that can be found without reading it. */
export function* windowsOf(piece: Piece<Frame>): Generator<Piece<Frame>> {
  const { bytes, offset, context } = piece;
  let start = 0;
  for (let at = WINDOW_BYTES; context.place === "list" && at < bytes.length;) {
    const found = latin1(bytes, at, at + SEARCH_BYTES).indexOf("\n");
    if (found < 0 || !isBoundaryAt(bytes, at + found)) at += SEARCH_BYTES;
    else {
      const end = at + found + 1;
      yield { ...piece, bytes: bytes.subarray(start, end), offset: offset + start, last: false };
      at = (start = end) + WINDOW_BYTES;
    }
  }
  yield { ...piece, bytes: bytes.subarray(start), offset: offset + start };
}

function isBoundaryAt(bytes: Uint8Array, newline: number): boolean {
  const from = Math.max(newline - BOUNDARY_REACH, 0);
  return bytes[newline + 1] === OPEN_BRACE &&
    isBoundary(latin1(bytes, from, newline + BOUNDARY_REACH), newline - from);
}

function lastBoundary(bytes: Uint8Array, after: number): Cut | undefined {
  const searched = bytes.subarray(after);
  for (let at = searched.length; at > 0 && (at = searched.lastIndexOf(NEWLINE, at - 1)) > 0;) {
    if (isBoundaryAt(bytes, after + at)) return { end: after + at + 1 };
  }
}

/** The refusal of an input that starts with `text`. */
export function notJson(text: string): DamageError {
  const description = describeContent(text);
  const why = description ? `it seems to be ${description}` : "it starts with neither [ nor {";
  return new DamageError(`this is not Wikibase JSON: ${why}`);
}
