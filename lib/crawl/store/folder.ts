// A crawl's folder: its lock, and its frontier and pages, which are committed together.
//
// An open frontier costs memory and file handles, so only so many are open at a time. Where more
// folders are crawled, each opens its frontier only for a moment, to make the updates that it has
// put off and to take several URLs. Its pages are written as they come.

import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { systemFailure } from "../../errors.ts";
import { tryLock } from "../../platform/files.ts";
import { Semaphore } from "../waiting.ts";
import { FolderBusyError } from "./folder_busy.ts";
import { Frontier } from "./frontier.ts";
import type { FrontierPool, Permit } from "./frontier_pool.ts";
import { PageStore, STATE_FOLDER } from "./page_store.ts";
import { Spool } from "./spool.ts";

const TICK_MS = 500;
/** In a crowded pool, a frontier stays open this long, for the uses that follow each other. */
const LINGER_MS = 2;
/** The first requests of a run are chosen one by one, so the first opening may last this long. */
const FIRST_OPENING_MS = 3000;
/** In a pool smaller than this, a long first opening would keep other folders from starting. */
const ROOMY_POOL = 128;
/** All open folders together commit about this often, and each at most once a tick. */
const COMMIT_GAP_MS = 20;

type Update = (frontier: Frontier) => void;

export class Folder {
  readonly failedList: string;
  /** Each is run before every commit. */
  readonly savers: Update[] = [];
  /** The keys of pages that a redirect stored while their own entries were under way. */
  readonly storedMeanwhile: Set<string> = new Set();
  readonly spool: Spool;
  #path: string;
  #pool: FrontierPool;
  #lock: Deno.FsFile;
  #mutex = new Semaphore(1);
  #frontier?: Frontier;
  #permit?: Permit;
  #store?: PageStore;
  #deferred: Update[] = [];
  #timer?: ReturnType<typeof setTimeout>;
  #hasChanged = false;
  #lastCommit = 0;
  #keepUntil = 0;
  #failure?: unknown;

  /** Creates and locks the folder. The system frees the lock however the process ends. */
  constructor(path: string, pool: FrontierPool) {
    this.#path = path;
    this.#pool = pool;
    this.failedList = join(path, STATE_FOLDER, "failed.jsonl");
    this.spool = new Spool(join(path, STATE_FOLDER, "spool"));
    let lock;
    try {
      Deno.mkdirSync(join(path, STATE_FOLDER), { recursive: true });
      lock = tryLock(join(path, STATE_FOLDER, "lock"));
    } catch (error) {
      throw systemFailure(error, `write ${path}`);
    }
    if (!lock) {
      throw new FolderBusyError(`another crawl is writing ${path}: wait for it, or stop it`);
    }
    this.#lock = lock;
    pool.folders++;
  }

  /** Whether each use opens the frontier anew. */
  get isCrowded(): boolean {
    return this.#pool.isCrowded;
  }

  /**
   * Runs `work` on the frontier and the pages. A crash keeps all that it does, or none of it. Work
   * that holds a reply in memory is `urgent`, and goes first in the line for the pool.
   */
  async use<Result>(
    work: (frontier: Frontier, store: PageStore) => Result,
    { signal, urgent = true }: { signal?: AbortSignal; urgent?: boolean } = {},
  ): Promise<Result> {
    while (true) {
      // The wait for the pool can be long, so it must not keep pages from being written.
      const again = this.#store !== undefined;
      let permit = this.#frontier ? undefined : await this.#pool.acquire({ signal, urgent, again });
      const done = await this.#exclusively(async () => {
        if (!this.#frontier && !permit) return undefined;
        if (!this.#frontier) [this.#permit, permit] = [permit, undefined];
        const frontier = this.#frontier ?? await this.#guarded(() => this.#open());
        return await this.#guarded(() => {
          this.#runDeferred(frontier);
          this.#hasChanged = true;
          return { result: work(frontier, this.#store!) };
        });
      }).finally(() => permit?.release());
      if (done) return done.result;
    }
  }

  /** Runs `work` on the pages alone, after any `use`. It must `defer` the record of what it writes. */
  usePages<Result>(work: (store: PageStore) => Result): Promise<Result> {
    return this.#exclusively(() =>
      this.#guarded(() => {
        const result = work(this.#store!);
        if (this.#frontier) this.#runDeferred(this.#frontier);
        else this.#store!.close();
        return result;
      })
    );
  }

  /** Puts off an update until the frontier is next used or committed. */
  defer(update: Update): void {
    this.#deferred.push(update);
  }

  /** Says that the frontier will not be needed for a while. */
  letGo(): void {
    this.#keepUntil = 0;
    if (this.#frontier) this.#tickIn(LINGER_MS);
  }

  /** Makes the updates that have been put off. */
  async catchUp(): Promise<void> {
    if (this.#deferred.length > 0) await this.use(() => {});
  }

  /** Writes the list of failed URLs anew, unless the run ended before it read the frontier. */
  async listFailures(any: boolean): Promise<void> {
    if (!this.#store) return;
    rmSync(this.failedList, { force: true });
    if (!any) return;
    await this.use((frontier) => {
      for (const failure of frontier.failures()) {
        appendFileSync(this.failedList, `${JSON.stringify(failure)}\n`);
      }
    });
  }

  async close(): Promise<void> {
    try {
      await this.catchUp();
      await this.#exclusively(() => this.#commit(true));
      await this.spool.remove();
    } finally {
      this.#pool.folders--;
      this.#lock.close();
    }
  }

  async #exclusively<Result>(task: () => Promise<Result>): Promise<Result> {
    await this.#mutex.acquire();
    try {
      if (this.#failure) throw this.#failure;
      return await task();
    } finally {
      this.#mutex.release();
    }
  }

  /** Work that broke off must never be committed, so the folder is of no more use in this run. */
  async #guarded<Result>(task: () => Result | Promise<Result>): Promise<Result> {
    try {
      return await task();
    } catch (error) {
      this.#failure = systemFailure(error, `write ${this.#path}`);
      this.#closeFiles();
      throw this.#failure;
    }
  }

  async #open(): Promise<Frontier> {
    this.#frontier = new Frontier(
      join(this.#path, STATE_FOLDER, "frontier.sqlite"),
      this.#permit!.among,
    );
    if (!this.#store) {
      this.#store = new PageStore(this.#path, this.#frontier.warcPosition);
      await this.#frontier.commitAt(this.#store.position);
      if (this.#pool.size >= ROOMY_POOL) this.#keepUntil = performance.now() + FIRST_OPENING_MS;
    }
    this.#lastCommit = performance.now();
    this.#tickIn(this.isCrowded ? LINGER_MS : TICK_MS);
    return this.#frontier;
  }

  #runDeferred(frontier: Frontier): void {
    for (const update of this.#deferred.splice(0)) {
      this.#hasChanged = true;
      update(frontier);
    }
    this.spool.clear();
  }

  #tickIn(ms: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#tick(), ms);
  }

  async #tick(): Promise<void> {
    const timer = this.#timer;
    const isDue = performance.now() - this.#lastCommit > COMMIT_GAP_MS * this.#permit!.among;
    const closes = this.#permit!.isBrief || (this.isCrowded && performance.now() > this.#keepUntil);
    // A failure is kept, and thrown at the folder's next use.
    if (closes || isDue) await this.#exclusively(() => this.#commit(closes)).catch(() => {});
    if (this.#timer === timer) this.#tickIn(TICK_MS);
  }

  #commit(closes: boolean): Promise<void> {
    return this.#guarded(async () => {
      const frontier = this.#frontier, store = this.#store!;
      if (!frontier) return;
      if (this.#hasChanged || this.#deferred.length > 0) {
        await store.flush();
        this.#runDeferred(frontier);
        for (const save of this.savers) save(frontier);
        await frontier.commitAt(store.position);
        this.#hasChanged = false;
        this.#lastCommit = performance.now();
      }
      if (!closes && !frontier.hasLongLog) return;
      await frontier.checkpoint();
      this.#closeFiles();
    });
  }

  #closeFiles(): void {
    const frontier = this.#frontier;
    clearTimeout(this.#timer);
    this.#permit?.release();
    this.#frontier = this.#timer = this.#permit = undefined;
    this.#store?.close();
    frontier?.close();
  }
}
