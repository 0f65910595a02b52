// The worker's side of the engine.

import { toPlainError } from "../../errors.ts";
import type { Format } from "../../input/cutter.ts";
import { DECODE_METHODS } from "../../input/decode_methods.ts";
import { reopenFile } from "../../input/input.ts";
import { ENCODE_METHODS } from "../../output/encode_methods.ts";
import { newEncoder } from "../../output/formats.ts";
import { DRAWN_SPLIT, type Header, type RowSchema } from "../../output/row_encoder.ts";
import { ByteWriter } from "../../platform/byte_writer.ts";
import { forLater } from "../../platform/for_later.ts";
import { DEFAULT_LIMIT, HeapTrimmer } from "../../platform/heap_trimmer.ts";
import { type Ask, Channel, type Port } from "../../threads/channel.ts";
import { type Batch, gaveUpBatch, type SplitReport } from "../batch.ts";
import type { Job, JobStart } from "../pipeline.ts";
import { type Bundle, bundled, unbundle } from "../tasks/bundle.ts";
import type { CallSettings, FilesCall, LocalFile, Receipt, Split } from "../tasks/calls.ts";
import { type TaskPiece, taskPieces } from "../tasks/task_pieces.ts";
import { BatchOutput } from "./batch_output.ts";
import { runTasks } from "./run_tasks.ts";
import { sampleOf, splitPieces } from "./split_pieces.ts";

/** A job that is open on this worker. */
export interface OpenJob {
  job: Job<unknown, unknown>;
  schema: RowSchema;
}

/** Makes this Worker run the job that `open` builds, once, on inputs of one format. */
export function serveJobs(format: Format, open: (start: JobStart) => Promise<OpenJob>): void {
  let opening: Promise<OpenJob> | undefined;
  let trimmer: HeapTrimmer | undefined;
  const spareWriters: ByteWriter[] = [];
  const openJob = (ask: Ask) => opening ??= ask<JobStart>("job").then(open);

  /** Runs a call's work, and gives its last batch. `finish` completes each batch. */
  async function withOutput(
    settings: CallSettings,
    ask: Ask,
    work: (job: OpenJob["job"], output: BatchOutput<unknown>) => Promise<unknown>,
    finish = (batch: Batch) => batch,
  ): Promise<Batch> {
    const { job, schema } = await openJob(ask), writer = spareWriters.pop() ?? new ByteWriter();
    const encoder = (columns?: Header) =>
      newEncoder({ ...settings.layout, columns }, schema, writer);
    const send = (batch: Batch) => ask<Receipt>(finish(batch));
    trimmer ??= trimmerFor(job, settings);
    const output = new BatchOutput(settings, encoder, send, trimmer);
    try {
      await work(job, output);
      return finish(output.take());
    } catch (error) {
      return finish({ ...output.take(), next: undefined, error: toPlainError(error) });
    } finally {
      spareWriters.push(writer);
    }
  }

  /** A task, or a bundle of them, that another thread has cut. */
  const runPieces = (start: CallSettings & (TaskPiece | Bundle), ask: Ask) =>
    withOutput(start, ask, (job, output) => {
      if (!("files" in start)) {
        return runTasks(askedPieces(start, ask), { job, output, isOneTask: true });
      }
      const skipsFiles = start.skipsDamage && format.skipsFiles;
      return runTasks(unbundle(start), { job, output, skipsFiles });
    });

  const runFiles = (call: FilesCall, ask: Ask) =>
    withOutput(call, ask, async (job, output) => {
      const { from, pieceSize } = call, helpers = () => call.helpers ?? output.receipt?.helpers;
      const onRead = output.addRead.bind(output), wholeFiles = job.wholeFiles === true;
      const items = taskPieces(call.files.map(reopenFile), {
        from,
        format,
        wholeFiles,
        pieceSize,
        onRead,
      });
      await using _files = { [Symbol.asyncDispose]: async () => void await items.return?.() };
      const skipsFiles = call.skipsDamage && format.skipsFiles, { skipFile } = items;
      if (
        await runTasks(items, {
          job,
          output,
          skipsFiles,
          skipFile,
          stops: () => !!helpers(),
        })
      ) return;
      await output.flush();
      output.beginTask();
      for await (const item of bundled(items, { workers: helpers()!, maxBytes: pieceSize / 2 })) {
        const { isUnwanted } = await ask<Receipt>({ ...item, read: output.take().read });
        if (isUnwanted) skipFile();
      }
    });

  function runSplit(split: CallSettings & Split, ask: Ask): Promise<Batch> {
    const report: SplitReport = { blocks: [] };
    return withOutput(split, ask, async (job, output) => {
      const onRead = output.addRead.bind(output), { pieceSize } = split;
      await using pieces = splitPieces(split, { format, pieceSize, ask, report, onRead });
      const next = () =>
        pieces.next().catch((error) => (report.gaveUp = true, Promise.reject(error)));
      await runTasks({ next }, { job, output });
    }, (batch) => {
      if (report.gaveUp) return gaveUpBatch();
      const reported = { start: report.start, blocks: report.blocks.splice(0) };
      report.start = undefined;
      return { ...batch, input: split.input, split: reported };
    });
  }

  new Channel(self as unknown as Port, {
    ...DECODE_METHODS,
    ...ENCODE_METHODS,
    wantsWholeFiles: async (_: never, ask: Ask) => (await openJob(ask)).job.wholeFiles === true,
    sample: (call: { file: LocalFile; pieceSize: number }) =>
      sampleOf(call.file, format, call.pieceSize),
    exportedJson: async ({ url, name }: { url: string; name: string }) =>
      (await (await import("../../threads/user_module.ts")).UserModule.open(url)).jsonOf(name),
    runPieces,
    runFiles,
    runSplit,
  });
}

/** The part of a job's slack that each worker has, however many there are. They share the rest. */
const OWN_SLACK = 0.3;

function trimmerFor(job: OpenJob["job"], { layout, workers }: CallSettings): HeapTrimmer {
  const { heap = DEFAULT_LIMIT } = job;
  const share = OWN_SLACK + (1 - OWN_SLACK) * Math.min(2 / workers, 1);
  // The rows that wait for a dataset's many groups leave less room for garbage.
  const isParted = layout.shaping?.partBy?.some((field) => field !== DRAWN_SPLIT);
  return new HeapTrimmer({ ...heap, slack: heap.slack * Math.min(share, isParted ? 0.5 : 1) });
}

/** A task's first piece, and then its others. Asking for each one ahead hides the round trip. */
async function* askedPieces(piece: TaskPiece, ask: Ask): AsyncGenerator<TaskPiece> {
  while (piece.more) {
    const coming = forLater(ask<TaskPiece>("piece"));
    yield piece;
    piece = await coming;
  }
  yield piece;
}
