// What a page's metadata, classes and address say of its kind. A stripped page has little of it.

import { isHome } from "../metadata/canonical.ts";
import type { Element } from "../parse/page.ts";
import { TAG } from "../parse/tags.ts";
import type { Features } from "./features.ts";
import { KIND_COUNT } from "./names.ts";
import { float64s } from "./scratch.ts";

const LISTING_PATH =
  /\/(tags?|categor(y|ies)|topics?|sections?|authors?|search|archives?|label|collections?|browse|shop|c|page\/\d+|(19|20)\d\d(\/\d\d?){0,2}\/?$)(\/|$)|[?&](s|q|query|paged?|cat|tag)=/i;
const LISTING_CLASS =
  /(^|\s)(archive|blog|home|search|paged)(?!\S)|collection|listing|categor(y|ies)(?!-)/i;
const SINGLE_CLASS = /single|article|postid|story|detail/i;
const MAX_ADDRESS = 300;

export function statedFeatures({ page, names, outline }: Features): number[] {
  const { metadata, elements, times, bylines } = page, { jsonLd, bodyClass } = metadata;
  const isNearHeadline = ({ block }: { block: number }) =>
    Math.abs(block - outline.headline - 2) < 6;
  return [
    metadata.type === "article" ? 2 : +(metadata.type === ""),
    +jsonLd.hasArticle,
    +jsonLd.hasListing,
    +jsonLd.hasProduct,
    metadata.published.length,
    +metadata.hasNext,
    +LISTING_CLASS.test(bodyClass) - +SINGLE_CLASS.test(bodyClass),
    times.length,
    +times.some(isNearHeadline) + +bylines.some(isNearHeadline),
    countArticles(elements),
    ...sharesOfKinds(names.kinds),
  ];
}

function countArticles(elements: Element[]): number {
  let count = 0;
  for (let n = 0; n < elements.length; n++) count += +(elements[n].tag === TAG.article);
  return count;
}

/** For each kind of name, the share of the elements that have it. */
function sharesOfKinds(kinds: Int32Array): Float64Array {
  const shares = float64s(KIND_COUNT);
  for (let n = 0; n < kinds.length; n++) {
    for (let bits = kinds[n]; bits !== 0; bits &= bits - 1) shares[31 - Math.clz32(bits & -bits)]++;
  }
  for (let kind = 0; kind < KIND_COUNT; kind++) shares[kind] /= kinds.length;
  return shares;
}

export function addressFeatures(url: URL | null): number[] {
  if (!url) return [-1, -1, -1, -1];
  const address = url.pathname.slice(0, MAX_ADDRESS) + url.search.slice(0, MAX_ADDRESS);
  const parts = url.pathname.slice(0, MAX_ADDRESS).split("/");
  return [
    +isHome(url),
    +LISTING_PATH.test(address),
    Math.max(...parts.map((part) => part.split(/[-_]/).length)),
    Math.max(
      0,
      ...(url.pathname.slice(0, MAX_ADDRESS).match(/\d+/g) ?? []).map(({ length }) => length),
    ),
  ];
}
