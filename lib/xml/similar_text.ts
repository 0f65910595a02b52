// Most revisions of a page differ from the one before in one place. Comparing their bytes takes a
// sixth of the time that decoding does, so only that place is decoded again.

import { ByteWriter } from "../platform/byte_writer.ts";
import { type XmlBytes, XmlText } from "./text.ts";

/** A stretch of a text that decodes alone, since no character or entity goes past a space or a line's end. */
interface Segment<Part> {
  byteLength: number;
  part: Part;
}

const SEGMENT_BYTES = 4096;
/** MediaWiki allows no larger text, and remembering one would take much memory. */
const MAX_BYTES = 4 << 20;
const SPACE = 0x20, LINE_FEED = 0x0a;

/** Decodes texts of which each is likely to be much like the one before. */
export class SimilarText {
  #segments = new SegmentReader((text) => text.toString());

  /** Gives just what `text.toString()` would. */
  decode(text: XmlText): string {
    return this.#segments.read(text)?.join("") ?? text.toString();
  }
}

/** Measures such texts. */
export class SimilarSize {
  #segments = new SegmentReader((text) => text.utf8().length);

  /** Gives just what `text.utf8().length` would. */
  measure(text: XmlText): number {
    return this.#segments.read(text)?.reduce((sum, size) => sum + size) ?? text.utf8().length;
  }
}

/** Reads texts in segments, and gives the same `Part` for one that the text before had too. */
export class SegmentReader<Part> {
  /** A copy of the latest text's bytes, whose piece may be freed at any time. */
  #latest = new ByteWriter();
  #segments: Segment<Part>[] = [];

  constructor(private readPart: (text: XmlText) => Part) {}

  /** Gives nothing for a text that is better read whole. */
  read({ source, start, end }: XmlText): Part[] | undefined {
    const latest = this.#latest, old = this.#segments;
    if (end - start < 2 * SEGMENT_BYTES || end - start > MAX_BYTES) return undefined;
    const most = Math.min(end - start, latest.length);
    let first = 0, last = old.length, from = start, to = end;
    const head = sameFromStart(source.view, start, latest.view, 0, most);
    // The last segment need not end at a space, so it cannot be followed by others.
    while (first < last - 1 && from + old[first].byteLength <= start + head) {
      from += old[first++].byteLength;
    }
    const tail = sameFromEnd(source.view, end, latest.view, latest.length, most - (from - start));
    // The space before a segment must be the same too.
    while (last > Math.max(first, 1) && to - old[last - 1].byteLength > end - tail) {
      to -= old[--last].byteLength;
    }
    latest.length = from - start;
    latest.append(source.bytes.subarray(from, end));
    this.#segments = old.slice(0, first).concat(this.#divide(source, from, to), old.slice(last));
    return this.#segments.map(({ part }) => part);
  }

  #divide(source: XmlBytes, start: number, to: number): Segment<Part>[] {
    const { bytes } = source, segments: Segment<Part>[] = [];
    for (let end; start < to; start = end) {
      end = start + 2 * SEGMENT_BYTES > to ? to : start + SEGMENT_BYTES;
      while (end < to && bytes[end - 1] !== SPACE && bytes[end - 1] !== LINE_FEED) end++;
      segments.push({
        byteLength: end - start,
        part: this.readPart(new XmlText(source, start, end)),
      });
    }
    return segments;
  }
}

function areSame16(a: DataView, at: number, b: DataView, bt: number): boolean {
  return (a.getInt32(at, true) ^ b.getInt32(bt, true) |
    a.getInt32(at + 4 | 0, true) ^ b.getInt32(bt + 4 | 0, true) |
    a.getInt32(at + 8 | 0, true) ^ b.getInt32(bt + 8 | 0, true) |
    a.getInt32(at + 12 | 0, true) ^ b.getInt32(bt + 12 | 0, true)) === 0;
}

/** How many bytes are the same from two places on, rounded down to 16. */
function sameFromStart(a: DataView, at: number, b: DataView, bt: number, most: number): number {
  let count = 0;
  while (count + 16 <= most && areSame16(a, at + count | 0, b, bt + count | 0)) count += 16;
  return count;
}

/** The same for the bytes before two places. */
function sameFromEnd(a: DataView, at: number, b: DataView, bt: number, most: number): number {
  let count = 16;
  while (count <= most && areSame16(a, at - count | 0, b, bt - count | 0)) count += 16;
  return count - 16;
}
