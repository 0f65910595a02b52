// Builds a temporary index, in a first pass over the inputs.
//
// Whether a mapper calls `lookup` cannot be known beforehand. So its index is built on demand: the
// worker raises a flag in shared memory and waits, while other workers make the pass.

import { join } from "node:path";
import { UNPROBED } from "../../input/input.ts";
import { spoolInputs } from "../../input/spool_inputs.ts";
import type { Prepared, PrepareStart, StageStart } from "../../engine/pipeline.ts";
import { exists } from "../../platform/files.ts";
import { withRelativeImports } from "../../threads/module_sources.ts";
import { INDEX_STATE, type IndexContent } from "./access.ts";
import { IndexWriter } from "./index_writer.ts";
import { FORMAT } from "./layout.ts";

// These hold the format's version, so a release that stores another builds its own.
const LABELS_NAME = `labels.${FORMAT}.index`, ENTITIES_NAME = `entities.${FORMAT}.index`;
const ENTITIES: IndexContent = { languages: [], edges: [], hasEntities: true };
const POLL_MS = 10;

/** Builds an index of labels and edges. */
export async function prepareIndex(
  content: IndexContent,
  spec: object,
  start: PrepareStart,
): Promise<Prepared> {
  const inputs = await spoolInputs(start);
  await writeIndex(LABELS_NAME, content, { ...start, inputs });
  return { inputs, spec: { ...spec, index: { path: join(start.folder(), LABELS_NAME) } } };
}

/** Gets ready to build the index of whole entities. */
export async function prepareLookup(
  spec: { mapper: string },
  start: PrepareStart,
): Promise<Prepared> {
  const readsOnce = start.inputs.some(({ version }) =>
    version === undefined || version === UNPROBED
  );
  if ((readsOnce || start.onQueue) && !mayLookUp(spec.mapper)) return {};
  const inputs = await spoolInputs(start);
  const path = join(start.folder(), ENTITIES_NAME);
  const build = (signal?: AbortSignal) =>
    writeIndex(ENTITIES_NAME, ENTITIES, { ...start, inputs, signal });
  if (start.onQueue) {
    return await build(start.signal).then(() => ({ spec: { ...spec, entities: { path } } }));
  }

  const state = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const settle = (outcome: number) => {
    Atomics.store(state, 0, outcome);
    Atomics.notify(state, 0);
  };
  const stop = new AbortController();
  let building: Promise<void> | undefined;
  const poll = setInterval(() => {
    if (Atomics.load(state, 0) !== INDEX_STATE.wanted) return;
    clearInterval(poll);
    building = build(stop.signal).then(() => settle(INDEX_STATE.ready), start.fail);
  }, POLL_MS);
  return {
    inputs,
    spec: { ...spec, entities: { path, state: state.buffer } },
    async close() {
      clearInterval(poll);
      stop.abort();
      await building;
      settle(INDEX_STATE.failed);
    },
  };
}

/** A guess, used only to decide whether to save a stream. After a wrong one, `lookup` throws. */
function mayLookUp(mapper: string): boolean {
  return !mapper.startsWith("file:") ||
    withRelativeImports([mapper]).values().some((source) => source.includes("lookup"));
}

async function writeIndex(
  name: string,
  content: IndexContent,
  { inputs, folder, run, signal }: PrepareStart,
): Promise<void> {
  const path = join(folder(), name);
  if (exists(path)) return;
  const openStage = ({ saved }: StageStart) =>
    new IndexWriter(content, { path, draft: `${path}.new`, saved });
  await run({ name, command: "index", spec: { content }, openStage }, inputs, signal);
}
