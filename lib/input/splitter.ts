import { DamageError } from "../errors.ts";
import { allocate, release } from "../platform/bytes.ts";
import type { Cut, Cutter, Piece } from "./cutter.ts";

/** The most that may lie between two places where an input can be cut. */
export const MAX_RECORD_BYTES = 256 << 20;

export const DEFAULT_PIECE_SIZE = 2 << 20;

/** Pieces start this small and double, so that the first rows come at once. */
const FIRST_PIECE_SIZE = 1 << 18;

/** A piece, and what is known of the input right after it. */
export interface CutPiece<Context> {
  piece: Piece<Context>;
  /** Whether the piece ends inside an oversized record. */
  continues: boolean;
  next: { offset: number; context: Context };
}

export interface SplitOptions {
  input: string;
  /** Where in the decompressed input the first chunk starts. */
  offset?: number;
  pieceSize?: number;
}

/** Gathers chunks of any size into pieces that end where a cutter says. */
export class Splitter<Context> {
  #cutter: Cutter<Context>;
  #input: string;
  #offset: number;
  #pieceSize: number;
  #buffer: Uint8Array = new Uint8Array();
  #length = 0;
  /** The length at which the cutter is next asked. The buffer may be shorter at first. */
  #cutAt: number;

  constructor(cutter: Cutter<Context>, options: SplitOptions) {
    const { input, offset = 0, pieceSize = DEFAULT_PIECE_SIZE } = options;
    this.#cutter = cutter;
    this.#input = input;
    this.#offset = offset;
    this.#pieceSize = pieceSize;
    this.#cutAt = Math.min(FIRST_PIECE_SIZE, pieceSize);
  }

  /** Copies a chunk in, and gives the pieces that it completes. */
  *push(chunk: Uint8Array): Generator<CutPiece<Context>> {
    for (let at = 0; at < chunk.length;) {
      const count = Math.min(chunk.length - at, this.#cutAt - this.#length);
      if (this.#length + count > this.#buffer.length) {
        // Many inputs are a single small chunk.
        this.#enlarge(this.#buffer.length === 0 ? count : this.#cutAt);
      }
      this.#buffer.set(chunk.subarray(at, at += count), this.#length);
      this.#length += count;
      if (this.#length < this.#cutAt) return;
      const piece = this.cutNow();
      if (piece) yield piece;
      else this.#waitForMore();
    }
  }

  /** Copies a chunk in, and leaves it to `cutNow`. */
  append(chunk: Uint8Array): void {
    if (this.#length + chunk.length > this.#buffer.length) {
      this.#enlarge(this.#length + chunk.length);
    }
    this.#buffer.set(chunk, this.#length);
    this.#length += chunk.length;
  }

  /** Gives the whole records that are waiting, however few. */
  cutNow(): CutPiece<Context> | undefined {
    const { context } = this.#cutter;
    let cut;
    try {
      cut = this.#cutter.cut(this.#buffer.subarray(0, this.#length));
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      const offset = error.details.offset === undefined
        ? undefined
        : this.#offset + error.details.offset;
      throw new DamageError(error.problem, { ...error.details, input: this.#input, offset });
    }
    if (!cut) return undefined;
    const rest = this.#buffer.subarray(cut.end, this.#length);
    const wanted = Math.min(this.#cutAt * 2, this.#pieceSize);
    const piece = this.#piece(cut, context, false);
    this.#cutAt = rest.length + Math.max(wanted - rest.length, wanted >> 1, 1);
    this.#moveTo(this.#cutAt, rest);
    return piece;
  }

  /** Gives all that is left as the last piece. */
  end(): CutPiece<Context> {
    return this.#piece({ end: this.#length }, this.#cutter.context, true);
  }

  #piece(cut: Cut, context: Context, last: boolean): CutPiece<Context> {
    const { end, continues = false, hints } = cut, bytes = this.#buffer.subarray(0, end);
    const piece = { bytes, input: this.#input, offset: this.#offset, context, last, hints };
    this.#offset += end;
    return { piece, continues, next: { offset: this.#offset, context: this.#cutter.context } };
  }

  /** Doubling keeps the cutter's repeated searches linear in the size of a record. */
  #waitForMore(): void {
    if (this.#length >= MAX_RECORD_BYTES) {
      throw new DamageError(
        `a record is larger than the limit of ${MAX_RECORD_BYTES >> 20} MiB; is the file damaged?`,
        { input: this.#input, offset: this.#offset },
      );
    }
    this.#cutAt = Math.min(this.#length * 2, MAX_RECORD_BYTES);
  }

  #enlarge(size: number): void {
    const outgrown = this.#buffer.subarray(0, this.#length);
    this.#moveTo(size, outgrown);
    release(outgrown);
  }

  #moveTo(size: number, content: Uint8Array): void {
    this.#buffer = allocate(size);
    this.#buffer.set(content);
    this.#length = content.length;
  }
}
