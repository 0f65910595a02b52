// What a worker does with a piece of a dump.

import { hashKey } from "../dedupe/key_hash.ts";
import type { Job } from "../engine/pipeline.ts";
import { DamageError } from "../errors.ts";
import type { Piece } from "../input/cutter.ts";
import { release } from "../platform/bytes.ts";
import type { DmozSpec, DmozWork } from "./command.ts";
import type { CurlieTables } from "./curlie/categories.ts";
import { curlieRecords } from "./curlie/files.ts";
import type { RdfContext } from "./parse/cutter.ts";
import { RdfParser } from "./parse/parser.ts";
import type { Count, ParseOptions, RecordParser } from "./parse/records.ts";
import { Selection } from "./selection.ts";

/** The notes are the keys of the rows' URLs. */
export function dmozJob(
  { reads: records, add, addUsual }: DmozWork,
  spec: DmozSpec,
  curlie?: CurlieTables,
): Job<RdfContext, Int32Array> {
  const selection = new Selection(spec);
  const writesEveryRecord = !spec.unique && !spec.strict && selection.isOpen;

  return async ({ first: piece }, output) => {
    const count: Count = (key, amount) => output.count(key, amount);
    const { rows } = output;
    const keys: number[] = [];
    let read = 0;
    const options: ParseOptions = { records, strict: spec.strict, count };
    if (addUsual && writesEveryRecord && rows.copiesJson) {
      options.shortcut = (source, at) => {
        const before = rows.length;
        at = addUsual(rows, source, at);
        read += rows.length - before;
        return at;
      };
    }
    const parser = await parserFor(piece, options, curlie);

    /** Gives true if it stopped because the output is full. */
    function fill(): boolean {
      // The first figure is the one that the progress bar shows.
      count(records, read = 0);
      try {
        for (let item; !output.full; read++) {
          while ((item = parser.next()) instanceof DamageError) output.skip(item);
          if (item === undefined) return false;
          if (!selection.keeps(item, count)) continue;
          if (output.takes?.("url" in item ? item.url : item.id) === false) continue;
          const key = add(item as never, rows, count);
          if (spec.unique && key !== undefined) hashKey(`${key}`, keys);
        }
        return true;
      } finally {
        count(records, read);
        if (keys.length > 0) output.note(new Int32Array(keys.splice(0)));
      }
    }
    while (fill()) await output.flush();
    release(piece.bytes);
  };
}

async function parserFor(
  piece: Piece<RdfContext>,
  options: ParseOptions,
  curlie?: CurlieTables,
): Promise<RecordParser> {
  const records = curlieRecords(piece.input);
  if (!records) return new RdfParser(piece, options);
  if (records !== options.records) return { next: () => undefined };
  return new (await import("./curlie/parser.ts")).CurlieParser(piece, options, curlie);
}
