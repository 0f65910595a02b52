// The submitting end of a queue. It asks after its units instead of listening for events, so it
// misses nothing when it, or the server, has been away.

import type { Queue } from "../deps/bullmq.ts";
import { SluiceError } from "../errors.ts";
import { VERSION } from "../version.ts";
import { pause, unlessAborted } from "./abortable.ts";
import { connect, type Connection, type Envelope } from "./connection.ts";
import type { QueueOptions } from "./options.ts";

const ATTEMPTS = 3;
const FIRST_RETRY_MS = 500;
/** How long the server keeps what a submitter that was killed never came back for. */
const KEPT_SECONDS = 86_400;
const POLL_MS = 40;
/** Asking takes at most this share of the time, however many units there are. */
const POLL_SHARE = 0.05;
const LONGEST_POLL_MS = 5000;
const WORKER_CHECK_MS = 5000;
const OUTAGE_MS = 1000;
const WITHDRAW_MS = 10_000;

/** What is known of a unit. */
export interface Ticket<Report> {
  state: "waiting" | "running" | "done" | "failed";
  /** What its worker said last. Once it is done, that is its result. */
  report?: Report;
  failure?: SluiceError;
}

export class Submission<Unit, Report> {
  #queue: Queue<Envelope<Unit>, Report>;
  #open = new Map<string, { envelope: Envelope<Unit>; ticket: Ticket<Report> }>();
  #nextPoll = 0;
  #nextWorkerCheck = performance.now() + WORKER_CHECK_MS;
  #hadWorkers = true;

  private constructor(
    private tool: string,
    private connection: Connection,
    private options: QueueOptions,
  ) {
    const { packages, queueName, redis } = connection;
    this.#queue = new packages.Queue(queueName, { connection: redis });
    // The connection tells of outages, and a command that fails throws.
    this.#queue.on("error", () => {});
  }

  static async open<Unit, Report>(
    tool: string,
    options: QueueOptions,
  ): Promise<Submission<Unit, Report>> {
    return new Submission(tool, await connect(tool, options), options);
  }

  count(state: "waiting" | "running"): number {
    return this.#open.values().filter(({ ticket }) => ticket.state === state).toArray().length;
  }

  /** Whether workers might run out of units before the next poll. */
  get isRunningLow(): boolean {
    return this.count("waiting") < this.count("running") + 2;
  }

  /** Queues a unit, or takes over the one of this `id` that an earlier run left under way. */
  async add(id: string, label: string, unit: Unit): Promise<Ticket<Report>> {
    const envelope = { release: VERSION, label, unit };
    const ticket: Ticket<Report> = { state: "waiting" };
    this.#open.set(id, { envelope, ticket });
    await this.#ask(async () => {
      const earlier = await this.#queue.getJob(id);
      if (earlier && !earlier.finishedOn) return await earlier.updateData(envelope);
      await earlier?.remove();
      await this.#enqueue(id, envelope);
    });
    return ticket;
  }

  /** Changes all units that are not done. Their workers see that within moments. */
  async revise(change: Partial<Unit>): Promise<void> {
    await this.#ask(() =>
      Promise.all([...this.#open].map(async ([id, { envelope }]) => {
        envelope.unit = { ...envelope.unit, ...change };
        await (await this.#queue.getJob(id))?.updateData(envelope);
      }))
    );
  }

  get isPollDue(): boolean {
    return performance.now() >= this.#nextPoll;
  }

  /** Waits until a poll is due, and brings the tickets up to date. */
  async poll(): Promise<void> {
    await pause(Math.max(this.#nextPoll - performance.now(), 0), this.options.signal);
    const start = performance.now();
    await this.#ask(() => Promise.all(this.#open.keys().map((id) => this.#refresh(id))));
    const now = performance.now();
    this.#nextPoll = now + Math.min(Math.max((now - start) / POLL_SHARE, POLL_MS), LONGEST_POLL_MS);
    // After an outage, the workers need a moment to come back too.
    if (now - start > OUTAGE_MS) this.#nextWorkerCheck = now + WORKER_CHECK_MS;
    if (now > this.#nextWorkerCheck && this.#open.size > 0) {
      await this.#ask(() => this.#checkWorkers());
    }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    using _connection = this.connection;
    await this.withdraw([...this.#open.keys()]);
  }

  /** Takes back those of these units that are not done, and gives their workers a moment to stop. */
  async withdraw(ids: string[]): Promise<void> {
    const open = [...this.#open].filter(([id]) => ids.includes(id));
    for (const id of ids) this.#open.delete(id);
    if (this.connection.redis.status !== "ready") return;
    const deadline = AbortSignal.timeout(WITHDRAW_MS);
    const withdraw = async (id: string, envelope: Envelope<Unit>) => {
      await (await this.#queue.getJob(id))?.updateData({ ...envelope, isWithdrawn: true });
      while (!await this.#queue.remove(id)) await pause(POLL_MS, deadline);
    };
    const all = open.map(([id, { envelope }]) => withdraw(id, envelope));
    await unlessAborted(Promise.allSettled(all), deadline).catch(() => {});
  }

  /** Says so each time that the last worker has gone. */
  async #checkWorkers(): Promise<void> {
    this.#nextWorkerCheck = performance.now() + WORKER_CHECK_MS;
    // Some servers let no client list the others.
    const hasWorkers = await this.#queue.getWorkersCount().catch(() => this.count("running")) > 0;
    const remedy = `run \`${this.tool} worker --queue ${this.connection.name}\``;
    if (this.#hadWorkers && !hasWorkers) {
      this.options.onWarning?.(`waiting for a worker: ${remedy}`);
    }
    this.#hadWorkers = hasWorkers;
  }

  async #refresh(id: string): Promise<void> {
    const { envelope, ticket } = this.#open.get(id)!;
    const job = await this.#queue.getJob(id);
    // The server has been restarted, and keeps nothing on disk.
    if (!job) {
      envelope.earlier = ticket.report;
      return await this.#enqueue(id, envelope);
    }
    if (job.progress) ticket.report = job.progress as Report;
    ticket.state = job.processedOn ? "running" : "waiting";
    if (!job.finishedOn) return;
    this.#open.delete(id);
    await job.remove();
    if (job.returnvalue) Object.assign(ticket, { state: "done", report: job.returnvalue });
    else {
      const why = /^job stalled/.test(job.failedReason)
        ? "each worker that took it died or froze"
        : job.failedReason;
      ticket.state = "failed";
      ticket.failure = new SluiceError(`${envelope.label} keeps failing: ${why}`);
    }
  }

  async #enqueue(jobId: string, envelope: Envelope<Unit>): Promise<void> {
    await this.#queue.add("unit", envelope, {
      jobId,
      attempts: ATTEMPTS,
      backoff: { type: "exponential", delay: FIRST_RETRY_MS },
      removeOnComplete: { age: KEPT_SECONDS },
      removeOnFail: { age: KEPT_SECONDS },
    });
  }

  async #ask(commands: () => Promise<unknown>): Promise<void> {
    const { name, explain } = this.connection;
    try {
      await unlessAborted(commands(), this.options.signal);
    } catch (error) {
      this.options.signal?.throwIfAborted();
      throw new SluiceError(`the queue at ${name} failed: ${explain(error)}`);
    }
  }
}
