import type { InputSources } from "../input/find_inputs.ts";
import type { RunOptions } from "../engine/options.ts";
import type { QueueWorkerOptions, RowQueueOptions } from "../queue/options.ts";
import { queueWorker, type RowSource, rowSource } from "../tool/row_source.ts";
import type { Operation } from "./commands/operations.ts";
import type { Origin } from "./document.ts";
import type { ExtractedArticle } from "./extract/extract_article.ts";
import type { CorpusOptions } from "./spec.ts";

const loadTool = () => import("./tool.ts");

/** What `processCorpus` takes: how to run, and what to keep. */
export interface ProcessOptions extends RunOptions, RowQueueOptions, CorpusOptions {}

/** An article of a corpus. */
export interface Article extends ExtractedArticle, Origin {
  /** The language that it was found to be in, or null. */
  lang: string | null;
  /** How sure that is, from 0 to 1. */
  lang_score: number;
  /** The `lang` of the record that it was read from, where that is another. */
  given_lang?: string;
}

/**
 * What a module of `--step` exports as `step`. It may change the article, or return another. To drop
 * it, it returns the reason, or `false` to give the module's name as that.
 */
export type CorpusStep = (
  article: Article & Record<string, unknown>,
) => StepResult | Promise<StepResult>;

/** What a step returns. */
export type StepResult = void | boolean | null | string | Article;

/** A sentence or a paragraph of a corpus. */
export interface CorpusLine extends Pick<Origin, "source" | "url"> {
  /** The line itself. */
  text: string;
}

/** An article's body, with the genre that its URL names. */
export interface GenreArticle extends Pick<Origin, "source" | "url"> {
  /** The genre's name. */
  genre: string;
  /** The text, with a paragraph on each line. */
  body: string;
}

/** The row that an operation gives. */
export type CorpusRow<Name extends Operation> = Name extends "extract_arts" ? Article
  : Name extends "extract_genres" ? GenreArticle
  : CorpusLine;

/**
 * Runs an operation of the `process` tool on all cores, over WARC, WET, HTML, JSON, Parquet or plain
 * text, and gives its rows in the inputs' order. Leaving the loop stops the workers.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const articles = new Blob([JSON.stringify({ body: "இன்று மழை பெய்தது. It rained today." })]);
 * const rows = await Array.fromAsync(processCorpus("extract_sents", articles.stream(), { lang: "ta" }));
 * assert.deepEqual(rows.map((row) => row.text), ["இன்று மழை பெய்தது."]);
 * ```
 */
export function processCorpus<Name extends Operation>(
  operation: Name,
  inputs: InputSources,
  options: ProcessOptions = {},
): RowSource<CorpusRow<Name>> {
  return rowSource(loadTool, operation, inputs, options);
}

/** Works on the jobs that `processCorpus` and `process` leave to a queue, as `serveDumpQueue` does. */
export function serveCorpusQueue(options: QueueWorkerOptions): Promise<never> {
  return queueWorker(loadTool, options);
}
