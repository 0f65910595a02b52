import type { Source } from "../sources/source.ts";
import type { SingleCrawlOptions } from "./options.ts";
import { readerPool } from "./read/readers.ts";
import { FEW_SITES } from "./schedule/limits.ts";
import type { CrawlReport } from "./status.ts";

const STATUS_MS = 250;
/** From this delay on, one worker keeps up with hundreds of sites. More would only take memory. */
const ONE_WORKER_DELAY = 0.5;
const SITES_PER_WORKER = 400;

/**
 * Crawls sites into `options.output`, or goes on with the crawl that is there.
 *
 * ```ts
 * import { strictEqual } from "node:assert";
 *
 * const server = Deno.serve(
 *   { hostname: "127.0.0.1", port: 0, onListen() {} },
 *   () => new Response('<a href="/news">News</a>', { headers: { "content-type": "text/html" } }),
 * );
 * const output = await Deno.makeTempDir();
 *
 * const report = await crawl([{ url: `http://127.0.0.1:${server.addr.port}/`, name: "demo" }], {
 *   output,
 *   delay: 0,
 *   allowPrivate: true,
 *   signal: new AbortController().signal,
 * });
 * strictEqual(report.pages, 2);
 *
 * await server.shutdown();
 * await Deno.remove(output, { recursive: true });
 * ```
 */
export async function crawl(
  sources: string | (string | Source)[],
  options: SingleCrawlOptions,
): Promise<CrawlReport> {
  const { queue, sitemapOnly, delay = ONE_WORKER_DELAY } = options;
  const all = [sources].flat().map((url) => typeof url === "string" ? { url } : url)
    .map((source) => sitemapOnly ? { ...source, sitemapOnly } : source);
  if (queue !== undefined) {
    return await (await import("./queue/queued_crawl.ts")).crawlOnQueue(all, { ...options, queue });
  }
  const isFew = all.length <= FEW_SITES;
  using readers = readerPool(
    options.workers ??
      (delay >= ONE_WORKER_DELAY && all.length <= SITES_PER_WORKER ? 1 : undefined),
  );
  // A worker takes longer to start than the crawler does to load, so it goes first.
  if (isFew) readers.warm(1);
  using crawler = new (await import("./schedule/crawler.ts")).Crawler(readers, {
    sites: all.length,
  });
  const { done, status } = crawler.start(all, options);
  const tell = () => options.onStatus?.(status());
  const ticker = setInterval(tell, STATUS_MS);
  try {
    return await done;
  } finally {
    clearInterval(ticker);
    tell();
  }
}
