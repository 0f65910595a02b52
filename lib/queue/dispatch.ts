// A job's batches, from the parts that workers on other machines write.

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { stitched } from "../engine/schedule/stitch.ts";
import { upgradeCounts } from "../engine/version_1.ts";
import type { Work } from "../engine/work.ts";
import { SluiceError, systemFailure } from "../errors.ts";
import { type Batch, emptyBatch, type Position } from "../engine/batch.ts";
import { BatchFile } from "../engine/schedule/batch_file.ts";
import type { Progress, RunOptions } from "../engine/options.ts";
import { exists } from "../platform/files.ts";
import {
  digestOfModules,
  PART,
  planUnits,
  type RowReport,
  type RowUnit,
  sizeOf,
  type UnitPlan,
} from "./row_unit.ts";
import type { Submission, Ticket } from "./submission.ts";

/** Once parts of this size wait for their turn, only a few more units for each worker are queued. */
const WAITING_BYTES = 2 ** 30;
const UNITS_PER_WORKER = 2;
const MAX_UNITS = 10_000;

/** In place of an input's index, on a batch that only shows that the submitter is waiting. */
const HEARTBEAT = -1;

interface QueuedUnit extends UnitPlan {
  id: string;
  folder: string;
  ticket: Ticket<RowReport>;
  partBytes?: number;
}

interface DispatchOptions extends RunOptions {
  from: Position;
  /** The folder for the parts, whose name no other job's has. */
  root: string;
}

export class Dispatch {
  #plans: AsyncGenerator<UnitPlan>;
  /** The input whose ranges are of no more use. */
  #undivided?: number;
  #modules: string;
  /** The units that are queued and not yet read, in order. */
  #units: QueuedUnit[] = [];
  #mostRunning = 1;
  #toldColumns = false;
  #past = { readBytes: 0, decodedBytes: 0 };

  constructor(
    private submission: Submission<RowUnit, RowReport>,
    private work: Work,
    private options: DispatchOptions,
  ) {
    this.#plans = planUnits(work, options.from);
    this.#modules = digestOfModules(work.pipeline.modules);
  }

  addTo(progress: Progress): Progress {
    let { readBytes, decodedBytes } = this.#past;
    for (const { ticket: { report } } of this.#units) {
      readBytes += report?.readBytes ?? 0;
      decodedBytes += report?.decodedBytes ?? 0;
    }
    return { ...progress, readBytes: progress.readBytes + readBytes, decodedBytes };
  }

  async *batches(): AsyncGenerator<Batch> {
    let position: Position | undefined = this.options.from;
    for (await this.#queueMore(); this.#units.length > 0; await this.#queueMore()) {
      for await (const batch of this.#units[0].range ? this.#readDivided() : this.#readFirst()) {
        // A heartbeat moves the progress on, and lets a checkpoint catch up with the parts that are gone.
        if (batch.input === HEARTBEAT) yield { ...emptyBatch(), next: position };
        else {
          position = batch.next;
          yield batch;
        }
      }
    }
  }

  /** Gives the batches of a file whose ranges are units. After a wrong guess, its rest is one unit. */
  async *#readDivided(): AsyncGenerator<Batch> {
    const [{ start, end, range }] = this.#units;
    const splits = async function* (this: Dispatch) {
      for (; this.#units[0]?.start.input === start.input; await this.#queueMore()) {
        yield* this.#readFirst();
      }
    };
    const inOrder = async function* (this: Dispatch, within?: Position["within"]) {
      await this.#dropRanges(start.input);
      this.#units.unshift(await this.#queue({ start: { ...start, within }, end }));
      yield* this.#readFirst();
    };
    const { isBzip2 } = range!;
    yield* stitched(start, {
      isBzip2,
      splits: splits.bind(this),
      inOrder: inOrder.bind(this),
      retries: 0,
    });
    await this.#dropRanges(start.input);
  }

  async #dropRanges(input: number): Promise<void> {
    this.#undivided = input;
    const dropped = this.#units.filter(({ start }) => start.input === input);
    this.#units.splice(0, dropped.length);
    await this.submission.withdraw(dropped.map(({ id }) => id));
    for (const { folder } of dropped) {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  async *#readFirst(): AsyncGenerator<Batch> {
    const [{ start: { input: first }, folder, ticket }] = this.#units;
    while (ticket.state !== "done") {
      if (ticket.failure) throw ticket.failure;
      yield { ...emptyBatch(), input: HEARTBEAT };
      await this.submission.poll();
      await this.#settleColumns();
      await this.#queueMore();
    }
    await this.#settleColumns();
    const part = BatchFile.open(join(folder, PART));
    try {
      for await (const { input, next, ...rest } of part.batches()) {
        yield {
          ...rest,
          counts: upgradeCounts(rest.counts, this.work.pipeline.counts),
          input: input === undefined ? input : first + input,
          next: next && { ...next, input: first + next.input },
        };
        if (!this.submission.isPollDue) continue;
        await this.submission.poll();
        await this.#queueMore();
      }
    } finally {
      // Also after a failure among its rows, which a later run should meet afresh.
      part.remove();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
      this.#units.shift();
      this.#past.readBytes += ticket.report!.readBytes;
      this.#past.decodedBytes += ticket.report!.decodedBytes;
    }
  }

  /** The first row settles a table's columns, and the workers need them long before its part is read. */
  async #settleColumns(): Promise<void> {
    const { layout } = this.work;
    if (layout.columns === undefined) layout.columns = this.#units[0].ticket.report?.columns;
    if (layout.columns === undefined || this.#toldColumns) return;
    this.#toldColumns = true;
    await this.submission.revise({ layout });
  }

  async #queueMore(): Promise<void> {
    const { submission } = this;
    this.#mostRunning = Math.max(this.#mostRunning, submission.count("running"));
    while (submission.isRunningLow && this.#hasRoom) {
      const { done, value: plan } = await this.#plans.next();
      if (done) return;
      if (plan.start.input !== this.#undivided) this.#units.push(await this.#queue(plan));
    }
  }

  get #hasRoom(): boolean {
    if (this.#units.length <= this.#mostRunning * UNITS_PER_WORKER + 1) return true;
    let bytes = 0;
    for (const unit of this.#units) {
      if (unit.ticket.state !== "done" || unit === this.#units[0]) continue;
      bytes += unit.partBytes ??= partSize(unit.folder);
    }
    return bytes < WAITING_BYTES && this.#units.length < MAX_UNITS;
  }

  async #queue(plan: UnitPlan): Promise<QueuedUnit> {
    const { pipeline, layout, skipsDamage, pieceSize } = this.work;
    const { start, end, range } = plan, inputs = this.work.inputs.slice(start.input, end);
    for (const input of inputs) {
      await input.probe?.(this.work.signal);
      if (input.version !== undefined) continue;
      throw new SluiceError(`workers cannot read ${input.name}, which has no size, ETag or date`);
    }
    const name = [
      start.input,
      ...start.within?.member ?? [],
      start.within?.offset ?? 0,
      end,
      ...range ? [range.guessFrom ?? 0, range.until] : [],
      skipsDamage ? "skip" : "stop",
    ]
      .join("-");
    const folder = join(this.options.root, name);
    const id = `${basename(this.options.root)}-${name}`;
    if (exists(join(folder, PART))) {
      const report = {
        readBytes: range ? range.until! - (range.guessFrom ?? 0) : sizeOf(inputs),
        decodedBytes: 0,
      };
      return { ...plan, id, folder, ticket: { state: "done", report } };
    }
    try {
      Deno.mkdirSync(folder, { recursive: true });
    } catch (error) {
      throw systemFailure(error, `write ${folder}`);
    }
    const rest = range
      ? ` up to byte ${range.until}`
      : inputs.length > 1
      ? ` and ${inputs.length - 1} more`
      : "";
    const ticket = await this.submission.add(id, inputs[0].name + rest, {
      command: pipeline.command,
      spec: pipeline.spec,
      modules: this.#modules,
      cwd: Deno.cwd(),
      inputs: inputs.map(({ name, address, version }) => [address ?? name, version!]),
      within: start.within,
      range,
      layout,
      skipsDamage,
      pieceSize,
      userAgent: this.options.userAgent,
      limit: pipeline.openStage ? undefined : this.options.limit,
      folder,
    });
    return { ...plan, id, folder, ticket };
  }
}

function partSize(folder: string): number {
  try {
    return Deno.statSync(join(folder, PART)).size;
  } catch {
    throw new SluiceError(`a worker wrote a part in ${folder}, but this machine cannot see it`);
  }
}
