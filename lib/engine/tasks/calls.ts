// What the calling thread and a worker say to each other about a job's work.

import type { BlockFacts } from "../../codecs/bzip2_range.ts";
import type { InputPlace } from "../../input/cut_input.ts";
import type { Input } from "../../input/input.ts";
import type { Header, RowLayout } from "../../output/row_encoder.ts";
import type { Batch, Position } from "../batch.ts";
import type { Bundle } from "./bundle.ts";
import type { TaskItem } from "./task_pieces.ts";

/** What every call is told. */
export interface CallSettings {
  layout: RowLayout;
  skipsDamage: boolean;
  pieceSize: number;
  checkpointSeconds?: number;
  /** How many may run on this machine. */
  workers: number;
}

/** A local file, as a worker needs it to open it. */
export type LocalFile = Required<Pick<Input, "path" | "name" | "version">>;

export const localFile = ({ path, name, version }: Input): LocalFile =>
  ({ path, name, version }) as LocalFile;

/** Whole files, which the worker reads itself. */
export interface FilesCall extends CallSettings {
  files: LocalFile[];
  /** The position of the first. */
  from: Position;
  /** The pool's size, once other workers have nothing to do. The worker then hands its pieces over. */
  helpers?: number;
}

/**
 * A range of a plain or bzip2 file's stored bytes. Its rows are those of the records from the first
 * place to cut in that range, up to the first such place after it.
 */
export interface Split {
  file: LocalFile;
  /** The file's index among the inputs. */
  input: number;
  isBzip2: boolean;
  start: number;
  end: number;
  /** `known`: it starts at `from`, or else with the file. `guessed`: it must find a place to start.
   * `head`: it must find that place, and another machine goes on from there. */
  kind: "known" | "guessed" | "head";
  from?: InputPlace;
  /** The context of the file's first cut, if that is known yet. */
  sample?: { context: unknown };
}

/** Some of a split's bytes before its start. They go to the earlier split whose last record they end. */
export interface Head {
  /** Those of bzip2 are sent. A plain file is quicker to read again, so this is then empty. */
  bytes: Uint8Array;
  blocks: BlockFacts[];
  /** Where they lie in a plain file. */
  range?: { start: number; end: number };
  /** If they end with the window in which the start was guessed: that window's length. */
  window?: number;
}

/** What a running call asks. */
export type Question = "job" | "piece" | "sample" | "head" | Batch | Head | TaskItem | Bundle;

/** The answer to a batch or to a piece that is handed over. It comes when there is room for more. */
export interface Receipt {
  columns?: Header;
  helpers?: number;
  /** The piece's task has failed, or wants no more of its file. */
  isUnwanted?: boolean;
}

/** Splits start and end at multiples of this, so that a guess does not depend on their sizes. */
export const cellSize = (pieceSize: number): number =>
  1 << Math.min(31 - Math.clz32(pieceSize), 18);

/** The stored byte of a plain or bzip2 file from which a place is reached. */
export const storedOffset = (place?: InputPlace): number =>
  place?.seek?.bzip2?.byte ?? place?.offset ?? 0;
