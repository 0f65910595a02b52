import { SluiceError, systemFailure } from "../errors.ts";
import { allocate, release } from "../platform/bytes.ts";

/** One file, URL or stream, as stored: still compressed if it is. */
export interface Input {
  /** The path or URL, as messages give it: without any login or signature. */
  name: string;
  /** Where a local file is, so that another thread can open it with `reopenFile`. */
  path?: string;
  /** A URL as it was given, with any login or signature. */
  address?: string;
  /** The sum in hexadecimal that a SHA256SUMS gives for the file. */
  sha256?: string;
  /** The files that this input was made or found from, which no output may replace. */
  madeFrom?: readonly string[];
  size?: number;
  /** Changes when the content does. An input without one can be read only once, from its start. */
  version?: string;
  /** Whether reading from the middle is quick. */
  canSeek?: boolean;
  /** Asks a server for the size, version and `canSeek`, once. `chunks` does so by itself. */
  probe?(signal?: AbortSignal): Promise<void>;
  /** Reads from `from` to the end. A chunk is valid only until the next one is asked for. */
  chunks(from: number, signal?: AbortSignal): AsyncIterable<Uint8Array>;
}

/** The version of a URL whose turn has not come. */
export const UNPROBED = "not asked for yet";

/** Deno lets no executable open stdin by its path, so that stands for `-`. */
export const isStdin = (name: string): boolean => /^(-|\/dev\/(stdin|fd\/0))$/.test(name);

export const isUrl = (name: string): boolean => /^https?:\/\//i.test(name);

/** Refuses an input in which `what` would have to seek, and cannot. */
export function requireSeeking({ name, canSeek, size }: Input, what: string, remedy: string): void {
  if (canSeek && size !== undefined) return;
  const why = isUrl(name) ? "the server takes no Range requests" : "a pipe cannot seek";
  throw new SluiceError(`${name}: ${what} needs seeking, but ${why}; ${remedy}`);
}

/** Small enough to be still in the processor's cache when it is copied on. */
export const READ_SIZE = 1 << 18;

/** `name` is what messages call the file. `folder` goes before both, and may be shared by many. */
export function fileInput(
  path: string,
  info: Deno.FileInfo,
  { name = path, folder = "" } = {},
): Input {
  return info.isFile
    ? new FileInput(folder, path, name, info.size, modifiedOf(info))
    : streamInput(folder + name, () => Deno.openSync(folder + path).readable);
}

/** A local file from its plain data. Reading it fails unless it is still of that version. */
export function reopenFile(file: { path: string; name: string; version: string }): Input {
  const [size, modified] = file.version.split(VERSION_JOINT);
  // Reproducible builds date their files 0, which `Date.parse` takes for the year 2000.
  const time = modified === "0" ? 0 : Date.parse(modified);
  return new FileInput("", file.path, file.name, Number(size), time);
}

const VERSION_JOINT = " bytes, modified ";

const modifiedOf = (info: Deno.FileInfo): number => info.mtime?.getTime() ?? 0;

/** A folder can hold a million files, so each keeps no closure and no text but its last name. */
class FileInput implements Input {
  constructor(
    private folder: string,
    private innerPath: string,
    private innerName: string,
    readonly size: number,
    private modified: number,
  ) {}

  get path(): string {
    return this.folder + this.innerPath;
  }

  get name(): string {
    return this.folder + this.innerName;
  }

  get canSeek(): boolean {
    return true;
  }

  get version(): string {
    return this.size + VERSION_JOINT + (this.modified && new Date(this.modified).toISOString());
  }

  async *chunks(from: number): AsyncGenerator<Uint8Array> {
    const buffer = allocate(Math.min(READ_SIZE, this.size || READ_SIZE));
    try {
      using file = Deno.openSync(this.path);
      if (from > 0) file.seekSync(from, Deno.SeekMode.Start);
      let position = from;
      do {
        const count = file.readSync(buffer);
        // A check after each read lets no byte of another version through.
        this.refuseChanged(file.statSync());
        if (count === null) return;
        position += count;
        yield buffer.subarray(0, count);
      } while (position !== this.size);
    } catch (error) {
      throw systemFailure(error, `read ${this.path}`);
    } finally {
      release(buffer);
    }
  }

  private refuseChanged(info: Deno.FileInfo): void {
    if (info.size === this.size && modifiedOf(info) === this.modified) return;
    throw new SluiceError(
      `${this.name} changed while the job was running; run it again once nothing writes there`,
    );
  }
}

/** An input that is read through `chunks`. It has no path, so that no other thread reads around that. */
export function withChunks(input: Input, chunks: Input["chunks"]): Input {
  return {
    name: input.name,
    address: input.address,
    // A URL's facts are known only once it has been asked for.
    get size() {
      return input.size;
    },
    get version() {
      return input.version;
    },
    get canSeek() {
      return input.canSeek;
    },
    probe: input.probe?.bind(input),
    chunks,
  };
}

export function streamInput(name: string, open: () => ReadableStream<Uint8Array>): Input {
  return {
    name,
    async *chunks(_from, signal) {
      const reader = open().getReader();
      const cancel = () => reader.cancel().catch(() => {});
      signal?.addEventListener("abort", cancel);
      try {
        for (let next; !(next = await reader.read()).done;) yield next.value;
        signal?.throwIfAborted();
      } finally {
        signal?.removeEventListener("abort", cancel);
        await cancel();
      }
    },
  };
}
