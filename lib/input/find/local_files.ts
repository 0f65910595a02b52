// The files that a path, a folder or a glob stands for.

import { globSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { SluiceError, systemFailure } from "../../errors.ts";
import { exists } from "../../platform/files.ts";
import { fileInput, type Input } from "../input.ts";
import { type TakesFile, whyNoData, whyPassedOver } from "../no_data.ts";
import { inNaturalOrder } from "./natural_order.ts";

export interface FolderOptions {
  /** Gives false for the files of a folder that are known to be no data of the job's format. */
  takesFile?: TakesFile;
  /** Hears of each file that is left out, with a reason such as "checksum files". */
  onLeftOut?(reason: string, name: string): void;
}

const GLOB = /[*?[{]/;

/** Timers and signals get a turn after this many files. */
const FILES_PER_TURN = 2048;

/** Gathers files in order. */
export class LocalFiles {
  /** The real path of each input that is a symbolic link. */
  readonly links: Map<Input, string> = new Map();

  constructor(private found: Input[], private options: FolderOptions) {}

  async add(path: string): Promise<void> {
    const isGlob = GLOB.test(path) && !exists(path);
    const before = this.found.length;
    await (isGlob ? this.#addMatches(path) : this.#visit("", path, { parents: [] }));
    if (this.found.length > before) return;
    throw new SluiceError(isGlob ? `no file matches ${path}` : `${path} holds no file to read`);
  }

  async #addMatches(glob: string): Promise<void> {
    // `dumps/*` is as good as the folder, while `*.txt` says which files are meant.
    const isWholeFolder = glob.endsWith("*");
    const paths = inNaturalOrder(globSync(glob));
    const matched = new Set(glob.includes("**") ? paths : []);
    for (const path of paths) {
      if (isWithinAny(path, matched)) continue;
      await this.#visit("", path, {
        parents: [],
        inner: isWholeFolder ? basename(path) : undefined,
      });
    }
  }

  /** `inner` is the path within the folder that was named. A file that was named itself has none. */
  async #visit(
    folder: string,
    name: string,
    { parents, inner }: { parents: string[]; inner?: string },
  ): Promise<void> {
    const { takesFile, onLeftOut } = this.options, path = folder + name;
    try {
      const passedOver = inner && whyPassedOver(inner);
      if (passedOver) return onLeftOut?.(passedOver, path);
      const own = Deno.lstatSync(path);
      const info = own.isSymlink ? Deno.statSync(path) : own;
      if (info.isDirectory) return await this.#visitFolder(path, parents, inner);
      const reason = inner && whyNoData(inner, takesFile);
      if (reason) return onLeftOut?.(reason, path);
      const input = fileInput(name, info, { folder });
      if (own.isSymlink && info.isFile) this.links.set(input, Deno.realPathSync(path));
      if (this.found.push(input) % FILES_PER_TURN === 0) await setImmediate();
    } catch (error) {
      if (!path.includes("\uFFFD")) throw systemFailure(error, `read ${path}`);
      throw new SluiceError(`cannot read ${path}: its name is not UTF-8; rename it`);
    }
  }

  async #visitFolder(path: string, above: string[], inner?: string): Promise<void> {
    // A link back to a folder above would never end.
    const real = Deno.realPathSync(path);
    if (above.includes(real)) return;
    const parents = [...above, real];
    // `readDirSync` holds 400 bytes for each entry.
    const names = await Array.fromAsync(Deno.readDir(path), (entry) => entry.name);
    const folder = join(path, "_").slice(0, -1);
    for (const name of inNaturalOrder(names)) {
      await this.#visit(folder, name, { parents, inner: inner ? `${inner}/${name}` : name });
    }
  }
}

function isWithinAny(path: string, folders: Set<string>): boolean {
  if (folders.size === 0) return false;
  const parent = dirname(path);
  return parent !== path && (folders.has(parent) || isWithinAny(parent, folders));
}
