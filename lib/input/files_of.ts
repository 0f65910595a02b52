// The files that an input holds: itself, or the members of an archive, each decompressed by its own
// first bytes. Members are only ever read, so their paths are no more than names.

import { detectCodec, SIGNATURE_BYTES } from "../codecs/mod.ts";
import { DamageError, damageWithin } from "../errors.ts";
import type { Member } from "./containers/member.ts";
import { detectContainer, tellsContainer } from "./containers/mod.ts";
import type { Format } from "./cutter.ts";
import { type Decoded, type DecodeOptions, decompressFrom, type SeekPoint } from "./decompress.ts";
import { type Input, READ_SIZE, requireSeeking, UNPROBED } from "./input.ts";
import { InputReader } from "./input_reader.ts";
import { whyNoData } from "./no_data.ts";

/** A place between two pieces, from which an input can be read on. It is JSON. */
export interface InputPlace<Context = unknown> {
  /** In an archive: the member's index, and then its index in each archive within that one. */
  member?: number[];
  /** In the file's decompressed bytes. */
  offset: number;
  /** Absent at a member's start. */
  context?: Context;
  seek?: SeekPoint;
}

/** One file, which can be read until the next is asked for. */
export interface InputFile {
  /** For a member, `archive/member`. */
  name: string;
  member?: number[];
  /** Where its chunks start, unless that is its own start. */
  from?: InputPlace;
  /** Whether it comes through a pipe, which may fall silent. */
  mayStall?: boolean;
  /** Grows as chunks are read, if the file's codec can start in the middle. */
  seekPoints: SeekPoint[];
  /** Decompressed bytes, valid until the next are asked for. Whatever went wrong is thrown here. */
  chunks(): AsyncGenerator<Uint8Array>;
}

export interface FileOptions extends DecodeOptions {
  from?: InputPlace;
  /** Says which members are data. */
  format?: Pick<Format, "takesFile" | "joins">;
  onLeftOut?(reason: string): void;
}

/** How many archives may lie one within another. An archive can be made to hold itself. */
const MAX_DEPTH = 4;

/** A member cannot seek, so a zip or 7z file that is one is held in memory, up to this size. */
const MAX_HELD_BYTES = 256 << 20;

/** Gives an input's files in the order in which they are stored. It never throws: a file does. */
export function filesOf(input: Input, options: FileOptions = {}): AsyncGenerator<InputFile> {
  const mayStall = (input.version ?? UNPROBED) === UNPROBED;
  return filesAt(input, undefined, { ...options, mayStall });
}

type Options = FileOptions & { mayStall: boolean };

async function* filesAt(
  input: Input,
  member: number[] | undefined,
  options: Options,
): AsyncGenerator<InputFile> {
  const { name } = input, { mayStall, signal } = options;
  const isInMember = (options.from?.member?.length ?? 0) > (member?.length ?? 0);
  const from = isInMember || !options.from?.offset ? undefined : options.from;
  const seekPoints: SeekPoint[] = [];
  try {
    await using stored = new InputReader(input, signal);
    const head = from?.seek
      ? undefined
      : await stored.peek((head) => head.length >= SIGNATURE_BYTES);
    const outer = head && detectContainer(head);
    if (outer?.seeksUnless) {
      if (member && !input.canSeek) return yield* filesAt(await held(stored), member, options);
      requireSeeking(input, `a ${outer.name} archive`, outer.seeksUnless);
      const members = await outer.open(stored);
      if (members) return yield* filesAmong(members, { name, member }, options);
    }
    // Setting up to decode would take a tenth of the time that a small plain file needs.
    if (!from && !outer && head && head.length === input.size && !detectCodec(head)) {
      return yield { name, member, seekPoints: [{ offset: 0 }], chunks: () => plainChunks(stored) };
    }
    const decoded = decompressFrom(stored, { ...options, from });
    await using content = new InputReader({ name, chunks: () => bytesOf(decoded, seekPoints) });
    const inner = from ? undefined : detectContainer(await content.peek(tellsContainer));
    if (!inner || inner.seeksUnless) {
      return yield { name, member, from, mayStall, seekPoints, chunks: () => content.chunks(0) };
    }
    for await (const file of filesAmong((await inner.open(content))!, { name, member }, options)) {
      yield file;
      // A tar is resumed from its start, so its own seek points would only gather.
      seekPoints.length = 0;
    }
  } catch (error) {
    yield failedFile(name, member, error);
  }
}

/** A member's checksum is tested after its last byte, so even a small file can still fail. */
async function* plainChunks(stored: InputReader): AsyncGenerator<Uint8Array> {
  try {
    yield* stored.chunks(0);
  } catch (error) {
    throw damageWithin(error, stored.input.name);
  }
}

async function* bytesOf(
  decoded: AsyncIterable<Decoded>,
  seekPoints: SeekPoint[],
): AsyncGenerator<Uint8Array> {
  for await (const { bytes, seek } of decoded) {
    if (seek) seekPoints.push(seek);
    yield bytes;
  }
}

async function* filesAmong(
  members: AsyncIterable<Member>,
  archive: { name: string; member?: number[] },
  options: Options,
): AsyncGenerator<InputFile> {
  const { from, format, onLeftOut } = options, { member: above = [] } = archive;
  if (above.length >= MAX_DEPTH) {
    throw new DamageError(
      `archives lie over ${MAX_DEPTH} deep, which is the limit; unpack the outer ones`,
    );
  }
  const first = from?.member?.[above.length];
  const fromStart = { ...options, from: undefined };
  let index = -1, hasData = false;
  for await (const entry of members) {
    const path = within(entry.path), name = `${archive.name}/${path}`;
    const reason = entry.whyLeftOut ?? whyNoData(path, format?.takesFile);
    const isDone = ++index < (first ?? 0);
    if (reason) {
      if (!isDone) onLeftOut?.(reason);
      continue;
    }
    const member = [...above, index];
    // An archive keeps the parts of one record in any order, so they cannot be joined.
    if (format?.joins?.(name, name)) {
      throw new DamageError(`${path} is a part of a record that spans files; unpack the archive`);
    }
    hasData = true;
    if (!isDone) {
      yield* filesAt(memberInput(name, entry), member, index === first ? options : fromStart);
    }
  }
  if (!hasData) throw new DamageError("the archive holds no file to read");
}

/** A path that cannot be taken for one outside its archive. */
const within = (path: string): string => path.replace(/(?<=^|\/)\.{0,2}\//g, "");

function memberInput(name: string, member: Member): Input {
  async function* after(unwanted: number): AsyncGenerator<Uint8Array> {
    for await (const chunk of member.chunks()) {
      if (unwanted < chunk.length) yield chunk.subarray(Math.max(unwanted, 0));
      unwanted -= chunk.length;
    }
  }
  return { name, size: member.size, chunks: (from) => from > 0 ? after(from) : member.chunks() };
}

async function held(reader: InputReader): Promise<Input> {
  const { name, size = 0 } = reader.input;
  if (size > MAX_HELD_BYTES) {
    throw new DamageError(
      `a zip or 7z file within an archive is larger than the limit of ${
        MAX_HELD_BYTES >> 20
      } MiB; unpack the outer archive`,
    );
  }
  const bytes = new Uint8Array(size);
  let at = 0;
  for await (const chunk of reader.chunks(0)) {
    bytes.set(chunk, at);
    at += chunk.length;
  }
  return {
    name,
    size,
    canSeek: true,
    async *chunks(from) {
      for (; from < size; from += READ_SIZE) yield bytes.subarray(from, from + READ_SIZE);
    },
  };
}

function failedFile(name: string, member: number[] | undefined, error: unknown): InputFile {
  return {
    name,
    member,
    seekPoints: [],
    // deno-lint-ignore require-yield -- Its failure comes where its bytes would.
    async *chunks() {
      throw damageWithin(error, name);
    },
  };
}
