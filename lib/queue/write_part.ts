// What a worker does with a unit of rows.

import { join } from "node:path";
import type { Work } from "../engine/work.ts";
import { fromPlainError, SluiceError, systemFailure } from "../errors.ts";
import { fileInput, type Input, isUrl } from "../input/input.ts";
import { parseRows } from "../output/row_encoder.ts";
import { headerOf } from "../output/text/values.ts";
import { urlInput, type UrlOptions } from "../input/url/url_input.ts";
import { BatchFile } from "../engine/schedule/batch_file.ts";
import { meterInputs } from "../engine/engine.ts";
import { rangeBatches, runBatches } from "../engine/schedule/lanes.ts";
import { type RunOptions, workersOf } from "../engine/options.ts";
import type { Pipeline } from "../engine/pipeline.ts";
import { exists } from "../platform/files.ts";
import { Pool } from "../threads/pool.ts";
import { unlessAborted } from "./abortable.ts";
import type { QueueWorkerOptions } from "./options.ts";
import { digestOfModules, PART, type RowReport, type RowUnit } from "./row_unit.ts";
import { type Assignment, serveUnits, SHARED_STORAGE_ADVICE } from "./serve_units.ts";

/** These would come again on any machine, so they take their place among the rows at once. */
const FAULTS_OF_THE_JOB = ["DamageError", "MapperError", "UsageError"];

/** A process has one working folder, so units take turns however many queues it serves. */
let lastTurn = Promise.resolve();

/** Works on a tool's units. `pipelineOf` rebuilds a job from what its submitter sent. */
export function serveRows(
  tool: string,
  pipelineOf: (command: string, spec: object) => Promise<Pipeline>,
  options: QueueWorkerOptions,
): Promise<never> {
  return serveUnits<RowUnit, RowReport>(tool, (assignment) => {
    const { unit: { command, spec }, signal } = assignment;
    const part = unlessAborted(lastTurn, signal)
      .then(async () => writePart(assignment, await pipelineOf(command, spec), options));
    lastTurn = Promise.allSettled([lastTurn, part]).then(() => {});
    return part;
  }, options);
}

/** Moves this process to the submitter's working folder meanwhile. */
async function writePart(
  assignment: Assignment<RowUnit, RowReport>,
  pipeline: Pipeline,
  options: Pick<RunOptions, "workers" | "onWarning">,
): Promise<RowReport> {
  const { unit, signal, isLastTry } = assignment;
  const { folder, within, skipsDamage, pieceSize, userAgent, limit = Infinity } = unit;
  if (!exists(folder)) {
    throw new SluiceError(
      `this worker cannot see the output's folder (${folder}); ${SHARED_STORAGE_ADVICE}`,
    );
  }
  const home = Deno.cwd();
  using _visit = { [Symbol.dispose]: () => Deno.chdir(home) };
  Deno.chdir(exists(unit.cwd) ? unit.cwd : folder);
  if (digestOfModules(pipeline.modules) !== unit.modules) {
    throw new SluiceError(
      `this worker cannot see the mapper ${pipeline.modules} as it was submitted; ${SHARED_STORAGE_ADVICE}`,
    );
  }
  const inputs: Input[] = [];
  for (const input of unit.inputs) {
    inputs.push(await reopenInput(input, { ...options, userAgent, signal }));
  }

  const from = { input: 0, within };
  const meter = meterInputs(inputs, from);
  const layout = { ...unit.layout };
  let columns: RowReport["columns"];
  const report = assignment.report = () => ({ ...meter.read(), columns });
  const work: Work = {
    pipeline,
    inputs,
    pool: new Pool(pipeline.worker, workersOf(options)),
    layout,
    skipsDamage,
    pieceSize,
    folder: () => folder,
    onRead: meter.add,
    signal,
  };

  const draft = BatchFile.create(join(folder, `draft-${crypto.randomUUID()}`));
  try {
    let rows = 0;
    for await (
      const batch of unit.range
        ? rangeBatches(work, { ...unit.range, input: 0, from: within })
        : runBatches(work, from)
    ) {
      signal.throwIfAborted();
      const { error, ends, bytes } = batch;
      if (error && !isLastTry && !FAULTS_OF_THE_JOB.includes(error.name)) {
        throw fromPlainError(error);
      }
      if (rows === 0 && ends.length > 0 && batch.format !== layout.format) {
        columns = headerOf(parseRows({ bytes: bytes.subarray(0, ends[0]) }).next().value);
      }
      // Until the submitter has settled them, it has to turn our JSONL into a table itself.
      layout.columns = assignment.unit.layout.columns;
      draft.append(batch);
      rows += ends.length;
      if (
        rows >= limit || batch.split?.gaveUp ||
        (error && !(error.details && skipsDamage && pipeline.format.skipsFiles))
      ) break;
    }
    if (!exists(join(folder, PART))) await draft.publish(join(folder, PART));
  } finally {
    draft.remove();
  }
  return report();
}

async function reopenInput([name, version]: [string, string], options: UrlOptions): Promise<Input> {
  let input;
  if (isUrl(name)) input = await urlInput(name, options);
  else if (!exists(name)) {
    throw new SluiceError(`this worker cannot see ${name}; ${SHARED_STORAGE_ADVICE}`);
  } else {
    try {
      input = fileInput(name, Deno.statSync(name));
    } catch (error) {
      throw systemFailure(error, `read ${name}`);
    }
  }
  if (input.version === version) return input;
  throw new SluiceError(`${input.name} is not as it was submitted: ${input.version}`);
}
