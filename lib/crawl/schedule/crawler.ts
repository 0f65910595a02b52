import { setImmediate } from "node:timers/promises";
import { HeapTrimmer } from "../../platform/heap_trimmer.ts";
import type { Pool } from "../../threads/pool.ts";
import type { Source } from "../../sources/source.ts";
import { Fetcher } from "../fetch/fetcher.ts";
import { Folder } from "../store/folder.ts";
import { Hosts } from "../fetch/hosts.ts";
import { Monitor } from "../monitor.ts";
import { type RunOptions, settingsOf } from "../options.ts";
import { FrontierPool } from "../store/frontier_pool.ts";
import { type Limits, limitsFor } from "./limits.ts";
import { type FolderPlan, planFolders, planSource } from "./plan.ts";
import { Site, TIME_LIMIT } from "./site.ts";
import type { CrawlReport, CrawlStatus, SiteReport } from "../status.ts";
import type { CrawlContext } from "./visitor.ts";
import { LONGEST_TIMER, Semaphore } from "../waiting.ts";

const REPLIES_IN_MEMORY = 64;
const LARGE_REPLIES = 4;

/** A crawl under way. */
export interface Crawl {
  /** Settles when the crawl has ended, saved its place and unlocked its folders. */
  done: Promise<CrawlReport>;
  /** A cheap snapshot, also after the end. */
  status(): CrawlStatus;
}

/** What the crawls of a process share. */
interface Resources extends Pick<CrawlContext, "network" | "largeReplies" | "openLists"> {
  folders: Semaphore;
  frontiers: FrontierPool;
}

function resourcesFor(limits: Limits): Resources {
  return {
    network: {
      hosts: new Hosts(),
      inFlight: new Semaphore(REPLIES_IN_MEMORY),
      activeConnections: new Semaphore(limits.activeConnections),
      idleConnections: new Semaphore(limits.idleConnections),
    },
    largeReplies: new Semaphore(LARGE_REPLIES),
    openLists: new Semaphore(1),
    folders: new Semaphore(limits.folders),
    frontiers: new FrontierPool(limits.frontiers),
  };
}

export interface CrawlerOptions extends Partial<Limits> {
  /** The most sites that it will be given, if that is known. */
  sites?: number;
}

/** Runs any number of crawls, which share their workers and the limits of each host. */
export class Crawler {
  #pool: Pool;
  #options: CrawlerOptions;
  #resources?: Resources;
  /** With thousands of folders, each request and update waits long enough to reach the old heap. */
  #trimmer = new HeapTrimmer({ slack: 72 << 20 });

  /** Takes over `readers`, a `readerPool`. */
  constructor(readers: Pool, options: CrawlerOptions = {}) {
    this.#pool = readers;
    this.#options = options;
  }

  /**
   * Starts a crawl, or goes on with the one that its folders hold. Wrong options throw a
   * `UsageError` at once. `done` rejects with a `FolderBusyError` where another crawl has a folder.
   */
  start(sources: Source[], options: RunOptions): Crawl {
    const settings = settingsOf(options);
    const planned = sources.map((source) => planSource(source, settings.lang));
    const plans = planFolders(planned, settings.output);
    const trusted = planned.filter((source) => source.trusted).map(({ url }) => new URL(url).host);
    const monitor = new Monitor(plans.flatMap((plan) => plan.sites).length, settings.onEvent);
    const { sites = Infinity, ...limits } = this.#options;
    const resources = this.#resources ??= resourcesFor({
      ...limitsFor(sites, settings.output),
      ...limits,
    });
    const fetcher = new Fetcher(resources.network, settings, monitor, new Set(trusted));
    const scheduler = new FolderScheduler({
      settings,
      monitor,
      fetcher,
      pool: this.#pool,
      ...resources,
    });
    this.#pool.warm(1);
    return { done: scheduler.crawl(plans), status: () => monitor.snapshot() };
  }

  /** Stops the workers. Crawls should have ended by then. */
  close(): void {
    this.#pool.close();
    this.#trimmer[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** One run over the folders of a crawl. */
class FolderScheduler {
  #live = new Set<Site>();
  #stopping = new AbortController();
  #failure?: { error: unknown };

  constructor(private context: CrawlContext & Resources) {}

  async crawl(plans: FolderPlan[]): Promise<CrawlReport> {
    const { settings: { signal, maxTime }, monitor, fetcher, folders } = this.context;
    const abort = () => this.#fail(signal!.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    const timer = maxTime * 1000 < LONGEST_TIMER
      ? setTimeout(() => this.#stop(TIME_LIMIT), maxTime * 1000)
      : undefined;
    const reports: SiteReport[][] = [];
    const running = new Set<Promise<unknown>>();
    for (const [index, plan] of plans.entries()) {
      const hasPermit = await folders.acquire(this.#stopping.signal).then(() => true, () => false);
      const task = this.#crawlFolder(plan).then((sites) => {
        reports[index] = sites;
        running.delete(task);
        if (hasPermit) folders.release();
      });
      running.add(task);
    }
    await Promise.all(running);
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
    fetcher.close();
    monitor.end();
    if (this.#failure) throw this.#failure.error;
    return { ...monitor.counts, seconds: monitor.seconds, sites: reports.flat() };
  }

  async #crawlFolder(plan: FolderPlan): Promise<SiteReport[]> {
    const sites = plan.sites.map((site) => new Site(site, this.context));
    try {
      if (this.#failure) return [];
      if (this.#stopping.signal.aborted) return sites.map((site) => site.report("time limit"));
      for (const site of sites) this.#live.add(site);
      const folder = new Folder(plan.path, this.context.frontiers);
      try {
        // Every folder that there is room for is locked, or found busy, before any is opened.
        await setImmediate();
        const reports = await Promise.all(
          sites.map((site) => site.run(folder).catch((error) => this.#fail(error))),
        );
        await folder.listFailures(sites.some((site) => site.stats.totals.failed > 0));
        return reports.filter((report) => report !== undefined);
      } finally {
        await folder.close();
      }
    } catch (error) {
      this.#fail(error);
      return [];
    } finally {
      for (const site of sites) this.#live.delete(site);
    }
  }

  #fail(error: unknown): undefined {
    this.#failure ??= { error };
    this.#stop(error);
  }

  #stop(reason: unknown): void {
    if (this.#stopping.signal.aborted) return;
    this.#stopping.abort(reason);
    for (const site of this.#live) site.stop(reason);
    this.context.fetcher.close(reason);
  }
}
