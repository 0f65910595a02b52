// The options with which the engine leaves a job's rows to a queue's workers.

import { join } from "node:path";
import type { EngineOptions } from "../engine/engine.ts";
import type { RunOptions } from "../engine/options.ts";
import { unreadableByWorkers } from "../input/spool_inputs.ts";
import { Dispatch } from "./dispatch.ts";
import type { QueueOptions } from "./options.ts";
import type { RowReport, RowUnit } from "./row_unit.ts";
import { Submission } from "./submission.ts";

const RUN_PREFIX = "parts-";

/** The parts are kept in the job's state folder, for a run that resumes. */
export function onQueue(
  options: RunOptions & QueueOptions,
): Pick<EngineOptions, "onProgress" | "runBatches"> {
  let dispatch: Dispatch | undefined;
  return {
    onProgress: (progress) => options.onProgress?.(dispatch?.addTo(progress) ?? progress),
    async *runBatches(work, from) {
      const once = work.inputs.find((input) => input.version === undefined);
      if (once) throw unreadableByWorkers(once);
      await using submission = await Submission.open<RowUnit, RowReport>(
        work.pipeline.tool,
        options,
      );
      dispatch = new Dispatch(submission, work, {
        ...options,
        from,
        root: runFolder(work.folder()),
      });
      yield* dispatch.batches();
    },
  };
}

/** A job that starts over gets a new name, which no old unit has. */
function runFolder(stateFolder: string): string {
  const names = Array.from(Deno.readDirSync(stateFolder), ({ name }) => name);
  const name = names.find((name) => name.startsWith(RUN_PREFIX));
  return join(stateFolder, name ?? RUN_PREFIX + crypto.randomUUID());
}
