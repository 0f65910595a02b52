// How a format tells where its records end, so that an input can be divided without parsing it.

import type { Input } from "./input.ts";

/** A run of decompressed input that ends where a cutter said. */
export interface Piece<Context> {
  /** Never reused, so records may keep pointing into it. */
  bytes: Uint8Array;
  /** The path or URL of the input. */
  input: string;
  /** Where `bytes` starts in the decompressed input. */
  offset: number;
  /** The cutter's context at the start of `bytes`. */
  context: Context;
  /** Whether the input ends here. Every input has a last piece, which may be empty. */
  last: boolean;
  /** Those of the cut that ends it. */
  hints?: number[];
}

/** Where a piece ends. */
export interface Cut {
  end: number;
  /** The cut lies inside an oversized record, so the next piece goes to the same task. */
  continues?: boolean;
  /** What the cutter has seen of the piece, to save its parser time. */
  hints?: number[];
}

/** Finds the ends of records, in order, without parsing them. */
export interface Cutter<Context> {
  /**
   * What a parser must know to start at the latest cut. It is JSON, because checkpoints store it,
   * and `cut` replaces it and never changes it in place.
   */
  readonly context: Context;
  /**
   * Finds the last place to cut `bytes`, which start at the latest cut. Without one, it is asked
   * again with more bytes. What is left when the input ends becomes the last piece, unasked.
   * Throws a `DamageError`, with an offset into `bytes`, where the input cannot be cut any further.
   */
  cut(bytes: Uint8Array): Cut | undefined;
  /**
   * Like `cut`, which is the default, for a window that starts anywhere in a file. The cutter has
   * the context of the file's first cut. A wrong guess is found out, and costs only time.
   */
  guess?(bytes: Uint8Array): Cut | undefined;
}

/** A kind of input, as far as the engine must know it. */
export interface Format<Context = unknown> {
  /** Makes the cutter for an input, from the start or from the context of an earlier cut. */
  newCutter(input: string, context?: Context): Cutter<Context>;
  /** False for a file of a folder that is known to be no data, by its path without a codec's extension. */
  takesFile?(path: string): boolean;
  /** Whether `next` goes on with the record that ends `previous`. They then make a single task. */
  joins?(previous: string, next: string): boolean;
  /** Reorders the inputs that `joins` makes one task, where their names do not give their order. */
  arrange?(inputs: Input[], signal?: AbortSignal): Promise<Input[]>;
  /** Whether `--on-error skip` may give up the rest of a damaged or truncated file. */
  skipsFiles?: boolean;
}

/** Cuts after line feeds. */
export class LineCutter implements Cutter<null> {
  readonly context = null;

  cut(bytes: Uint8Array): Cut | undefined {
    const end = bytes.lastIndexOf(0x0a) + 1;
    return end > 0 ? { end } : undefined;
  }
}
