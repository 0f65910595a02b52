// What a command plugs into the engine:
//
//   input → decompress → Cutter → [workers: Job] → in order → Stage → output
//
// The cutter and the stage run on the calling thread and see everything in order. The job runs on
// every worker, and sees one task at a time.

import type { DamageError } from "../errors.ts";
import type { Format, Piece } from "../input/cutter.ts";
import type { Input } from "../input/input.ts";
import type { OutputFileOptions } from "../output/output_file.ts";
import type { RowEncoder, RowSchema } from "../output/row_encoder.ts";
import type { HeapLimit } from "../platform/heap_trimmer.ts";
import type { WorkerName } from "../threads/worker_urls.ts";
import type { CountLabels } from "./counts.ts";

/** Whole records for one worker: usually one piece, and more when a record or job spans them. */
export interface Task<Context> {
  readonly first: Piece<Context>;
  /** Whether `next` has a piece to give, which may take any time to arrive. */
  readonly hasMore?: boolean;
  /**
   * Gives the next piece, or undefined after the task's last one. Only a job on `wholeFiles` may
   * end without asking for them all.
   */
  next(): Promise<Piece<Context> | undefined>;
}

/** Where a job puts its results. They reach the output in the order of these calls. */
export interface TaskOutput<Note = never> {
  /** Without declared columns, this may be another encoder after a flush. */
  readonly rows: RowEncoder;
  /** Whether to `await flush()` before the next record, which keeps memory flat. */
  readonly full: boolean;
  /** Whether it is so long since the last flush that a slow job should, for progress and `--limit`. */
  readonly overdue: boolean;
  flush(): Promise<void>;
  /**
   * Present with a sample or a split. A job calls it before it decodes each record, with what
   * identifies that from dump to dump, and leaves the record out if it gives false.
   */
  readonly takes?: (identity: unknown) => boolean;
  /** Adds to a figure of the summary, by a key of the command's `counts`. */
  count(key: string, amount?: number): void;
  /** Sends plain data to the pipeline's stage, about the rows added since the previous note or
   * flush. Rows that no note is about go straight to the output. */
  note(note: Note): void;
  /** Gives a record's id. Those that came earlier in the job are counted as `repeatedIds`. */
  identify(id: number): void;
  /** Reports a damaged record. Returns under `--on-error skip`, and otherwise throws `damage`. */
  skip(damage: DamageError): void;
}

export interface Job<Context, Note = never> {
  /** Turns a task into rows. Whatever it throws ends the run, after the rows that it has added. */
  (task: Task<Context>, output: TaskOutput<Note>): void | Promise<void>;
  /** Whether each input must be a single task, because the job keeps state across a file. */
  wholeFiles?: boolean;
  /** How far the heap of each of two workers may grow before its garbage is collected. */
  heap?: HeapLimit;
}

/** What a worker needs to open a job. */
export interface JobStart {
  command: string;
  spec: object;
  tables?: unknown;
}

/** The part of a job that must see all results in order: removing duplicates, or adding up. */
export interface Stage<Note> {
  /**
   * Decides on the rows that a note is about: all (true), none (false), or each by its index.
   * `rows()` gives their serialised bytes, for a stage that stores rows itself.
   */
  accept(note: Note, rows: () => Uint8Array): boolean | readonly boolean[];
  /** Runs after the last note of a complete run, and gives rows to end the output with. */
  finish?(): Iterable<unknown> | Promise<Iterable<unknown>>;
  /** Notes the stage's state, and gives or resolves to the JSON that `saved` will be on resuming,
   * once that state is safely on disk. */
  save?(): unknown;
  /** Runs last, however the run ends. */
  close?(): void | Promise<void>;
}

/** What a stage starts from. */
export interface StageStart {
  count(key: string, amount?: number): void;
  warn(message: string): void;
  /** How many more rows the job's limit allows. */
  room(): number;
  /** The name of the job's output, if it has one. */
  output?: string;
  /** For any other file that the stage writes. */
  fileOptions: OutputFileOptions;
  /** Makes and names a folder for the stage's files. It lasts until the job is complete. */
  folder(): string;
  /** What `save` returned at the checkpoint that this run resumes from. */
  saved?: unknown;
}

/** What a pipeline can use to get ready for its run. */
export interface PrepareStart extends Pick<StageStart, "folder"> {
  inputs: readonly Input[];
  signal?: AbortSignal;
  /** Whether other machines will run the job. They see `folder()`, and get the spec as JSON. */
  onQueue: boolean;
  /** Makes another pass on workers of its own, for what its stage gathers. Rows are dropped. */
  run(pass: Pass, inputs: readonly Input[], signal?: AbortSignal): Promise<void>;
  /** Ends the run with an error, from work that goes on beside it. */
  fail(error: unknown): void;
}

/** Another command of the same tool. */
export interface Pass extends Pick<Pipeline, "command" | "spec" | "openStage"> {
  /** A pass with a name has a part in the job's checkpoints, and resumes. Its stage must `save`. */
  name?: string;
}

/** What a run uses in place of what it was given. Neither is part of a checkpoint's identity. */
export interface Prepared {
  inputs?: readonly Input[];
  spec?: object;
  /** Runs once the workers have been stopped, however the run ends. */
  close?(): Promise<void>;
}

/** A command with its options, ready for the engine. */
export interface Pipeline {
  /** The tool's name, which is also that of its queue. */
  tool: string;
  /** The entry point in workers/ that turns `command` and `spec` into a `Job`. */
  worker: WorkerName;
  command: string;
  /** The version of the command's rows. */
  version: number;
  /** All options that shape the rows, as JSON. A checkpoint holds for one spec. */
  spec: object;
  format: Format;
  schema: RowSchema;
  counts: CountLabels;
  /** The user's modules that the job runs. A checkpoint holds while they are unchanged. */
  modules?: readonly string[];
  /** Whether the job stores the rows itself, in the folder that the output names. */
  storesRows?: boolean;
  /** Runs first, also on resuming, when the folder still holds what an earlier run left there. */
  prepare?(start: PrepareStart): Promise<Prepared> | undefined;
  /** Runs once on each machine, and gives what all of its workers read. */
  loadTables?(start: TablesStart, preparedSpec?: object): unknown;
  openStage?(start: StageStart): Stage<never> | Promise<Stage<never>>;
}

export type TablesStart =
  & Pick<PrepareStart, "inputs" | "signal">
  & Partial<Pick<StageStart, "warn">>;
