import modelText from "./extractor.model.json" with { type: "text" };
import { Features } from "./model/features.ts";
import { type Model, modelFromJson } from "./model/model.ts";
import { Passages } from "./model/passages.ts";
import { withScratch } from "./model/scratch.ts";
import { parsePage, parserSpecimens } from "./parse/parse_page.ts";
import {
  type ExtractedArticle,
  type ExtractOptions,
  type PageReading,
  readPage,
} from "./read_page.ts";

export type { ExtractedArticle, ExtractOptions, PageReading };

let model: Model | undefined;

/**
 * Finds the article in a page, in any language, and leaves out menus, captions, comments and the
 * like. Throws a `DamageError` for a page of over 400,000 tags or 50,000 blocks of text.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const prose = "The river rose overnight, and the ferry stayed at its mooring until noon.";
 * const html = `<nav><a href="/">Home</a></nav><article><h1>High water</h1><p>${prose}</article>`;
 * const article = { title: "High water", body: prose, published: null, author: null };
 * assert.deepEqual(extractArticle(html), article);
 * ```
 */
export function extractArticle(html: string, options: ExtractOptions = {}): ExtractedArticle {
  const { article, markdown = article.body } = readArticle(html, options);
  return { ...article, body: markdown };
}

/** An object of each class that extraction uses. */
export function extractorSpecimens(): unknown {
  const { page, reader } = parserSpecimens();
  return [reader, new Features(page), new Passages([page.html])];
}

/** Finds the article in a page, and tells what else is known of the page. It throws as above. */
export function readArticle(html: string, options: ExtractOptions = {}): PageReading {
  const page = parsePage(html);
  return withScratch(() =>
    readPage(model ??= modelFromJson(modelText), new Features(page), options)
  );
}
