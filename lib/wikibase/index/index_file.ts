// Reads a stored index.

import { crc32, zstdDecompressSync } from "node:zlib";
import { SluiceError, systemFailure } from "../../errors.ts";
import { wrongKind } from "../../input/describe.ts";
import { allocate, latin1, release } from "../../platform/bytes.ts";
import { parseBytes } from "../parse/stored.ts";
import type { IndexAccess } from "./access.ts";
import { idCode } from "./id_code.ts";
import { findById } from "./id_table.ts";
import {
  bytesIn,
  findEntry,
  FORMAT,
  FORMAT_NAME,
  FRAME_HEAD,
  type IndexFooter,
  LAST_FRAME_BYTES,
  viewOf,
} from "./layout.ts";
import { readFully } from "./number_log.ts";

/** One read of this size takes a page of the id table, or nearly any record of labels. */
const FIRST_READ_BYTES = 512;
/** Most records fit, and each gets a buffer of its own, since this is too much for a shared one. */
const UNPACKED_BYTES = 48 << 10;

/** The file is open from a read until `close`, after which another read opens it again. */
export class IndexFile {
  readonly footer: IndexFooter;
  #path: string;
  #file?: Deno.FsFile;
  #stat?: Deno.FileInfo;
  #buffer = new Uint8Array(FIRST_READ_BYTES);
  /** The latest record of entities, since neighbours are often asked for together. */
  #unpacked?: { position: number; record: Uint8Array };

  constructor({ path, crc }: IndexAccess) {
    this.#path = path;
    try {
      this.#checkFormat();
      const last = this.#frameAt(this.#stat!.size - LAST_FRAME_BYTES);
      const footer = this.#frameAt(viewOf(last).getFloat64(0, true));
      this.footer = parseBytes(footer, 0, footer.length) as IndexFooter;
      if (crc !== undefined && crc !== this.footer.crc) throw this.#changed();
    } finally {
      this.close();
    }
  }

  /** The JSON that it has for an id. The next read may overwrite it. */
  find(id: string): Uint8Array | undefined {
    const code = idCode(id);
    const read = (position: number) => findEntry(this.#recordAt(position), code);
    return findById(this.footer.table, code, (at) => this.#frameAt(at), read);
  }

  /** A property's edges, as pairs of codes: an entity, and its value. */
  edges(property: string): Float64Array {
    let { at, count } = this.footer.edgePlaces[this.footer.edges.indexOf(property)];
    const pairs = new Float64Array(count * 2), bytes = bytesIn(pairs);
    for (let length = 0; length < bytes.length;) {
      const frame = this.#frameAt(at);
      bytes.set(frame, length);
      length += frame.length;
      at += FRAME_HEAD + frame.length;
    }
    return pairs;
  }

  close(): void {
    this.#file = void this.#file?.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  #checkFormat(): void {
    const head = this.#buffer.subarray(0, this.#read(0, this.#buffer)), text = latin1(head);
    if (!text.startsWith(FORMAT_NAME)) {
      const problem = wrongKind("an index that `wikibase-claims index` has made", head);
      throw new SluiceError(`${this.#path}: ${problem}`);
    }
    if (parseInt(text.slice(FORMAT_NAME.length)) > FORMAT) {
      throw new SluiceError(`${this.#path} was written by a newer release: upgrade to use it`);
    }
  }

  #recordAt(position: number): Uint8Array {
    if (!this.footer.hasEntities) return this.#frameAt(position);
    if (this.#unpacked?.position !== position) {
      const record = zstdDecompressSync(this.#frameAt(position), { chunkSize: UNPACKED_BYTES });
      // The collector would let tens of megabytes of these gather.
      if (this.#unpacked) release(this.#unpacked.record);
      this.#unpacked = { position, record };
    }
    return this.#unpacked.record;
  }

  #frameAt(at: number): Uint8Array {
    let bytes: Uint8Array = this.#buffer;
    const found = this.#read(at, bytes), head = viewOf(bytes);
    const end = FRAME_HEAD + head.getUint32(0, true);
    const isPossible = found > FRAME_HEAD && end > FRAME_HEAD && at + end <= this.#stat!.size;
    if (isPossible && end > found) this.#read(at, bytes = allocate(end));
    const content = bytes.subarray(FRAME_HEAD, end);
    if (isPossible && crc32(content) === head.getUint32(4, true)) return content;
    throw new SluiceError(`the index ${this.#path} is damaged or cut short; make it again`);
  }

  #read(at: number, bytes: Uint8Array): number {
    try {
      const file = this.#file ?? this.#open();
      file.seekSync(at, Deno.SeekMode.Start);
      return readFully(file, bytes);
    } catch (error) {
      throw systemFailure(error, `read the index ${this.#path}`);
    }
  }

  #open(): Deno.FsFile {
    const file = Deno.openSync(this.#path), now = file.statSync(), before = this.#stat ??= now;
    if (now.size === before.size && Number(now.mtime) === Number(before.mtime)) {
      return this.#file = file;
    }
    file.close();
    throw this.#changed();
  }

  #changed(): SluiceError {
    return new SluiceError(`the index ${this.#path} has changed since the job started`);
  }
}
