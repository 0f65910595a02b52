// Runs a pipeline from its inputs to its rows, in order.

import { rmSync } from "node:fs";
import type { Input } from "../input/input.ts";
import type { RowLayout, Rows } from "../output/row_encoder.ts";
import { Pool } from "../threads/pool.ts";
import { type Batch, type BytesRead, emptyBatch, type Position } from "./batch.ts";
import type { Checkpoint } from "./checkpoint.ts";
import { addCount } from "./counts.ts";
import { runBatches } from "./schedule/lanes.ts";
import { Merger } from "./merger.ts";
import { type Progress, workersOf, type WriteOptions } from "./options.ts";
import type { Pipeline, Stage } from "./pipeline.ts";
import { SeenIds } from "./seen_ids.ts";
import type { Work } from "./work.ts";

export interface EngineOptions extends WriteOptions {
  /** How often the caller saves a checkpoint. Workers tell of their place at least as often. */
  checkpointSeconds?: number;
  /** Given its columns in place, once the first row has settled them. */
  layout: RowLayout;
  output?: string;
  /** Workers that the caller uses too. They are stopped when the job ends. */
  pool?: Pool;
  /** Where state is kept from run to run. By default it is in a temporary folder. */
  stateFolder?: string;
  saved?: Checkpoint;
  /** Runs the first pass of a name from its last checkpoint, and saves later ones. */
  passes?(name: string, run: (saved?: Checkpoint) => AsyncIterable<Chunk>): AsyncIterable<Chunk>;
  /** What makes the batches, if not this machine's workers. */
  runBatches?(work: Work, from: Position): AsyncIterable<Batch>;
}

/** The output's next rows. They, and the checkpoint, hold until the next are asked for. */
export interface Chunk {
  rows: Rows;
  /** Present where a later run could go on from here. */
  checkpoint?(): Promise<Checkpoint>;
}

export async function* runPipeline(
  pipeline: Pipeline,
  inputs: readonly Input[],
  options: EngineOptions,
): AsyncGenerator<Chunk> {
  using cleanUp = new DisposableStack();
  let { stateFolder } = options;
  const folder = () =>
    stateFolder ??= cleanUp.adopt(Deno.makeTempDirSync({ prefix: "sluice-" }), (path) => {
      // On Windows, a worker that has just been stopped may still hold a file.
      rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    });
  const failure = new AbortController();
  const signal = AbortSignal.any([failure.signal, ...options.signal ? [options.signal] : []]);
  const { chunkSize, checkpointSeconds, onError, onProgress, passes } = options;
  const pool = options.pool ?? cleanUp.use(new Pool(pipeline.worker, workersOf(options)));
  const prepared = await pipeline.prepare?.({
    inputs,
    folder,
    signal,
    onQueue: options.runBatches !== undefined,
    fail: (error) => failure.abort(error),
    async run({ command, spec, openStage, name }, inputs, signal) {
      const pass = { ...pipeline, command, spec, openStage, loadTables: undefined };
      const layout = { format: "jsonl" };
      using ownPool = new Pool(pipeline.worker, pool.size);
      // A worker opens one job, so the last pass needs another, which can load meanwhile.
      for (const each of [ownPool, pool]) each.warm(1);
      const options = {
        chunkSize,
        checkpointSeconds,
        onError,
        onProgress,
        signal,
        layout,
        pool: ownPool,
      };
      const run = (saved?: Checkpoint) => runPass(pass, inputs, { ...options, saved }, folder);
      for await (const _ of name && passes ? passes(name, run) : run());
    },
  }) ?? {};
  try {
    const ready = { ...pipeline, spec: prepared.spec ?? pipeline.spec };
    yield* runPass(ready, prepared.inputs ?? inputs, { ...options, signal, pool }, folder);
  } finally {
    await prepared.close?.();
  }
}

async function* runPass(
  pipeline: Pipeline,
  inputs: readonly Input[],
  options: EngineOptions & { pool: Pool },
  folder: () => string,
): AsyncGenerator<Chunk> {
  const { saved, signal, layout, output, force } = options;
  const { columns: _, ...tally } = saved?.merger ?? { rows: 0, skipped: 0, counts: {} };
  const from = saved?.position ?? { input: 0 };
  const meter = meterInputs(inputs, from);
  const report = () => options.onProgress?.({ ...tally, ...meter.read() });
  const warn = (message: string) => options.onWarning?.(message);

  const stage = await pipeline.openStage?.({
    folder,
    count: (key, amount) => addCount(tally.counts, key, amount),
    warn,
    room: () => (options.limit ?? Infinity) - tally.rows,
    saved: saved?.stage,
    output,
    fileOptions: { inputs, modules: pipeline.modules, force },
  }) as Stage<unknown> | undefined;
  await using _stage = { [Symbol.asyncDispose]: async () => await stage?.close?.() };

  const skipsDamage = options.onError === "skip";
  const skipsFiles = skipsDamage && pipeline.format.skipsFiles;
  const seenIds = new SeenIds(options.passes && options.stateFolder, saved?.seenIds);
  const merger = new Merger({
    ...options,
    schema: pipeline.schema,
    tally,
    stage,
    skipsFiles,
    seenIds,
  });
  const work: Work = {
    pipeline: {
      ...pipeline,
      loadTables: (start) => pipeline.loadTables?.({ ...start, warn }, pipeline.spec),
    },
    inputs,
    pool: options.pool,
    layout,
    skipsDamage,
    pieceSize: options.chunkSize,
    checkpointSeconds: options.checkpointSeconds,
    folder,
    onRead(read) {
      meter.add(read);
      report();
    },
    signal,
  };
  const checkpointAt = (position: Position) => async () => {
    const merger = structuredClone({ ...tally, columns: layout.columns });
    return { position, merger, seenIds: seenIds.save(), stage: await stage?.save?.() };
  };

  let checkpoint: Chunk["checkpoint"];
  try {
    for await (const batch of merger.isFull ? [] : (options.runBatches ?? runBatches)(work, from)) {
      signal?.throwIfAborted();
      const { rows, failure, isAbandoned } = merger.add(batch);
      const goesOn = !failure && !isAbandoned && !merger.isFull;
      checkpoint = goesOn && batch.next ? checkpointAt(batch.next) : undefined;
      report();
      yield { rows, checkpoint };
      if (failure) throw failure;
      if (merger.isFull) break;
    }
  } catch (error) {
    // An interrupted job saves how far it has got.
    if (checkpoint) yield { rows: emptyBatch(), checkpoint };
    throw error;
  }
  const { rows, failure } = await merger.finish();
  report();
  yield { rows };
  if (failure) throw failure;
}

/** Adds up what has been read of the inputs. */
export function meterInputs(inputs: readonly Input[], from: Position) {
  const sizeOf = (some: readonly Input[]) => some.reduce((sum, { size = NaN }) => sum + size, 0);
  const total = sizeOf(inputs);
  const progress: Omit<Progress, "rows" | "skipped" | "counts"> = {
    readBytes: sizeOf(inputs.slice(0, from.input)) || 0,
    totalBytes: Number.isNaN(total) ? undefined : total,
    decodedBytes: 0,
  };
  function add({ stored, decoded }: BytesRead): void {
    progress.readBytes = Math.min(progress.readBytes + stored, progress.totalBytes ?? Infinity);
    progress.decodedBytes += decoded;
  }
  return { add, read: () => progress };
}
