/**
 * Sluice turns the open web's dumps and sites into datasets, on all cores.
 *
 * | For | Start with | As a Web Stream |
 * | --- | --- | --- |
 * | MediaWiki XML dumps | {@link map}, {@link queryDump}, {@link openDump} | {@link RevisionParseStream} |
 * | DMOZ and Curlie | {@link readDmoz}, {@link DmozParser} | {@link DmozParseStream} |
 * | Wikibase and Wikidata JSON | {@link queryEntities} | {@link EntityParseStream} |
 * | Live sites | {@link crawl}, {@link startCrawlServer} | |
 * | Crawled pages | {@link processCorpus}, {@link extractArticle} | {@link WarcParseStream} |
 *
 * Importing this module starts nothing and needs no permission.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 * import { map } from "./mod.ts";
 *
 * const xml = "<mediawiki><page><title>Sluice</title></page></mediawiki>";
 * const mapper = "data:text/javascript,export function* page({ title }) { yield { title }; }";
 * for await (const row of map(mapper, new Blob([xml]).stream())) {
 *   assert.deepEqual(row, { title: "Sluice" });
 * }
 * ```
 *
 * @module
 */

// Deno 2.7 and older stop at the first text import, before any code runs. They show its address.
import "data:,Sluice needs Deno 2.9 or later" with { type: "text" };
import "./lib/platform/deno_version.ts";

export * from "./lib/mediawiki/mod.ts";
export * from "./lib/dmoz/mod.ts";
export * from "./lib/wikibase/mod.ts";
export * from "./lib/corpus/mod.ts";

export { crawl } from "./lib/crawl/crawl.ts";
export type { CrawlOptions, CrawlWorkerOptions, SingleCrawlOptions } from "./lib/crawl/options.ts";
export type * from "./lib/crawl/status.ts";
export { startCrawlServer } from "./lib/crawl/server/serve.ts";
export { serveCrawlQueue } from "./lib/crawl/queue/queue_worker.ts";
export type { CrawlServer, ServerOptions } from "./lib/crawl/server/options.ts";
export { FolderBusyError } from "./lib/crawl/store/folder_busy.ts";
export type { Source } from "./lib/sources/source.ts";

export * from "./lib/wikitext/mod.ts";
export * from "./lib/diff/mod.ts";
export { splitSentences } from "./lib/language/sentences.ts";
export { detectLanguage, identifyLanguage } from "./lib/language/language_id.ts";
export type { Identification } from "./lib/language/identifier.ts";
export { WarcParseStream, type WarcRecord } from "./lib/warc/warc_reader.ts";
export type { HttpBody, HttpResponse } from "./lib/warc/http_response.ts";

export {
  type DamageDetails,
  DamageError,
  MapperError,
  SluiceError,
  UsageError,
} from "./lib/errors.ts";
export { Bzip2DecompressionStream, DecompressStream } from "./lib/input/decompress_stream.ts";
export type { InputSource, InputSources, ListOptions } from "./lib/input/find_inputs.ts";
export type { DamageOptions, Plain } from "./lib/input/record_stream.ts";
export type { Progress, RunOptions, Tally, WriteOptions } from "./lib/engine/options.ts";
export type * from "./lib/queue/options.ts";
export type { RowSource } from "./lib/tool/row_source.ts";
