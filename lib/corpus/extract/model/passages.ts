// Finds how much of a block is in each of a few other texts, whatever their spaces and
// punctuation, in time that does not grow with those texts.

import { codeAt } from "../../../platform/code_at.ts";
import { int32s } from "./scratch.ts";

const BITS = 18;
/** A longer text would fill the table. */
const MAX_LENGTH = 30_000;
/** Only so much of a block is looked at. */
const SAMPLE_LENGTH = 96;
/** Each letter moves the hash on by four bits, so it stands for the last eight. */
const RUN = 8;

const isLetter = (code: number): boolean =>
  code > 0xbf ? code < 0x2000 || code > 0x303f : (code | 0x20) > 0x60 && (code | 0x20) < 0x7b;
const slotOf = (hash: number): number => Math.imul(hash, 0x9e3779b1) >>> 32 - BITS;

export class Passages {
  /** Four bits for each run of letters, which say what texts have it. */
  readonly #runs = int32s(1 << BITS - 3);

  /** Takes at most four texts. */
  constructor(readonly texts: string[]) {
    const runs = this.#runs;
    for (const [n, text] of texts.entries()) {
      for (let at = 0, hash = 0, end = Math.min(text.length, MAX_LENGTH); at < end; at++) {
        const code = codeAt(text, at);
        if (!isLetter(code)) continue;
        const slot = slotOf(hash = (hash << 4) + code * 37 | 0);
        runs[slot >> 3] |= 1 << n << (slot & 7) * 4;
      }
    }
  }

  /**
   * Writes, for each passage, the share of a text's first runs that it has, or -1 if it is empty.
   */
  writeShares(text: string, row: Float32Array, from: number): void {
    const runs = this.#runs, { texts } = this;
    // Each byte of `counts` is that of one passage.
    let letters = 0, counts = 0;
    for (let at = 0, hash = 0, end = Math.min(text.length, SAMPLE_LENGTH); at < end; at++) {
      const code = codeAt(text, at);
      if (!isLetter(code)) continue;
      const slot = slotOf(hash = (hash << 4) + code * 37 | 0);
      if (++letters >= RUN) {
        counts += (runs[slot >> 3] >> (slot & 7) * 4 & 15) * 0x204081 & 0x01010101;
      }
    }
    for (let n = 0; n < texts.length; n++) {
      row[from + n] = texts[n] ? (counts >> n * 8 & 255) / Math.max(letters - RUN + 1, RUN) : -1;
    }
  }
}
