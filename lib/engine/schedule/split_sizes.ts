import { cellSize } from "../tasks/calls.ts";

/** In pieces: a split's decoded bytes, and its output. That is its head and rows, which wait in memory. */
const DECODED_PIECES = 64;
const OUTPUT_PIECES = 1.5;

/** How much an earlier split counts beside the latest. */
const MEMORY = 0.75;

export interface SplitFigures {
  stored: number;
  decoded: number;
  output: number;
}

/** Chooses each split's stored size. They start small, so that the first rows come at once. */
export class SplitSizes {
  #size: number;
  #seen: SplitFigures = { stored: 0, decoded: 0, output: 0 };

  constructor(private pieceSize: number) {
    this.#size = cellSize(pieceSize);
  }

  learn(split: SplitFigures): void {
    const seen = this.#seen;
    for (const key of ["stored", "decoded", "output"] as const) {
      seen[key] = seen[key] * MEMORY + split[key];
    }
    const share = Math.min(DECODED_PIECES / seen.decoded, OUTPUT_PIECES / seen.output);
    this.#size = Math.min(
      Math.max(split.stored * 2, this.#size),
      seen.stored * share * this.pieceSize,
    );
  }

  /** They shrink again as each worker's part of the file runs out, so that all end together. */
  next(leftForEachWorker: number): number {
    return Math.min(this.#size, leftForEachWorker / 3);
  }
}
