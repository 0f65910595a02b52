// An input's bytes, decompressed where that is fastest: bzip2 on all workers, the others on
// one, and small files right here.

import type { Bzip2Position } from "../codecs/bzip2.ts";
import { decode, detectCodec, SIGNATURE_BYTES } from "../codecs/mod.ts";
import { damageWithin } from "../errors.ts";
import { release } from "../platform/bytes.ts";
import { type Input, requireSeeking } from "./input.ts";
import { InputReader } from "./input_reader.ts";
import { BoundedQueue } from "../threads/bounded_queue.ts";
import type { InflateQuestion } from "./decode_methods.ts";
import type { Pool } from "../threads/pool.ts";

/** A place from which an input can be decoded, and its offset in the decompressed bytes. */
export interface SeekPoint {
  offset: number;
  /** Absent for an input that is not compressed. */
  bzip2?: Bzip2Position;
}

/** Decompressed bytes, valid until the next are asked for, and how to get back to them. */
export interface Decoded {
  bytes: Uint8Array;
  seek?: SeekPoint;
}

export interface DecodeOptions {
  /** Without a pool, all is decoded on this thread. */
  pool?: Pool;
  /** How many workers this input may keep busy just now. */
  share?(): number;
  /** Called when the input turns out to be one that a single thread must decode. */
  onSerial?(): void;
  /** Where to start, and the seek point at or before it if the input gave one. */
  from?: { offset: number; seek?: SeekPoint };
  signal?: AbortSignal;
}

/** Below this compressed size, going to another thread takes longer than decoding. */
const OWN_THREAD_BYTES = 1 << 18;

/** Kept, because importing a module again takes longer than decoding a small file. */
let bzip2: typeof import("../codecs/bzip2.ts") | undefined;

/** Reads an input, whose first bytes tell its compression. */
export async function* decompress(
  input: Input,
  options: DecodeOptions = {},
): AsyncGenerator<Decoded> {
  await using reader = new InputReader(input, options.signal);
  yield* decompressFrom(reader, options);
}

/** Like `decompress`, for an input whose first bytes may have been looked at. */
export async function* decompressFrom(
  reader: InputReader,
  options: DecodeOptions,
): AsyncGenerator<Decoded> {
  const { offset = 0, seek } = options.from ?? {};
  let unwanted = offset - (seek?.offset ?? 0);
  try {
    for await (const decoded of decodeFrom(reader, seek, options)) {
      options.signal?.throwIfAborted();
      const { length } = decoded.bytes;
      if (unwanted <= 0) yield decoded;
      else if (unwanted < length) yield { ...decoded, bytes: decoded.bytes.subarray(unwanted) };
      unwanted -= length;
    }
  } catch (error) {
    throw damageWithin(error, reader.input.name);
  }
}

async function* decodeFrom(
  reader: InputReader,
  seek: SeekPoint | undefined,
  options: DecodeOptions,
): AsyncGenerator<Decoded> {
  const { input } = reader;
  const codec = seek
    ? undefined
    : detectCodec(await reader.peek((head) => head.length >= SIGNATURE_BYTES));
  let offset = seek?.offset ?? 0;
  const pool = (input.size ?? Infinity) >= OWN_THREAD_BYTES ? options.pool : undefined;

  if (!codec && !seek?.bzip2) {
    for (let bytes; (bytes = await reader.read(offset)); offset += bytes.length) {
      yield { bytes, seek: { offset } };
    }
  } else if (!codec || codec.hasBlocks) {
    const { decodeBzip2 } = bzip2 ??= await import("../codecs/bzip2.ts");
    const { share = () => 1 } = options;
    const blocks = decodeBzip2(reader.chunks(seek?.bzip2?.byte ?? 0), {
      from: seek?.bzip2,
      run: pool && ((task) => pool.call("bzip2", task)),
      ahead: () => share() * 2,
    });
    for await (const { bytes, start } of blocks) {
      yield { bytes, seek: { offset, bzip2: start } };
      offset += bytes.length;
      release(bytes);
    }
  } else {
    if (codec.seeksUnless) requireSeeking(input, `a ${codec.name} file`, codec.seeksUnless);
    if (pool) options.onSerial?.();
    for await (
      const bytes of pool ? decodeOnWorker(pool, codec.name, reader) : decode(codec.name, reader)
    ) {
      yield { bytes };
      release(bytes);
    }
  }
}

async function* decodeOnWorker(
  pool: Pool,
  codec: string,
  reader: InputReader,
): AsyncGenerator<Uint8Array> {
  const decoded = new BoundedQueue<Uint8Array>(2);
  const answer = async (question: InflateQuestion) => {
    if ("bytes" in question) {
      if (await decoded.put(question.bytes)) return;
      throw new Error("its bytes are no longer wanted");
    }
    const chunk = await reader.read(question.from);
    return chunk && { bytes: new Uint8Array(chunk) };
  };
  const done = pool.call("inflate", { codec, size: reader.size }, {
    onQuestion: answer,
    isLong: true,
  });
  done.catch(() => {}).finally(() => decoded.end());
  try {
    for (let bytes; (bytes = await decoded.take());) yield bytes;
    await done;
  } finally {
    decoded.end();
  }
}
