// Searches the bytes of XML by the trick of lib/platform/words.ts. V8 searches a string faster, but
// strings of all the bytes would be nearly half of a job's garbage.

const LESS = 0x3c;

/** Tags come in runs. After this many bytes without one, text is expected. */
const RUN_BYTES = 128;

/** The first position from `at` on that holds `<`, or else `end`. */
export function indexOfTag(view: DataView, at: number, end: number): number {
  for (const last = end - 16 | 0; at <= last; at = at + 16 | 0) {
    const a = view.getInt32(at, true), b = view.getInt32(at + 4 | 0, true);
    const c = view.getInt32(at + 8 | 0, true), d = view.getInt32(at + 12 | 0, true);
    const flags = (a ^ 0x3c3c3c3c) - 0x01010101 & ~a | (b ^ 0x3c3c3c3c) - 0x01010101 & ~b |
      (c ^ 0x3c3c3c3c) - 0x01010101 & ~c | (d ^ 0x3c3c3c3c) - 0x01010101 & ~d;
    if (flags & 0x80808080) break;
  }
  while (at < end && view.getUint8(at) !== LESS) at = at + 1 | 0;
  return at;
}

/** Passes the words before `end` in which no `<` has the byte `last` at `gap` bytes after it. */
function skipOtherTags(view: DataView, at: number, end: number, last: number, gap: number): number {
  const pattern = Math.imul(last, 0x01010101);
  for (const limit = end - 4 | 0; at <= limit; at = at + 4 | 0) {
    const pair = view.getInt32(at, true) ^ 0x3c3c3c3c | view.getInt32(at + gap | 0, true) ^ pattern;
    if (pair - 0x01010101 & ~pair & 0x80808080) break;
  }
  return at;
}

/** Bytes, with the methods by which their Latin-1 string would be searched for the start of a tag. */
export class ByteText {
  readonly length: number;
  /** The start and end of each long stretch without `<`, which no search need read again. */
  readonly texts: number[];
  #view: DataView;

  /** `earlier` was made of the start of the same bytes, and is not used again. */
  constructor(private bytes: Uint8Array, earlier?: ByteText) {
    this.texts = earlier?.texts ?? [];
    const length = this.length = bytes.length;
    const view = this.#view = new DataView(bytes.buffer, bytes.byteOffset, length);
    for (let at = earlier?.length ?? 0, tag; at < length; at = tag + RUN_BYTES) {
      tag = indexOfTag(view, at, length);
      if (tag - at >= RUN_BYTES) this.texts.push(at, tag);
    }
  }

  charCodeAt(at: number): number {
    return this.bytes[at] ?? NaN;
  }

  /** `wanted` starts with `<`. Finds only what starts before `end`. */
  indexOf(wanted: string, at = 0, end: number = this.length): number {
    const { bytes, texts } = this, gap = wanted.length - 1, last = wanted.charCodeAt(gap);
    end = Math.min(end, this.length - gap);
    for (let next = this.#firstTextAfter(at); at < end; next += 2) {
      for (const stop = next < texts.length ? Math.min(texts[next], end) : end; at < stop; at++) {
        if ((at = skipOtherTags(this.#view, at, stop, last, gap)) === stop) break;
        let same = 0;
        while (same <= gap && bytes[at + same] === wanted.charCodeAt(same)) same++;
        if (same > gap) return at;
      }
      at = next < texts.length ? texts[next + 1] : end;
    }
    return -1;
  }

  /** Searches forwards, in stretches that lie ever further back. */
  lastIndexOf(wanted: string, latest: number): number {
    let found = -1;
    for (let end = latest + 1, size = 1 << 6; found < 0 && end > 0; end -= size, size *= 2) {
      let at = Math.max(end - size, 0);
      while ((at = this.indexOf(wanted, at, end)) >= 0) found = at++;
    }
    return found;
  }

  /** The index in `texts` of the first that ends after `at`. */
  #firstTextAfter(at: number): number {
    let low = 0, high = this.texts.length >> 1;
    while (low < high) {
      const middle = low + high >> 1;
      if (this.texts[2 * middle + 1] > at) high = middle;
      else low = middle + 1;
    }
    return 2 * low;
  }
}
