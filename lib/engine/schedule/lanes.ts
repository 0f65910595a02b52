// One large input usually keeps every worker busy, so inputs are read one after another. When one
// cannot (gzip, small files, a job with state, or its last splits), the next lane starts beside it.

import { isUrl } from "../../input/input.ts";
import { DEFAULT_PIECE_SIZE } from "../../input/splitter.ts";
import { withSharedLists } from "../../lists/shared_set.ts";
import { release } from "../../platform/bytes.ts";
import { forLater } from "../../platform/for_later.ts";
import { type Batch, failedBatch, gaveUpBatch, type Position } from "../batch.ts";
import type { Lane, Run, Work } from "../work.ts";
import { laneBatches, type LanePlan, planLanes } from "./routes.ts";
import { type FileRange, splitBatches } from "./split_lane.ts";
import { SpillBudget, Spool } from "./spool.ts";

/** For each worker: lanes of minor files that may run, and lanes that may wait for their turn. */
const MINOR_LANES_PER_WORKER = 2.5;
const LANES_PER_WORKER = 4;

/** Wikimedia allows three connections from an address. */
const MAX_URL_LANES = 2;

/** Starts a job on this machine's workers. Disposing of the run stops them. */
async function startRun(work: Work): Promise<Run & Disposable> {
  const { pool, inputs, pipeline: { command, spec, loadTables } } = work;
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, ...work.signal ? [work.signal] : []]);
  signal.throwIfAborted();
  signal.addEventListener("abort", () => pool.close());
  try {
    // Workers start one after another, so the number that pays grows as the root of the work.
    const megabytes = inputs.reduce((sum, input) => sum + (input.size ?? 0), 0) / 2 ** 20;
    pool.warm(1 + Math.floor(Math.sqrt(megabytes)));
    const tables = await loadTables?.({ inputs, signal });
    const job = { command, spec: withSharedLists(spec), tables };
    const open = () =>
      forLater(pool.call<boolean>("wantsWholeFiles", null, { onQuestion: () => job }));
    const [wholeFiles] = Array.from({ length: pool.started }, open);
    const { pieceSize = DEFAULT_PIECE_SIZE } = work;
    return { ...work, signal, job, pieceSize, wholeFiles, [Symbol.dispose]: () => stop.abort() };
  } catch (error) {
    stop.abort();
    throw error;
  }
}

/** Gives a job's batches in order from `from` on. A batch's bytes are freed when the next is asked for. */
export async function* runBatches(work: Work, from: Position): AsyncGenerator<Batch> {
  using run = await startRun(work);
  yield* scheduleLanes(run, planLanes(run, from), laneBatches);
}

/** Gives the batches of some splits of a file, for another machine to check and put in their place. */
export async function* rangeBatches(work: Work, range: FileRange): AsyncGenerator<Batch> {
  using run = await startRun(work);
  if (await run.wholeFiles) return yield gaveUpBatch();
  const plans = [{ from: { input: range.input }, end: range.input + 1, isMinor: false }].values();
  yield* scheduleLanes(run, plans, (run, lane) => splitBatches(run, lane, range));
}

/** Runs lanes side by side, and gives their batches in order. Its end is that of the run. */
export async function* scheduleLanes(
  run: Run & Disposable,
  plans: Iterator<LanePlan, void>,
  batchesOf: (run: Run, lane: Lane & LanePlan) => AsyncIterable<Batch>,
): AsyncGenerator<Batch> {
  const { pool, signal } = run, budget = new SpillBudget();
  const hasUrl = run.inputs.some(({ name }) => isUrl(name));
  const lanes: { spool: Spool; done: Promise<void> }[] = [];
  const running = new Set<{ leavesRoom: boolean }>();
  let next = plans.next().value;

  function startLanes(): void {
    while (next && !signal.aborted && hasRoomFor(next)) {
      const spool = new Spool(run.folder, budget), plan = next;
      next = plans.next().value;
      lanes.push({ spool, done: fill(spool, plan) });
    }
  }

  function hasRoomFor({ isMinor }: LanePlan): boolean {
    const most = isMinor ? pool.started * MINOR_LANES_PER_WORKER : pool.size;
    return running.size < (hasUrl ? Math.min(most, MAX_URL_LANES) : most) &&
      lanes.length < pool.size * LANES_PER_WORKER && running.values().every((it) => it.leavesRoom);
  }

  async function fill(spool: Spool, plan: LanePlan): Promise<void> {
    const state = { leavesRoom: false };
    running.add(state);
    const lane = {
      ...plan,
      share: () => Math.ceil(pool.started / Math.max(running.size, 1)),
      hasHelpers: () => !next && running.size < pool.size,
      leaveRoom() {
        state.leavesRoom = true;
        queueMicrotask(startLanes);
      },
    };
    try {
      for await (const batch of batchesOf(run, lane)) if (!await spool.put(batch)) break;
      spool.end();
    } catch (error) {
      spool.end(failedBatch(error));
    }
    running.delete(state);
    startLanes();
  }

  try {
    for (startLanes(); lanes.length > 0; startLanes()) {
      for await (const batch of lanes[0].spool.batches()) {
        budget.outputBusySince = Date.now();
        yield batch;
        budget.outputBusySince = undefined;
        release(batch.bytes);
      }
      await lanes.shift()!.done;
    }
    signal.throwIfAborted();
  } finally {
    run[Symbol.dispose]();
    for (const { spool } of lanes) spool.close();
    await Promise.all(lanes.map((lane) => lane.done));
  }
}
