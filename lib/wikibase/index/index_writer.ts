// The calling thread's share of making an index. It only appends what the workers have packed to
// three files, so a checkpoint is their lengths and sums. The rest is written once the input ends.

import { dirname } from "node:path";
import type { Stage } from "../../engine/pipeline.ts";
import { cannotResume } from "../../engine/checkpoint.ts";
import { systemFailure } from "../../errors.ts";
import { keepMode } from "../../output/output_file.ts";
import { fileSink, findFault, type Sink, type SinkState } from "../../output/sink.ts";
import { ByteWriter } from "../../platform/byte_writer.ts";
import { syncFolder } from "../../platform/durable.ts";
import { exists } from "../../platform/files.ts";
import type { IndexContent } from "./access.ts";
import { EDGE_WIDTH, type Gathered } from "./gather.ts";
import { ID_WIDTH, writeIdTable } from "./id_table.ts";
import { bytesIn, FORMAT, FORMAT_NAME, type IndexFooter, writeFrame } from "./layout.ts";
import { readLog } from "./number_log.ts";

const WRITE_BYTES = 1 << 20;
const utf8 = (text: string) => new TextEncoder().encode(text);

/** A file that only grows, and that a later run cuts back to what was saved. */
class GrowingFile {
  length: number;
  readonly sink: Sink;
  #file?: Deno.FsFile;

  constructor(readonly path: string, saved?: SinkState) {
    this.length = saved?.length ?? 0;
    this.#file = Deno.openSync(path, { create: true, write: true });
    this.#file.truncateSync(this.length);
    this.#file.seekSync(this.length, Deno.SeekMode.Start);
    this.sink = fileSink(this.#file, path, saved);
  }

  append(bytes: Uint8Array): void {
    this.sink.write(bytes);
    this.length += bytes.length;
  }

  close(): void {
    this.#file = void this.#file?.close();
  }
}

interface IndexPlace {
  /** The index gets this name once it is whole. */
  path: string;
  /** Its name until then, which also starts the names of the other files. */
  draft: string;
  /** What `save` gave. */
  saved?: unknown;
}

export class IndexWriter implements Stage<Gathered> {
  #files: [index: GrowingFile, ids: GrowingFile, edges: GrowingFile];
  #path: string;

  constructor(private content: IndexContent, { path, draft, saved }: IndexPlace) {
    const states = saved as SinkState[] | undefined;
    const open = (name: string, state?: SinkState) => {
      const fault = state && findFault(name, state);
      if (fault) throw cannotResume(path, fault);
      return new GrowingFile(name, state);
    };
    this.#path = path;
    try {
      // The run before died between giving the index its name and removing its checkpoint.
      if (states && !exists(draft) && !findFault(path, states[0])) Deno.renameSync(path, draft);
      this.#files = [
        open(draft, states?.[0]),
        open(`${draft}.ids`, states?.[1]),
        open(`${draft}.edges`, states?.[2]),
      ];
    } catch (error) {
      throw systemFailure(error, `write ${draft}`);
    }
    if (!states) this.#files[0].append(utf8(`${FORMAT_NAME}${FORMAT}\n`));
  }

  accept({ ids, edges }: Gathered, rows: () => Uint8Array): boolean {
    const [index, idLog, edgeLog] = this.#files, entries = this.#idCount;
    for (let at = 1; at < ids.length; at += ID_WIDTH) if (ids[at] > 0) ids[at] += index.length - 1;
    for (let at = 0; at < edges.length; at += EDGE_WIDTH) edges[at] += entries;
    index.append(rows());
    idLog.append(bytesIn(ids));
    edgeLog.append(bytesIn(edges));
    return true;
  }

  save(): Promise<SinkState[]> {
    return Promise.all(this.#files.map(({ sink }) => sink.save!()));
  }

  async finish(): Promise<never[]> {
    const [index] = this.#files;
    try {
      await this.#writeEnd();
      await index.sink.finish(true);
      index.close();
      keepMode(this.#path, index.path);
      Deno.renameSync(index.path, this.#path);
    } catch (error) {
      throw systemFailure(error, `write ${this.#path}`);
    }
    await syncFolder(dirname(this.#path));
    return [];
  }

  close(): void {
    for (const file of this.#files) file.close();
  }

  get #idCount(): number {
    return this.#files[1].length / (ID_WIDTH * Float64Array.BYTES_PER_ELEMENT);
  }

  async #writeEnd(): Promise<void> {
    const [index, idLog, edgeLog] = this.#files, out = new ByteWriter();
    /** Writes what is held back, and gives the position of the next frame. */
    const flush = () => {
      index.append(out.bytes.subarray(0, out.length));
      out.length = 0;
      return index.length;
    };
    const addFrame = (content: Uint8Array) => {
      writeFrame(out, content);
      if (out.length >= WRITE_BYTES) flush();
    };

    const at = flush();
    const { pages, isReplaced } = await writeIdTable(idLog.path, this.#idCount, addFrame);
    const edgePlaces = this.content.edges.map((_, property) => {
      const place = { at: flush(), count: 0 };
      for (const pairs of pairsOf(edgeLog.path, property, isReplaced)) {
        addFrame(bytesIn(pairs));
        place.count += pairs.length / 2;
      }
      return place;
    });
    const footerAt = flush(), { crc = 0 } = await index.sink.save!();
    const footer: IndexFooter = { ...this.content, table: { at, pages }, edgePlaces, crc };
    addFrame(utf8(JSON.stringify(footer)));
    addFrame(bytesIn(Float64Array.of(footerAt)));
    flush();
  }
}

/** Gives the logged edges of one property, but for those of entities that came again later. */
function* pairsOf(log: string, property: number, isReplaced: (entry: number) => boolean) {
  for (const edges of readLog(log, EDGE_WIDTH)) {
    let length = 0;
    for (let at = 0; at < edges.length; at += EDGE_WIDTH) {
      if (edges[at + 1] !== property || isReplaced(edges[at])) continue;
      edges[length++] = edges[at + 2];
      edges[length++] = edges[at + 3];
    }
    if (length > 0) yield edges.subarray(0, length);
  }
}
