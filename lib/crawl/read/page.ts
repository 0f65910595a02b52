// All that a worker makes of a fetched page: its stored form, its links, and what kind of page it is.

import { crc32 } from "node:zlib";
import { decodeHTML } from "../../deps/entities.ts";
import { decodeAs, htmlEncoding } from "../../html/html_text.ts";
import { legacyEncoding } from "../../html/legacy_encoding.ts";
import { LanguageFilter, type Languages, loadLanguageModel } from "../../language/mod.ts";
import { discard, release } from "../../platform/bytes.ts";
import { formatTimestamp, type StoredPage } from "../../warc/stored_page.ts";
import { responseRecord } from "../../warc/warc_writer.ts";
import { contentOf, isUnknownType, MAX_PAGE_BYTES } from "../fetch/content.ts";
import { FetchError } from "../fetch/fetch_error.ts";
import { escapeByte, isInScope, isNoPage, linkResolver, normalizeUrl, pageKey } from "../urls.ts";
import { type HtmlFindings, refreshTarget, scanHtml } from "./html_scan.ts";
import { withoutSessionId, withoutTokens } from "./session_ids.ts";

export interface FetchedPage {
  url: string;
  bytes: Uint8Array;
  contentEncoding?: string;
  contentType?: string;
  statusLine: string;
  rawHeaders: string[];
  scopes: string[];
  source: string;
  store: "warc" | "files";
  /** The product token, in lower case. */
  robotName: string;
  language?: Languages;
  wantsTextHash: boolean;
  /** Whether pages are waiting for the workers, so that time counts for more than disk space. */
  isHurried: boolean;
}

/** What a page adds to the frontier. It is plain JSON, and its URLs are in normal form. */
export interface PageFacts {
  /** The links in scope whose text is a headline, and the others. */
  headlines: string[];
  links: string[];
  feeds: string[];
  /** Where a refresh or a script sends the browser at once. */
  redirect?: string;
  /** Where a page with no link in scope points instead. */
  linkElsewhere?: string;
  /** Another URL of which this page says it is a copy. */
  canonical?: string;
  fingerprint: number[];
  /**
   * Where URLs carry what may be a session id: the page's URL without it, and a hash of all of the
   * page's text and links. No canonical vouches for such a copy, so it has to be exact.
   */
  exact?: { url: string; mark: number };
  isArticle: boolean;
  inLanguage?: boolean;
  /** A hash of the page's text without its numbers. */
  textHash?: number;
}

export interface PageResult {
  /** The page as it is stored, unless it is marked noindex. */
  bytes?: Uint8Array;
  /** The `PageFacts` as JSON, which crosses threads faster than a hundred strings do. */
  facts: string;
}

const DIRECTIVES_WITH_VALUE = /^(unavailable_after|max-[\w-]+)$/;
const LOOKS_LIKE_HTML = /^\s*<|^[^\0]{0,1024}?<(!doctype|html|head|body)\b/i;
const QUERY_BEYOND_ASCII = /^[^?#]*\?[^#]*[^\0-\x7f]/;
/** Only a page this small is taken for a redirect by script. */
const STUB_LETTERS = 4096;
const SCRIPT_REDIRECT =
  /\blocation(?:(?:\.href)?\s*=|\.(?:replace|assign)\()\s*["']([^"'\s]+)["']\s*[;)<\n]/;
const SAMPLE_LETTERS = 500;
const MAX_FEEDS = 10;

export async function readPage(fetched: FetchedPage): Promise<PageResult> {
  const { url, language, wantsTextHash, contentType } = fetched;
  const filter = language && await filterFor(language);
  const body = contentOf(fetched.bytes, fetched.contentEncoding, MAX_PAGE_BYTES);
  const encoding = htmlEncoding(body, contentType);
  const html = decodeAs(body, encoding), charset = legacyEncoding(encoding);
  if (isUnknownType(contentType) && !LOOKS_LIKE_HTML.test(html)) {
    throw new FetchError("skipped", "not HTML");
  }
  const found = scanHtml(html, fetched.robotName, wantsTextHash);
  const directives = directivesOf(found, fetched);
  const isMarked = (name: string) => directives.includes(name) || directives.includes("none");

  const base = (found.base && normalizeUrl(found.base, url)) || url;
  const written = isMarked("nofollow") ? [] : [...found.links.keys()];
  if (charset && written.some((link) => link.includes("?") && QUERY_BEYOND_ASCII.test(link))) {
    await encodeQueries(written, charset);
  }
  const targets = withoutSessionId(written.map(linkResolver(base)).map((link) => link ?? ""), url);
  const headlines: string[] = [], links: string[] = [];
  const isHeadline = found.links.values();
  for (const target of targets) {
    const list = isHeadline.next().value ? headlines : links;
    if (target && isInScope(target, fetched.scopes) && !isNoPage(target)) list.push(target);
  }
  const feeds = isMarked("nofollow") ? [] : found.feeds.slice(0, MAX_FEEDS);
  const named = found.canonical && normalizeUrl(found.canonical, base);
  const redirect = redirectOf(found, html, fetched);
  const facts: PageFacts = {
    headlines,
    links,
    feeds: feeds.flatMap((feed) => normalizeUrl(feed, base) ?? []),
    redirect: redirect && normalizeUrl(redirect, base),
    linkElsewhere: headlines.length + links.length === 0 ? targets.find(Boolean) : undefined,
    canonical: named && pageKey(named) !== pageKey(url) ? named : undefined,
    fingerprint: found.prose.fingerprint(),
    exact: exactFormOf(url, html, [...headlines, ...links]),
    isArticle: found.hasArticleBody || found.prose.isArticle(found.isDeclaredArticle),
    inLanguage: filter?.mayBeWanted(sampleOf(found, html)),
    textHash: wantsTextHash ? crc32(found.text.replace(/[-\d]+/g, "")) | 0 : undefined,
  };
  const bytes = isMarked("noindex") ? undefined : storedForm(fetched, body, { html, charset });
  release(fetched.bytes);
  discard(body);
  return { bytes, facts: JSON.stringify(facts) };
}

function exactFormOf(url: string, html: string, links: string[]): PageFacts["exact"] {
  const own = withoutTokens(url), plain = links.map(withoutTokens);
  if (!own && plain.filter(Boolean).length <= links.length / 2) return undefined;
  const targets = plain.map((link, at) => link ?? links[at]);
  return { url: own ?? url, mark: crc32([scanHtml(html, "", true).text, ...targets].join()) | 0 };
}

const filters = new Map<string, LanguageFilter>();

async function filterFor(language: Languages): Promise<LanguageFilter> {
  const key = language.codes.join();
  if (!filters.has(key)) filters.set(key, new LanguageFilter(await loadLanguageModel(), language));
  return filters.get(key)!;
}

/** The longest paragraphs show a page's language, unless it has hardly any. */
function sampleOf({ prose: { sample }, text }: HtmlFindings, html: string): string {
  return sample.length >= SAMPLE_LETTERS
    ? decodeHTML(sample.slice(0, SAMPLE_LETTERS))
    : text || scanHtml(html, "", true).text;
}

/** Browsers send a link's query in the encoding of its page, and its path in UTF-8. */
async function encodeQueries(links: string[], encoding: string): Promise<void> {
  const { percentEncodeAfterEncoding } = await import("../../deps/legacy_url_encoding.ts");
  for (const [at, link] of links.entries()) {
    links[at] = link.replace(
      /^([^?#]*\?)([^#]*)/,
      (_, path, query) => path + percentEncodeAfterEncoding(encoding, query, ""),
    );
  }
}

function headersNamed({ rawHeaders }: FetchedPage, name: string): string[] {
  return rawHeaders.filter((_, at) => at % 2 && rawHeaders[at - 1].toLowerCase() === name);
}

function redirectOf(found: HtmlFindings, html: string, fetched: FetchedPage): string | undefined {
  const [header = ""] = headersNamed(fetched, "refresh");
  return refreshTarget(header.replace(/[\x80-\xff]/g, escapeByte)) ?? found.refresh ??
    (html.length < STUB_LETTERS && found.links.size <= 1
      ? SCRIPT_REDIRECT.exec(html)?.[1].replaceAll("\\/", "/")
      : undefined);
}

/** The words of `<meta>` and X-Robots-Tag, but for headers that begin with another robot's name. */
function directivesOf(found: HtmlFindings, fetched: FetchedPage): string[] {
  const fromHeaders = headersNamed(fetched, "x-robots-tag").flatMap((value) => {
    const [, first, rest] = /^([\w-]+):(.*)/.exec(value.toLowerCase()) ?? [];
    if (!first || DIRECTIVES_WITH_VALUE.test(first)) return [value];
    return first === fetched.robotName ? [rest] : [];
  });
  return [...found.directives, ...fromHeaders].join().toLowerCase().replace(/:\s*/g, ":").split(
    /[\s,;]+/,
  );
}

function storedForm(
  fetched: FetchedPage,
  body: Uint8Array,
  { html, charset }: Pick<StoredPage, "html" | "charset">,
): Uint8Array {
  const { url, source, statusLine, rawHeaders: headers } = fetched;
  const time = new Date();
  if (fetched.store === "warc") {
    return responseRecord({ url, source, time, statusLine, headers, body }, {
      quick: fetched.isHurried,
    });
  }
  const page: StoredPage = { html, source, url, timestamp: formatTimestamp(time), charset };
  return new TextEncoder().encode(JSON.stringify(page));
}
