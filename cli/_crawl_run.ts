import { crawl } from "../lib/crawl/crawl.ts";
import { settingsOf, type SingleCrawlOptions } from "../lib/crawl/options.ts";
import type { PlannedSource } from "../lib/crawl/schedule/plan.ts";
import { UsageError } from "../lib/errors.ts";
import { CrawlDisplay, summarize } from "./_crawl_display.ts";
import { type SourceFlags, sourcesOf } from "./_crawl_sources.ts";
import { interruptSignal, say } from "./_program.ts";
import { queuePassword, type WorkerFlags } from "./_queue.ts";

export interface CrawlFlags extends SourceFlags, SingleCrawlOptions {
  dryRun?: boolean;
  server?: string;
  quiet?: boolean;
  verbose?: boolean;
}

export async function runCrawl(urls: string[], flags: CrawlFlags): Promise<void> {
  const sources = await sourcesOf(urls, flags);
  if (flags.dryRun) {
    settingsOf({ ...flags, output: "." });
    return printPlan(sources);
  }
  if (flags.server !== undefined) {
    return (await import("./_crawl_server.ts")).scheduleAll(flags.server, sources, flags);
  }
  if (!flags.output) throw new UsageError("say where the pages go, with -o FOLDER");
  const signal = interruptSignal();
  const display = new CrawlDisplay(flags);
  try {
    const report = await crawl(sources, {
      ...flags,
      queuePassword: flags.queue && queuePassword(),
      signal,
      onWarning: (message) => (display.clear(), say(message)),
      onEvent: (event) => display.log(event),
      onStatus: (status) => display.update(status),
    }).finally(() => display.clear());
    summarize(report, flags);
  } catch (error) {
    if (signal.aborted && error === signal.reason) say("the same command goes on from here");
    throw error;
  }
}

export async function runWorker(flags: WorkerFlags): Promise<never> {
  const { serveCrawlQueue } = await import("../lib/crawl/queue/queue_worker.ts");
  const display = new CrawlDisplay({ ...flags, quiet: true });
  return await serveCrawlQueue({ ...flags, onEvent: (event) => display.log(event) });
}

function printPlan(sources: PlannedSource[]): void {
  for (const { name, lang = null, url } of sources) {
    console.log("%s", JSON.stringify({ name, lang, url }));
  }
}
