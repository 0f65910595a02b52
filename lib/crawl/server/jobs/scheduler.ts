// Which jobs run when. Every change of state is stored before it is reported.

import { UsageError } from "../../../errors.ts";
import { Crawler } from "../../schedule/crawler.ts";
import { readerPool } from "../../read/readers.ts";
import { History, type LeftOutRow } from "./history.ts";
import type { Job, JobRequest } from "./job.ts";
import { renewedLimits } from "./limits.ts";
import { planJob } from "./plan.ts";
import { type JobContext, JobRun } from "./run.ts";
import type { ServerOptions } from "../options.ts";
import { noProgress, type Progress } from "./progress.ts";
import type { Root } from "./root.ts";

const DEFAULT_MAX_JOBS = 100;
const UPDATE_MS = 1000;
const UPDATES_PER_SAVE = 5;
/** An id becomes part of a log's address and file name. */
const JOB_ID = /^[^/\\\p{Cc}]{1,200}$/u;

/** A job that a restart interrupted goes first, then by priority, then in order of arrival. */
const byQueueOrder = (a: Job, b: Job): number =>
  Number(b.baseline !== undefined) - Number(a.baseline !== undefined) ||
  b.priority - a.priority || a.serial - b.serial;

/** These are most of a job's size, so those of a finished job are kept only in the history. */
function dropDetails({ progress }: Job): void {
  progress.samples = [];
  progress.recentErrors = [];
}

export class Scheduler {
  #maxJobs: number;
  #jobs = new Map<string, Job>();
  #pending: Job[] = [];
  #runs = new Map<string, JobRun>();
  #leftOut: LeftOutRow[];
  #history: History;
  #context: JobContext;
  #onError: ServerOptions["onError"];
  #ticker?: ReturnType<typeof setInterval>;

  constructor(readonly root: Root, options: ServerOptions) {
    const { maxJobs = DEFAULT_MAX_JOBS, workers, allowPrivate } = options;
    if (!(maxJobs >= 1)) throw new UsageError(`maxJobs is ${maxJobs}: expected 1 or more`);
    this.#maxJobs = maxJobs;
    this.#onError = options.onError;
    const readers = readerPool(workers);
    this.#history = new History(root.state);
    this.#leftOut = this.#history.loadLeftOut();
    for (const job of this.#history.load()) {
      this.#jobs.set(job.id, job);
      if (job.state === "running") job.state = "pending";
      if (job.state === "pending") this.#pending.push(job);
      else dropDetails(job);
    }
    this.#pending.sort(byQueueOrder);
    // A crawler must be closed, so it is made after all that can fail.
    const save = (job: Job) => this.#history.save([job]);
    this.#context = { root, crawler: new Crawler(readers), allowPrivate, save };
  }

  /** Begins to run jobs. */
  start(): void {
    let updates = 0;
    this.#ticker = setInterval(() => {
      for (const run of this.#runs.values()) run.update();
      if (++updates % UPDATES_PER_SAVE === 0) this.#trySave(this.running);
    }, UPDATE_MS);
    for (const job of this.#pending.filter((job) => job.outcome)) this.cancel(job);
    this.#startPending();
  }

  /** In the order in which they will start. */
  get pending(): readonly Job[] {
    return this.#pending;
  }

  get running(): Job[] {
    return [...this.#runs.values()].map((run) => run.job);
  }

  /** In the order in which they ended. */
  get finished(): Job[] {
    const jobs = [...this.#jobs.values()].filter((job) => job.state === "finished");
    return jobs.sort((a, b) => a.ended! - b.ended!);
  }

  /** The newest list comes first. */
  get leftOut(): readonly LeftOutRow[] {
    return this.#leftOut;
  }

  find(id: string): Job | undefined {
    return this.#jobs.get(id);
  }

  /** A job's progress with all of its details. */
  progressOf({ state, serial, progress }: Job): Progress {
    if (state !== "finished") return progress;
    const { samples, recentErrors } = this.#history.find(serial).progress;
    return { ...progress, samples, recentErrors };
  }

  fetching(job: Job): string[] {
    return this.#runs.get(job.id)?.fetching ?? [];
  }

  /** Checks a request, and gives the job for `schedule`. */
  newJob(request: JobRequest): Job {
    const { id = crypto.randomUUID().replaceAll("-", "") } = request;
    if (!JOB_ID.test(id)) {
      throw new UsageError("jobid is invalid: expected up to 200 characters, and no slash");
    }
    if (this.#jobs.has(id)) throw new UsageError(`jobid '${id}' is taken`);
    const { source: { name, url }, folder } = planJob(request, this.root);
    const unused = { progress: noProgress(), pagesAtRenewal: 0, secondsSinceRenewal: 0 };
    return { ...request, id, serial: 0, name, url, folder, state: "pending", ...unused };
  }

  /** Queues new jobs. If they come from an `upload`, its rows replace those of the same name. */
  schedule(jobs: Job[], upload?: { list: string; leftOut: LeftOutRow[] }): void {
    for (const [at, job] of jobs.entries()) job.serial = this.#jobs.size + at + 1;
    const names = new Set([...jobs, ...upload?.leftOut ?? []].map(({ name }) => name));
    const leftOut = upload?.leftOut.concat(
      this.#leftOut.filter(({ list, name }) => list !== upload.list || !names.has(name)),
    );
    this.#history.save(jobs, leftOut);
    this.#leftOut = leftOut ?? this.#leftOut;
    for (const job of jobs) this.#jobs.set(job.id, job);
    this.#enqueue(jobs);
  }

  clearLeftOut(): void {
    this.#history.save([], []);
    this.#leftOut = [];
  }

  /** A job that is under way takes a moment to save its place, and is finished after that. */
  cancel(job: Job): void {
    if (job.state === "finished") return;
    const state = job.state === "running" || job.baseline ? "running" : "finished";
    const changes = { state, outcome: "cancelled", ended: Date.now() } as const;
    this.#history.save([{ ...job, ...changes }]);
    Object.assign(job, changes);
    this.#pending = this.#pending.filter((other) => other !== job);
    // The stored counts of a job that a crash interrupted are behind those of its folder.
    if (state === "running" && !this.#runs.has(job.id)) this.#run(job);
    this.#runs.get(job.id)?.stop();
  }

  /** Queues a finished job again. One that failed or has no more to do tries its failed URLs. */
  resume(job: Job): void {
    if (job.state !== "finished") throw new UsageError(`the job is still ${job.state}`);
    // A finished job never changes, so a long list of them can be sent bit by bit.
    const resumed: Job = {
      ...job,
      ...renewedLimits(job),
      state: "pending",
      progress: this.progressOf(job),
      retryFailed: job.outcome === "failed" || job.outcome!.endsWith("finished"),
      outcome: undefined,
      problem: undefined,
      ended: undefined,
    };
    this.#history.save([resumed]);
    this.#jobs.set(job.id, resumed);
    this.#enqueue([resumed]);
  }

  /** Stops the running jobs, which the next server on this root goes on with. */
  async close(): Promise<void> {
    clearInterval(this.#ticker);
    this.#ticker = undefined;
    const runs = [...this.#runs.values()];
    for (const run of runs) run.stop();
    await Promise.all(runs.map((run) => run.done));
    this.#context.crawler.close();
    this.#history.close();
  }

  #enqueue(jobs: Job[]): void {
    this.#pending = [...this.#pending, ...jobs].sort(byQueueOrder);
    this.#startPending();
  }

  /** Starts what there is room for. Jobs that write one folder run one after the other. */
  #startPending(): void {
    if (this.#ticker === undefined || this.#runs.size >= this.#maxJobs) return;
    const busy = new Set(this.running.map((job) => job.folder.toLowerCase()));
    for (const job of this.#pending) {
      if (this.#runs.size >= this.#maxJobs) break;
      if (busy.has(job.folder.toLowerCase())) continue;
      this.#updateFolder(job);
      if (busy.has(job.folder.toLowerCase())) continue;
      busy.add(job.folder.toLowerCase());
      this.#run(job);
    }
    this.#pending = this.#pending.filter((job) => job.state === "pending");
  }

  /** The root may have been moved since the job was scheduled. */
  #updateFolder(job: Job): void {
    try {
      job.folder = planJob(job, this.root).folder;
    } catch {
      // The job's run meets the same error, and fails with it.
    }
  }

  #run(job: Job): void {
    job.state = "running";
    job.started ??= Date.now();
    const run = new JobRun(job, this.#context);
    this.#runs.set(job.id, run);
    run.done.then(() => {
      this.#runs.delete(job.id);
      const ending = { state: "finished", ended: Date.now(), baseline: undefined };
      if (job.outcome) Object.assign(job, ending);
      this.#trySave([job]);
      if (job.outcome) dropDetails(job);
      this.#startPending();
    });
  }

  /** What is not saved here is worked out again from the job's folder after a restart. */
  #trySave(jobs: Job[]): void {
    try {
      this.#history.save(jobs);
    } catch (error) {
      this.#onError?.(error);
    }
  }
}
