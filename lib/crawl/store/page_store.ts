// The visible files of a crawl's folder.

import { closeSync, existsSync, openSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { SluiceError } from "../../errors.ts";
import { syncFolder } from "../../platform/durable.ts";
import { VERSION } from "../../version.ts";
import { storedName } from "../../warc/stored_page.ts";
import { warcinfoRecord } from "../../warc/warc_writer.ts";
import type { WarcPosition } from "./frontier.ts";
import { syncFile } from "./sync_file.ts";

/** The hidden folder for all that is not a page. */
export const STATE_FOLDER = ".crawl";
const WARC_FILE_BYTES = 1e9;

export class PageStore {
  #folder: string;
  #position: WarcPosition;
  #file?: number;
  #isSynced = true;
  #hasNewNames = false;
  /** The pages' files that wait in `#draftFolder` for the next flush. */
  #drafts = new Set<string>();

  /** Cuts off what was written after `committed`. The frontier still has those pages queued. */
  constructor(folder: string, committed: WarcPosition) {
    this.#folder = folder;
    this.#position = { ...committed };
    rmSync(this.#draftFolder, { recursive: true, force: true });
    const path = this.#warcPath;
    if (committed.serial === 0) this.#nextWarc();
    else if (!existsSync(path)) {
      // The user has moved the file away.
      if (committed.length > 0) this.#nextWarc();
    } else if (committed.length === 0) Deno.removeSync(path);
    else {
      const { size } = Deno.statSync(path);
      if (size > committed.length) Deno.truncateSync(path, committed.length);
      if (size < committed.length) {
        throw new SluiceError(
          `${path} has lost pages: it holds ${size} of ${committed.length} bytes. ` +
            "Restore it, or move it away to go on without them",
        );
      }
    }
  }

  get position(): WarcPosition {
    return this.#position;
  }

  appendRecord(record: Uint8Array): void {
    if (this.#position.length === 0) {
      this.#append(warcinfoRecord(basename(this.#warcPath), { software: `Sluice/${VERSION}` }));
      this.#hasNewNames = true;
    }
    this.#append(record);
  }

  /** A page's file appears at the next flush. Writing it again after a crash does no harm. */
  writeFile(url: string, json: Uint8Array): void {
    if (this.#drafts.size === 0) Deno.mkdirSync(this.#draftFolder, { recursive: true });
    const name = storedName(url);
    Deno.writeFileSync(join(this.#draftFolder, name), json);
    this.#drafts.add(name);
  }

  /** Waits until the pages are on the disk. `position` must be committed before the next one. */
  async flush(): Promise<void> {
    await this.#publishDrafts();
    if (this.#hasNewNames) await syncFolder(this.#folder);
    this.#hasNewNames = false;
    if (this.#isSynced) return;
    this.#isSynced = true;
    this.close();
    await syncFile(this.#warcPath);
    if (this.#position.length >= WARC_FILE_BYTES) this.#nextWarc();
  }

  close(): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  /** A file gets its name only once it is synced, so that a power cut leaves none empty. */
  async #publishDrafts(): Promise<void> {
    const names = [...this.#drafts];
    this.#drafts.clear();
    await Promise.all(names.map((name) => syncFile(join(this.#draftFolder, name))));
    for (const name of names) {
      Deno.renameSync(join(this.#draftFolder, name), join(this.#folder, name));
      this.#hasNewNames = true;
    }
  }

  get #draftFolder(): string {
    return join(this.#folder, STATE_FOLDER, "drafts");
  }

  get #warcPath(): string {
    const serial = String(this.#position.serial).padStart(5, "0");
    return join(this.#folder, `${basename(this.#folder)}-${serial}.warc.gz`);
  }

  #nextWarc(): void {
    do this.#position = { serial: this.#position.serial + 1, length: 0 }; while (
      existsSync(this.#warcPath)
    );
  }

  #append(bytes: Uint8Array): void {
    writeFileSync(this.#file ??= openSync(this.#warcPath, "a"), bytes);
    this.#position.length += bytes.length;
    this.#isSynced = false;
  }
}
