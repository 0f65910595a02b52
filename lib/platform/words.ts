// Bytes are searched four at a time, as little-endian words. Subtracting 1 from each sets a high bit
// that was clear only in a byte that was 0, and perhaps in later ones. Such bits are a word's flags.
//
// V8 looks an imported name up at every use, so a hot loop takes these into constants of its module.

/** Flags the first byte of `word` that equals the ASCII `byte`. */
export function flagEqual(word: number, byte: number): number {
  return ((word ^ Math.imul(byte, 0x01010101)) - 0x01010101 | 0) & ~word & 0x80808080;
}

/** Flags the first byte of `word` that is below the ASCII `byte`. */
export function flagBelow(word: number, byte: number): number {
  return (word - Math.imul(byte, 0x01010101) | 0) & ~word & 0x80808080;
}

/** The index of a word's first flagged byte. */
export const firstFlagged = (flags: number): number => 31 - Math.clz32(flags & -flags) >> 3;

/** A word's flags as its four lowest bits. */
export const flagBits = (flags: number): number => Math.imul(flags, 0x00204081) >>> 28;
