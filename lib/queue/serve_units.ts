// The working end of a queue. BullMQ hands a unit on when its worker falls silent, so a unit may run
// twice, even at once, and must come to the same end if it does.

import { hostname } from "node:os";
import { isDeepStrictEqual } from "node:util";
import type { Job } from "../deps/bullmq.ts";
import { SluiceError } from "../errors.ts";
import { VERSION } from "../version.ts";
import { pause, unlessAborted } from "./abortable.ts";
import { connect, type Envelope } from "./connection.ts";
import type { QueueWorkerOptions } from "./options.ts";

/** What to do about a path that a worker cannot see. */
export const SHARED_STORAGE_ADVICE = "put it on storage that every machine has at the same path";

/** A unit in a worker's hands. */
export interface Assignment<Unit, Report> {
  /** As the submitter last revised it. */
  unit: Unit;
  /** The last report of a worker that had the unit before. */
  earlier?: Report;
  /** Whether a failure now would be final. */
  isLastTry: boolean;
  /** The work sets this, to have the submitter told how it is going. */
  report?(): Report;
  /** The work sets this, to hear when `unit` has changed. */
  onRevised?(): void;
  /** Aborted when the unit is no longer this worker's to do. */
  signal: AbortSignal;
}

type UnitWork<Unit, Report> = (assignment: Assignment<Unit, Report>) => Promise<Report>;

const LOCK_SECONDS = 30;
/** A unit is given up when it has outlived this many workers, since it may be what kills them. */
const MAX_LOST_WORKERS = 5;
/** A worker asks for updates often as a unit starts, when it may be waiting for the columns. */
const TICK_MS = { first: 100, longest: 1000 };
const CLOSE_MS = 10_000;

/** Works on a tool's units until the signal is aborted, which hands those under way back. */
export async function serveUnits<Unit, Report extends object>(
  tool: string,
  work: UnitWork<Unit, Report>,
  options: QueueWorkerOptions & { concurrency?: number },
): Promise<never> {
  const { concurrency = 1, lockSeconds = LOCK_SECONDS, onMessage, onWarning } = options;
  const { signal: leaving = new AbortController().signal } = options;
  using connection = await connect(tool, options);
  const { packages: { Queue, WaitingError, Worker }, redis, queueName, explain } = connection;
  const queue = new Queue<Envelope<Unit>>(queueName, { connection: redis });
  const running = new Map<AbortController, string>();

  async function exchangeUpdates(
    job: Job,
    assignment: Assignment<Unit, Report>,
    stop: AbortController,
  ) {
    for (let tick = TICK_MS.first;; tick = Math.min(tick * 1.25, TICK_MS.longest)) {
      await pause(tick, stop.signal);
      const latest = (await queue.getJob(job.id!))?.data;
      if (!latest || latest.isWithdrawn) return stop.abort(new SluiceError("it was withdrawn"));
      if (!isDeepStrictEqual(assignment.unit, latest.unit)) {
        assignment.unit = latest.unit;
        assignment.onRevised?.();
      }
      if (assignment.report) await job.updateProgress(assignment.report());
    }
  }

  async function process(job: Job<Envelope<Unit, Report>>, token?: string): Promise<Report> {
    const { release, label, unit, isWithdrawn } = job.data;
    const stop = new AbortController();
    const signal = AbortSignal.any([stop.signal, leaving]);
    const isLastTry = job.attemptsMade + 1 >= job.opts.attempts!;
    const earlier = job.progress as Report || job.data.earlier;
    const assignment = { unit, signal, isLastTry, earlier };
    running.set(stop, job.id!);
    exchangeUpdates(job, assignment, stop).catch((error) => stop.abort(error));
    try {
      if (isWithdrawn) throw new SluiceError("it was withdrawn");
      if (release !== VERSION) {
        throw new SluiceError(`this worker is release ${VERSION}, and the job needs ${release}`);
      }
      onMessage?.(`started ${label}`);
      const report = await work(assignment);
      onMessage?.(`finished ${label}`);
      return report;
    } catch (error) {
      if (leaving.aborted) {
        await job.moveToWait(token);
        throw new WaitingError();
      }
      const why = explain(stop.signal.reason ?? error);
      onWarning?.(`gave up ${label}: ${why}`);
      throw new SluiceError(`${why} (on ${hostname()})`);
    } finally {
      running.delete(stop);
      stop.abort();
    }
  }

  const worker = new Worker<Envelope<Unit, Report>, Report>(queueName, process, {
    connection: redis,
    concurrency,
    lockDuration: lockSeconds * 1000,
    stalledInterval: lockSeconds * 500,
    maxStalledCount: MAX_LOST_WORKERS,
  });
  worker.on("lockRenewalFailed", (ids) => {
    for (const [stop, id] of running) {
      if (ids.includes(id)) stop.abort(new SluiceError("it has gone to another worker"));
    }
  });
  const told = new Set<string>();
  worker.on("completed", () => told.clear());
  const onError = (error: Error) => {
    // Outages, and units that are no longer ours, are told of in plainer words.
    if (redis.status !== "ready" || /\block\b|Missing key|ECONN/i.test(error.message)) return;
    // BullMQ tries again many times a second.
    if (!told.has(error.message)) onWarning?.(`the queue at ${connection.name}: ${explain(error)}`);
    told.add(error.message);
  };
  worker.on("error", onError);
  queue.on("error", onError);
  try {
    await unlessAborted(worker.waitUntilReady(), leaving);
    onMessage?.(`waiting for work from ${connection.name}`);
    return await unlessAborted(new Promise<never>(() => {}), leaving);
  } finally {
    await unlessAborted(worker.close(), AbortSignal.timeout(CLOSE_MS)).catch(() => {});
  }
}
