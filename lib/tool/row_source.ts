// What the library's entry points give. Each loads its tool and the engine only when it is used.

import type { RunOptions, Tally, WriteOptions } from "../engine/options.ts";
import type { InputSources } from "../input/find_inputs.ts";
import type { Plain } from "../input/record_stream.ts";
import { parseRows } from "../output/row_encoder.ts";
import type { QueueWorkerOptions } from "../queue/options.ts";
import type { Tool } from "./tool.ts";

/**
 * A job's rows, exactly as parsing the tool's JSONL would give them. Nothing runs until they are
 * looped over, streamed or written. Leaving the loop, or cancelling the stream, stops the workers.
 */
export interface RowSource<Row> extends AsyncGenerator<Row> {
  /** Does what `-o` does, resuming included, and gives the run's figures. */
  writeTo(path: string, options?: WriteOptions): Promise<Tally>;
  /** The rows as a Web Stream. */
  stream(): ReadableStream<Plain<Row>>;
}

/** A module that exports a tool. */
type ToolLoader = () => Promise<{ tool: Tool }>;

export function rowSource<Row>(
  load: ToolLoader,
  command: string,
  inputs: InputSources,
  options: RunOptions,
): RowSource<Row> {
  const loadAll = () => Promise.all([load(), import("./query.ts")]);
  let restOfBatch: Iterable<Row> = [];
  const rows = (async function* () {
    const [{ tool }, { encodeQuery }] = await loadAll();
    for await (const chunk of encodeQuery({ tool, command, inputs, options })) {
      for (const row of restOfBatch = parseRows<Row>(chunk.rows)) yield row;
    }
  })();
  return Object.assign(rows, {
    async writeTo(path: string, more?: WriteOptions) {
      const [{ tool }, { writeQuery }] = await loadAll();
      const query = { tool, command, inputs, options: { ...options, ...more } };
      const { rows, skipped, counts } = await writeQuery(query, path);
      return { rows, skipped, counts };
    },
    stream: () =>
      new ReadableStream<Plain<Row>>({
        // A pull comes only once the queue is empty, so a failure loses no row before it.
        async pull(controller) {
          const { done, value } = await rows.next();
          if (done) return controller.close();
          controller.enqueue(value as Plain<Row>);
          for (const row of restOfBatch) controller.enqueue(row as Plain<Row>);
        },
        cancel: async () => void await rows.return(),
      }, { highWaterMark: 0 }),
  });
}

export async function queueWorker(load: ToolLoader, options: QueueWorkerOptions): Promise<never> {
  const [{ tool }, { serveQueue }] = await Promise.all([load(), import("./query.ts")]);
  return await serveQueue(tool, options);
}
