import { SluiceError } from "../../errors.ts";
import { BoundedQueue } from "../../threads/bounded_queue.ts";
import { type Batch, failedBatch, type FileId, fullnessOf, memoryOf } from "../batch.ts";
import type { Question, Receipt } from "../tasks/calls.ts";
import { isBatch } from "../tasks/task_pieces.ts";
import type { Run } from "../work.ts";
import type { ReadAhead } from "./read_ahead.ts";

const BATCHES_AHEAD = 4;

export interface CallParts {
  /** Answers the worker's messages, other than its batches. */
  answer?(question: Question): unknown;
  isLong?: boolean;
}

/** Calls a method of a worker with the run's settings, and gives its last batch. */
export function callWorker(
  { pool, job, layout, skipsDamage, pieceSize, checkpointSeconds }: Run,
  method: string,
  argument: object,
  { answer, isLong }: CallParts,
): Promise<Batch> {
  const onQuestion = (question: Question) => question === "job" ? job : answer?.(question);
  const settings = { layout, skipsDamage, pieceSize, checkpointSeconds, workers: pool.size };
  return pool.call<Batch>(method, { ...argument, ...settings }, { onQuestion, isLong }).catch(
    failedBatch,
  );
}

/** A call's batches, which wait here until their turn. The worker waits while there are many. */
export class RunningCall {
  isDone = false;
  /** Resolves when its batches are the next to be given. */
  readonly turn = Promise.withResolvers<void>();
  #batches = new BoundedQueue<Batch>(BATCHES_AHEAD, fullnessOf);

  constructor(private run: Run, private ahead: ReadAhead, private file?: FileId) {}

  /** `onBatch` sees each batch as it arrives. */
  async start(
    method: string,
    argument: object,
    { answer, onBatch }: CallParts & { onBatch?(batch: Batch): void },
  ): Promise<void> {
    const { run, ahead } = this;
    ahead.add("running", 1);
    const last = await callWorker(run, method, argument, {
      answer: async (question): Promise<Receipt | unknown> => {
        if (typeof question === "string" || !isBatch(question)) return answer?.(question);
        onBatch?.(question);
        ahead.staysClose ||= fullnessOf(question) === 1;
        if (!await this.#add(question)) throw new SluiceError("its rows are no longer wanted");
        return { columns: run.layout.columns };
      },
    });
    onBatch?.(last);
    this.finish(last);
    ahead.add("running", -1);
  }

  finish(last: Batch): void {
    this.isDone = true;
    this.#add(last);
    this.close();
  }

  /** Takes no more batches, which stops the worker at its next. */
  close(): void {
    this.#batches.end();
  }

  async *batches(): AsyncGenerator<Batch> {
    this.turn.resolve();
    for (let batch; (batch = await this.#batches.take());) {
      this.ahead.add("bytes", -memoryOf(batch));
      yield batch;
    }
  }

  #add(batch: Batch): Promise<boolean> {
    if (batch.read) this.run.onRead?.(batch.read);
    this.ahead.add("bytes", memoryOf(batch));
    return this.#batches.put({ ...batch, ...this.file, read: undefined });
  }
}

/** Gives the batches of the calls that `start` makes, in the order in which it adds them. */
export async function* inOrder(
  ahead: ReadAhead,
  start: (add: (call: RunningCall) => void) => Promise<void>,
): AsyncGenerator<Batch> {
  const calls = new BoundedQueue<RunningCall>();
  const starting = start((call) => ahead.isClosed ? call.close() : calls.put(call));
  starting.catch(() => {}).finally(() => calls.end());
  let call;
  try {
    while ((call = await calls.take())) yield* call.batches();
  } finally {
    ahead.close();
    calls.end();
    for (; call; call = await calls.take()) call.close();
    await starting;
  }
}
