// Crawls the units of a queue. A folder's lock and frontier see to it that no page is stored twice.

import { SluiceError } from "../../errors.ts";
import { exists } from "../../platform/files.ts";
import { pause } from "../../queue/abortable.ts";
import { type Assignment, serveUnits, SHARED_STORAGE_ADVICE } from "../../queue/serve_units.ts";
import type { CrawlWorkerOptions, RunOptions } from "../options.ts";
import type { CrawlUnit, CrawlUnitReport } from "./crawl_units.ts";
import { Crawler } from "../schedule/crawler.ts";
import { FolderBusyError } from "../store/folder_busy.ts";
import { readerPool } from "../read/readers.ts";

/** A polite crawl mostly waits, so one machine takes many. */
const UNITS_AT_ONCE = 200;
const BUSY_RETRY_MS = 1000;
const REVISED = new Error("the crawl was submitted again with other options");

export async function serveCrawls(options: CrawlWorkerOptions): Promise<never> {
  using crawler = new Crawler(readerPool(options.workers));
  const { concurrency = UNITS_AT_ONCE, onEvent } = options;
  return await serveUnits<CrawlUnit, CrawlUnitReport>(
    "crawl",
    (assignment) => crawlUnit(assignment, crawler, onEvent),
    { ...options, concurrency },
  );
}

async function crawlUnit(
  assignment: Assignment<CrawlUnit, CrawlUnitReport>,
  crawler: Crawler,
  onEvent: RunOptions["onEvent"],
): Promise<CrawlUnitReport> {
  const storedBefore = { ...assignment.earlier?.storedBefore };
  const ownPages: RunOptions["ownPages"] = (stored, { folder, host }) =>
    Math.max(stored - (storedBefore[`${host} ${folder}`] ??= stored), 0);
  for (;;) {
    const { sources, options, deadline = Infinity, marker } = assignment.unit;
    if (!exists(marker)) {
      throw new SluiceError(`this worker cannot see ${options.output}; ${SHARED_STORAGE_ADVICE}`);
    }
    const revision = new AbortController();
    assignment.onRevised = () => revision.abort(REVISED);
    const { done, status } = crawler.start(sources, {
      ...options,
      signal: AbortSignal.any([assignment.signal, revision.signal]),
      maxTime: Math.max(deadline - Date.now(), 0) / 1000,
      onEvent,
      ownPages,
    });
    assignment.report = () => ({ storedBefore, status: status() });
    try {
      const { sites } = await done;
      return { storedBefore, sites, status: status() };
    } catch (error) {
      if (error === REVISED) continue;
      // A frozen worker keeps its locks, and gives them up when it wakes or dies.
      if (!(error instanceof FolderBusyError)) throw error;
      assignment.report = () => ({ storedBefore, obstacle: error.message });
      await pause(BUSY_RETRY_MS, assignment.signal);
    }
  }
}
