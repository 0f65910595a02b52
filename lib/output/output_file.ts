import { rmSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { SluiceError, systemFailure } from "../errors.ts";
import { syncFolder } from "../platform/durable.ts";
import { exists, isSameFile, PARTIAL_SUFFIX, tryLock } from "../platform/files.ts";
import { fileSink, type Sink, type SinkState } from "./sink.ts";

const LOCK = "lock";
const PERMISSIONS = 0o777;
export const OWNER_MAY_WRITE = 0o600;
/** Linux gives up here too. */
const MAX_LINKS = 40;

export interface OutputFileOptions {
  /** What the job reads, which no output may replace. */
  inputs?: readonly { name: string; size?: number; madeFrom?: readonly string[] }[];
  /** The URLs of the user's modules, which are no more to be overwritten than the inputs. */
  modules?: readonly string[];
  force?: boolean;
  /** The path is a folder that someone else fills, and only the lock and the state are kept here. */
  isFolder?: boolean;
  /** The path names the files of a dataset. */
  dataset?: {
    shardSize?: number;
    /** The job as a command line, if it is to have a card. */
    command?: string;
    onWarning?(message: string): void;
  };
}

/**
 * An output that one run at a time may write. It is `FILE.partial` until it is complete, and a
 * hidden folder beside it holds the lock and the job's state.
 */
export class OutputFile {
  readonly stateFolder: string;
  readonly partial: string;
  #path: string;
  #lock: Deno.FsFile;
  #file?: Deno.FsFile;
  #isClosed = false;

  constructor(path: string, { force, isFolder, ...read }: OutputFileOptions) {
    this.#path = path = isFolder ? path : followLinks(path);
    this.partial = path + PARTIAL_SUFFIX;
    const absolute = resolve(path);
    this.stateFolder = join(dirname(absolute), `.${basename(absolute)}.state`);
    try {
      for (const name of isFolder ? [] : [path, this.partial]) refuseOverwriting(name, read);
      this.#lock = this.#takeLock();
    } catch (error) {
      throw systemFailure(error, `write ${path}`);
    }
    if (isFolder || force || !exists(path)) return;
    // State without a partial file is that of a run that died just after it had finished.
    this.close({ keepState: exists(this.partial) });
    throw new SluiceError(`${path} exists; add --force to replace it`);
  }

  /** Opens the partial file, and cuts it to what an earlier run had `saved`. */
  open(saved?: SinkState): Sink {
    const length = saved?.length ?? 0;
    try {
      const file = this.#file = Deno.openSync(this.partial, { create: true, write: true });
      keepMode(this.#path, this.partial, OWNER_MAY_WRITE);
      file.truncateSync(length);
      file.seekSync(length, Deno.SeekMode.Start);
      return fileSink(file, this.partial, saved);
    } catch (error) {
      throw systemFailure(error, `write ${this.partial}`);
    }
  }

  /** Gives the complete output its name. */
  async publish(): Promise<void> {
    if (!this.#file) return;
    try {
      this.#file.close();
      this.#file = undefined;
      keepMode(this.#path, this.partial);
      Deno.renameSync(this.partial, this.#path);
    } catch (error) {
      throw systemFailure(error, `write ${this.#path}`);
    }
    await syncFolder(dirname(this.stateFolder));
  }

  /** Removes the job's state, or the files of it whose names start with `prefix`. */
  clearState(prefix = ""): void {
    for (const { name } of [...Deno.readDirSync(this.stateFolder)]) {
      if (name === LOCK || !name.startsWith(prefix)) continue;
      rmSync(join(this.stateFolder, name), { recursive: true, force: true, maxRetries: 3 });
    }
  }

  close({ keepState }: { keepState: boolean }): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    {
      using _lock = this.#lock;
      const isEmpty = this.#file?.statSync().size === 0;
      this.#file?.close();
      if (keepState && [...Deno.readDirSync(this.stateFolder)].length > 1) return;
      if (isEmpty) Deno.removeSync(this.partial);
      this.clearState();
      Deno.removeSync(join(this.stateFolder, LOCK));
    }
    try {
      // On NFS and Windows, a folder is not empty while a file that was in it is open.
      Deno.removeSync(this.stateFolder);
    } catch {
      // Another run has taken the folder over.
    }
  }

  #takeLock(): Deno.FsFile {
    Deno.mkdirSync(this.stateFolder, { recursive: true });
    const lock = tryLock(join(this.stateFolder, LOCK));
    if (lock) return lock;
    throw new SluiceError(
      `another run is writing ${this.#path}; wait for it, or name another output`,
    );
  }
}

/** Where a symbolic link leads, whether or not a file is there yet. The link itself is kept. */
export function followLinks(path: string): string {
  let target = path;
  for (let links = 0; exists(target) && Deno.lstatSync(target).isSymlink; links++) {
    if (links === MAX_LINKS) throw new SluiceError(`${path} is a link that leads in a circle`);
    target = resolve(Deno.realPathSync(dirname(target)), Deno.readLinkSync(target));
  }
  return target;
}

/** Gives a new file the permissions and the group of the one that it will replace, if any. */
export function keepMode(replaced: string, file: string, also = 0): void {
  try {
    const { mode, gid } = Deno.statSync(replaced);
    Deno.chmodSync(file, mode! & PERMISSIONS | also);
    Deno.chownSync(file, null, gid);
  } catch {
    // Nothing is replaced, the disk has no permissions, or the group is not one of the user's.
  }
}

export function refuseOverwriting(path: string, options: OutputFileOptions): void {
  if (!exists(path)) return;
  const info = Deno.statSync(path);
  if (info.isDirectory) throw new SluiceError(`${path} is a folder; name a file to write`);
  if (!info.isFile) throw new SluiceError(`${path} is not a file; name one to write`);
  if (findAmongInputs(info, options)) {
    throw new SluiceError(`${path} is an input; name another output`);
  }
}

/** The name by which the job reads a file, if it does. */
export function findAmongInputs(
  file: Pick<Deno.FileInfo, "size" | "ino" | "dev">,
  { inputs = [], modules = [] }: OutputFileOptions,
): string | undefined {
  const suspects = [
    ...inputs.flatMap(({ name, size, madeFrom }) => madeFrom ?? (size === file.size ? name : [])),
    ...modules.filter((url) => url.startsWith("file:")).map((url) => fileURLToPath(url)),
  ];
  return suspects.find((name) => exists(name) && isSameFile(Deno.statSync(name), file));
}
