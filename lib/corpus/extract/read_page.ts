// From a page's features to all that is known of it.

import { authorOf } from "./metadata/author.ts";
import { bylineArea } from "./metadata/byline_area.ts";
import { canonicalOf } from "./metadata/canonical.ts";
import type { OptOut } from "./metadata/opt_out.ts";
import { publishedOf } from "./metadata/published.ts";
import { checkMode, type ExtractionMode } from "./mode.ts";
import { Features } from "./model/features.ts";
import { judgePage, type Model } from "./model/model.ts";
import { toMarkdown } from "./text/markdown.ts";
import { toPlainText } from "./text/plain.ts";
import { selectAll, selectBlocks } from "./text/selection.ts";
import { statedBody } from "./text/stated_body.ts";

/** What `extractArticle` takes. */
export interface ExtractOptions {
  /** `article`, the default, gives an article's prose; `page`, the main content of any page. */
  mode?: ExtractionMode;
  /** The page's address, which may hold its date. It is never requested. */
  url?: string | null;
  /**
   * Whether to keep headings, lists, quotations, code and tables, as CommonMark with pipe tables.
   */
  markdown?: boolean;
}

/** What a page holds. */
export interface ExtractedArticle {
  /** The headline, or null. */
  title: string | null;
  /** The text in NFC, with a paragraph on each line. It is empty if the page has no content. */
  body: string;
  /** The day of publication as `YYYY-MM-DD`, or null. */
  published: string | null;
  /** The authors' names, with commas between them, or null. */
  author: string | null;
}

export interface PageReading {
  /** Its body is always plain text. */
  article: ExtractedArticle;
  /** The same body as Markdown, if that was asked for. */
  markdown?: string;
  /** Whether it is a home, section, tag or search page. Never true in page mode. */
  isListing: boolean;
  /** The address that the page names as its own, or null. */
  canonical: string | null;
  optsOut: OptOut | null;
  /** Whether the body runs to the page's end, so that a cut page has lost some of it. */
  endsPage: boolean;
}

export function readPage(
  model: Model,
  features: Features,
  { mode = "article", url, markdown }: ExtractOptions,
): PageReading {
  checkMode(mode);
  const { page, outline } = features, { blocks, metadata } = page;
  const canonical = canonicalOf(metadata, url);
  const address = url?.startsWith("http") ? url : canonical;
  const { chances, isListing } = judgePage(model, features, { mode, url: address });
  const selection = selectBlocks(features, chances, mode), found = toPlainText(page, selection);
  const title = outline.headlineText || metadata.headline || metadata.title || null;
  const area = bylineArea(features, selection.blocks);
  const published = publishedOf(page, area, address ?? ""), author = authorOf(page, area);

  const stated = statedBody(page, found);
  const text = stated
    ? [stated, selectAll(new Features(stated))] as const
    : [page, selection] as const;
  return {
    article: { title, body: stated ? toPlainText(...text) : found, published, author },
    markdown: markdown ? toMarkdown(...text) : undefined,
    isListing: isListing && !(stated && metadata.statesOwnArticle),
    canonical,
    optsOut: metadata.optOut,
    endsPage: !stated && found !== "" && found.endsWith(blocks.at(-1)!.text),
  };
}
