// Rows that wait for their group to fill. They move to the job's folder when memory is short and at
// checkpoints, so neither has a say in where a group ends.

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { allocate } from "../../platform/bytes.ts";
import { findFault, type SinkState } from "../sink.ts";
import { AppendedFile, type Extent, syncAll } from "./appended_file.ts";
import type { RawGroup } from "./group_format.ts";

const PAGE_BYTES = 1 << 15;
const PAGES_IN_MEMORY = 1 << 9;

/** The rows of one group: those in its file, and then those in its pages. */
class HeldGroup implements RawGroup {
  rows = 0;
  byteLength = 0;
  file?: AppendedFile;
  pages: Uint8Array[] = [];
  /** The bytes in the last page. */
  filled = PAGE_BYTES;

  get inMemory(): Uint8Array[] {
    return this.pages.map((page, at) =>
      at === this.pages.length - 1 ? page.subarray(0, this.filled) : page
    );
  }

  read(): Uint8Array {
    const bytes = allocate(this.byteLength);
    this.file?.readInto(bytes);
    const start = this.file?.length ?? 0;
    this.inMemory.forEach((page, at) => bytes.set(page, start + at * PAGE_BYTES));
    return bytes;
  }
}

interface SavedRows {
  /** How many files have been made. */
  files: number;
  groups: ({ key: string; file: string; rows: number } & Extent)[];
}

/** What a checkpoint holds of a writer of groups. */
export interface SavedGroups {
  held: SavedRows;
  /** What the format has settled. */
  format?: unknown;
}

export const savedGroupsOf = (saved?: SinkState): SavedGroups | undefined =>
  saved?.groups as SavedGroups | undefined;

export function findFaultInGroups(folder: string, saved?: SinkState): string | undefined {
  return savedGroupsOf(saved)?.held.groups.values()
    .map(({ file, length, crc }) => findFault(join(folder, file), { length, crc })).find(Boolean);
}

/** An unfinished group for each key. */
export class HeldRows {
  readonly groups: Map<string, HeldGroup> = new Map();
  #sparePages: Uint8Array[] = [];
  #pageCount = 0;
  #files: number;
  /** The files of the last two checkpoints, since the newer may not have reached the disk. */
  #needed: Set<AppendedFile>[] = [];
  #spent = new Set<AppendedFile>();

  /** Without a folder, all stays in memory. */
  constructor(private folder?: string, state?: SavedRows) {
    this.#files = state?.files ?? 0;
    for (const { key, file, rows, ...saved } of state?.groups ?? []) {
      const kept = { rows, byteLength: saved.length };
      Object.assign(this.groupOf(key), kept).file = new AppendedFile(join(folder!, file), {
        saved,
      });
    }
    this.#needed = [new Set(this.#currentFiles())];
  }

  groupOf(key: string): HeldGroup {
    let group = this.groups.get(key);
    if (!group) this.groups.set(key, group = new HeldGroup());
    return group;
  }

  add(group: HeldGroup, bytes: Uint8Array, rows: number): void {
    group.rows += rows;
    group.byteLength += bytes.length;
    for (let at = 0; at < bytes.length;) {
      if (group.filled === PAGE_BYTES) this.#addPage(group);
      const count = Math.min(bytes.length - at, PAGE_BYTES - group.filled);
      const part = count === bytes.length ? bytes : bytes.subarray(at, at + count);
      group.pages[group.pages.length - 1].set(part, group.filled);
      group.filled += count;
      at += count;
    }
  }

  /** Ends a key's group, which stays readable until it is freed. */
  take(key: string): HeldGroup {
    const group = this.groupOf(key);
    this.groups.delete(key);
    this.#pageCount -= group.pages.length;
    return group;
  }

  free(group: HeldGroup): void {
    this.#freePages(group);
    if (group.file) this.#spent.add(group.file);
    this.#removeSpent();
  }

  /** Notes the state at once, and resolves to it when it is on the disk. */
  async save(): Promise<SavedRows> {
    this.#spill();
    const files = this.#currentFiles();
    this.#needed = [this.#needed.at(-1)!, new Set(files)];
    this.#removeSpent();
    const groups = [...this.groups].filter(([, { file }]) => file).map(([key, { file, rows }]) => {
      return { key, file: basename(file!.path), rows, ...file!.extent };
    });
    const saved = { files: this.#files, groups };
    await syncAll(files);
    return saved;
  }

  #currentFiles(): AppendedFile[] {
    return [...this.groups.values()].flatMap(({ file }) => file ?? []);
  }

  #addPage(group: HeldGroup): void {
    if (this.#pageCount >= Math.max(PAGES_IN_MEMORY, this.groups.size * 2) && this.folder) {
      this.#spill();
    }
    this.#pageCount++;
    group.pages.push(this.#sparePages.pop() ?? allocate(PAGE_BYTES));
    group.filled = 0;
  }

  #spill(): void {
    for (const group of this.groups.values()) {
      if (group.pages.length === 0) continue;
      group.file ??= new AppendedFile(join(this.folder!, `rows-${++this.#files}`), { mode: 0o600 });
      group.file.append(group.inMemory);
      this.#freePages(group);
    }
    this.#pageCount = 0;
  }

  #freePages(group: HeldGroup): void {
    for (const page of group.pages.splice(0)) this.#sparePages.push(page);
    group.filled = PAGE_BYTES;
  }

  #removeSpent(): void {
    for (const file of this.#spent) {
      if (this.#needed.some((files) => files.has(file))) continue;
      rmSync(file.path, { force: true });
      this.#spent.delete(file);
    }
  }
}
