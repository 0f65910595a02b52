// All that a worker makes of a fetched sitemap or feed.

import { decodeHtml } from "../../html/html_text.ts";
import { latin1, release } from "../../platform/bytes.ts";
import type { Ask } from "../../threads/channel.ts";
import { contentOf, MAX_SITEMAP_BYTES } from "../fetch/content.ts";
import { FetchError } from "../fetch/fetch_error.ts";
import { linkResolver } from "../urls.ts";
import { type ListKind, listStartOf } from "./list_kind.ts";
import { scanList } from "./list_scan.ts";

export interface FetchedList {
  url: string;
  bytes: Uint8Array;
  contentEncoding?: string;
  contentType?: string;
}

/** Some of a list's entries, in their order. */
export interface ListPart {
  kind: ListKind;
  /** In normal form. */
  urls: string[];
  /** For each URL, in milliseconds since 1970. */
  dates: (number | undefined)[];
  /** The next page of a feed. */
  next?: string;
}

const URLS_PER_PART = 5000;
const LARGE_LIST_BYTES = 4 << 20;

/** Hands over each part but the last through `ask`, so that a long list is never in memory twice. */
export async function readList(fetched: FetchedList, ask: Ask): Promise<ListPart> {
  const text = textOf(fetched);
  const start = listStartOf(text);
  if (!start) throw new FetchError("failed", "not a sitemap or feed");
  const { kind } = start;
  const resolve = linkResolver(fetched.url);
  let part: ListPart = { kind, urls: [], dates: [] };
  for (const { link, date, isNextPage } of scanList(text, start)) {
    const url = resolve(link);
    if (!url) continue;
    if (isNextPage) {
      part.next = url;
      continue;
    }
    part.urls.push(url);
    part.dates.push(date);
    if (part.urls.length < URLS_PER_PART) continue;
    await ask(part);
    part = { kind, urls: [], dates: [] };
  }
  return part;
}

function textOf({ bytes, contentEncoding, contentType }: FetchedList): string {
  const file = contentOf(bytes, contentEncoding, MAX_SITEMAP_BYTES);
  const plain = contentOf(file, "gzip", MAX_SITEMAP_BYTES);
  const declared = /<\?xml[^>]* encoding=["']((?!utf-16)[\w-]+)/i.exec(
    latin1(plain.subarray(0, 1024)),
  );
  const text = decodeHtml(plain, declared ? `;charset=${declared[1]}` : contentType);
  if (plain.length >= LARGE_LIST_BYTES) release(plain);
  return text;
}
