// Zeroed arrays for one page's sums. A page needs some sixty, and if each had memory of its own,
// tens of megabytes would wait for the collector. They are made by `subarray`, since V8 takes long
// to compile each constructor that it inlines.

/** Memory that is given out in words of 8 bytes. */
class Region {
  readonly float64: Float64Array;
  readonly float32: Float32Array;
  readonly int32: Int32Array;
  used = 0;

  constructor(readonly words: number) {
    this.float64 = new Float64Array(words);
    this.float32 = new Float32Array(this.float64.buffer);
    this.int32 = new Int32Array(this.float64.buffer);
  }

  hasRoom(words: number): boolean {
    return this.used + words <= this.words;
  }
}

const NONE = new Region(0), SCRATCH = new Region(1 << 18);
let region = NONE, isReusable = false;

/** The arrays that are made during `work` are valid only until it returns. Others last. */
export function withScratch<Result>(work: () => Result): Result {
  isReusable = true;
  try {
    return work();
  } finally {
    SCRATCH.float64.fill(0, 0, SCRATCH.used);
    SCRATCH.used = 0;
    region = NONE;
    isReusable = false;
  }
}

/** Every page comes here for its first array, so a huge one takes no path that V8 has not seen. */
function regionFor(words: number): Region {
  return isReusable && SCRATCH.hasRoom(words) ? SCRATCH : new Region(words);
}

/** Takes room for an array in `region`, and gives its first word. */
function take(words: number): number {
  if (!region.hasRoom(words)) region = regionFor(words);
  return (region.used += words) - words;
}

export function int32s(length: number): Int32Array {
  const at = take(length + 1 >> 1) * 2;
  return region.int32.subarray(at, at + length);
}

export function float32s(length: number): Float32Array {
  const at = take(length + 1 >> 1) * 2;
  return region.float32.subarray(at, at + length);
}

export function float64s(length: number): Float64Array {
  const at = take(length);
  return region.float64.subarray(at, at + length);
}
