// Runs a crawl on the workers of a queue, and adds up what they report.

import { createHash } from "node:crypto";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { type SluiceError, systemFailure } from "../../errors.ts";
import { tryLock } from "../../platform/files.ts";
import type { QueueOptions } from "../../queue/options.ts";
import { Submission, type Ticket } from "../../queue/submission.ts";
import type { Source } from "../../sources/source.ts";
import { addTotals, noStats, noTotals, SHOWN, sumOf } from "../counts.ts";
import { type CrawlUnit, type CrawlUnitReport, groupByHost } from "./crawl_units.ts";
import { FolderBusyError } from "../store/folder_busy.ts";
import { type CrawlOptions, settingsOf, type SingleCrawlOptions } from "../options.ts";
import { type FolderPlan, planFolders, planSource } from "../schedule/plan.ts";
import type { CrawlReport, SiteReport } from "../status.ts";

const SHARED_OPTIONS = [
  ...["store", "lang", "sitemap", "since", "include", "exclude", "maxPages", "maxDepth", "delay"],
  ...["hostConcurrency", "timeout", "userAgent", "allowPrivate", "retryFailed", "refresh"],
] as (keyof CrawlOptions)[];

export async function crawlOnQueue(
  typed: Source[],
  given: SingleCrawlOptions & QueueOptions,
): Promise<CrawlReport> {
  const { maxTime } = settingsOf(given);
  const start = Date.now();
  const output = resolve(given.output);
  const options = { ...Object.fromEntries(SHARED_OPTIONS.map((key) => [key, given[key]])), output };
  const sources = typed.map((source) => planSource(source, given.lang));
  const plans = planFolders(sources, output);
  const id = idOf(plans);
  const marker = join(output, `.queue-${id}`);
  const deadline = maxTime === Infinity ? undefined : start + maxTime * 1000;
  const groups = groupByHost(plans);

  await using cleanUp = new AsyncDisposableStack();
  const submission = await Submission.open<CrawlUnit, CrawlUnitReport>("crawl", given);
  try {
    cleanUp.use(holdMarker(marker, output));
  } finally {
    cleanUp.use(submission);
  }

  const tickets = new Set<Ticket<CrawlUnitReport>>();
  const sites: SiteReport[] = [];
  const failures: SluiceError[] = [];
  const obstacles = new Set<string>();
  const siteCount = plans.flatMap((plan) => plan.sites).length;
  let past = noStats();
  const pastTotals = noTotals();
  for (let next = 0; next < groups.length || tickets.size > 0;) {
    for (; next < groups.length && submission.isRunningLow; next++) {
      const sources = groups[next].flatMap((plan) => plan.sites).flatMap((site) => site.sources);
      const unit = { sources, options, deadline, marker };
      tickets.add(await submission.add(`crawl-${id}-${next}`, sources[0].url, unit));
    }
    await submission.poll();
    for (const ticket of tickets) {
      const { state, report: { obstacle, status, sites: ended = [] } = {}, failure } = ticket;
      if (obstacle && !obstacles.has(obstacle)) given.onWarning?.(obstacle);
      if (obstacle) obstacles.add(obstacle);
      if (failure) failures.push(failure);
      else if (state !== "done") continue;
      tickets.delete(ticket);
      for (const site of ended) sites.push(site);
      if (status) past = sumOf([past, status]);
      if (status) addTotals(pastTotals, status.totals);
    }
    const live = [...tickets].flatMap(({ report }) => report?.status ?? []);
    given.onStatus?.({
      ...sumOf([past, ...live]),
      totals: [pastTotals, ...live.map(({ totals }) => totals)].reduce(addTotals, noTotals()),
      seconds: (Date.now() - start) / 1000,
      sites: siteCount,
      sitesEnded: live.reduce((sum, status) => sum + status.sitesEnded, sites.length),
      fetching: live.flatMap((status) => status.fetching).slice(0, SHOWN),
    });
  }
  for (const { message } of failures.slice(0, -1)) given.onWarning?.(message);
  if (failures.length > 0) throw failures.at(-1);

  const order = new Map(sources.map(({ url }, index) => [url, index]));
  sites.sort((a, b) => order.get(a.url)! - order.get(b.url)!);
  const { statusCodes: _, recentErrors: __, ...counts } = past;
  const seconds = (Date.now() - start) / 1000;
  return { ...counts, seconds, sites };
}

/** A crawl of the same sites into the same folders takes over the units that are still under way. */
function idOf(plans: FolderPlan[]): string {
  const sites = plans.map(({ path, sites }) => [path, sites.map(({ host }) => host)]);
  return createHash("sha256").update(JSON.stringify(sites)).digest("hex").slice(0, 32);
}

function holdMarker(path: string, output: string): Disposable {
  let file: Deno.FsFile | undefined;
  try {
    Deno.mkdirSync(output, { recursive: true });
    file = tryLock(path);
  } catch (error) {
    throw systemFailure(error, `write ${output}`);
  }
  if (!file) {
    throw new FolderBusyError(
      `a crawl of the same sites is already writing ${output}: wait for it, or stop it`,
    );
  }
  return {
    [Symbol.dispose]() {
      file.close();
      rmSync(path, { force: true });
    },
  };
}
