// What every kind of input comes down to.

import type { DamageError } from "../errors.ts";
import type { Verdict } from "../language/mod.ts";
import { formatTimestamp, MAX_BODY_BYTES, parseTimestamp } from "../warc/stored_page.ts";
import { toNfc } from "./nfc.ts";
import type { Reason } from "./reasons.ts";

/** Where and when a page was found. */
export interface Origin {
  /** The name of its site in the crawl, else its host, else null. */
  source: string | null;
  /** Its address, or null. */
  url: string | null;
  /** When it was fetched, in ISO 8601 and UTC, or null. */
  timestamp: string | null;
}

/** A page or an article on its way through the steps, which fill it in. */
export class Document implements Origin {
  source: string | null;
  url: string | null;
  timestamp: string | null;
  /** The URL as it was read, which identifies the document even if a step changes `url`. */
  address: string | null;

  /** A page's markup, until its article has been extracted. */
  html?: string;
  /** Whether a page is known to have been stored without its end. */
  truncated = false;
  /** Whether the server said that a page is in UTF-8. */
  isServedAsUtf8 = false;
  /** The charset that a page was read in, unless that is one of Unicode's. */
  legacyCharset?: string;
  /** How it reserves its text from mining, if it does. */
  optsOut: string | null = null;
  canonical: string | null = null;

  title: string | null = null;
  /** Plain text, which is what steps judge. */
  body = "";
  /** What is written in place of `body`. */
  markdown?: string;
  published: string | null = null;
  author: string | null = null;
  genre?: string;
  /** The language that it was found to be in, and the one that its input claims. */
  language?: Verdict;
  givenLang: string | null = null;
  /** Other keys for its rows. */
  keys?: Record<string, unknown>;

  /** Why it was dropped. */
  reason?: string;
  detail?: string;
  /** The keys of the counts that it adds to, and of those that it adds to only if it is kept. */
  readonly counts: string[] = [];
  readonly keptCounts: string[] = [];

  /** `unit` is what the summary calls it. */
  constructor(readonly unit: "pages" | "articles", origin: Origin) {
    this.source = origin.source;
    this.address = this.url = origin.url;
    this.timestamp = origin.timestamp;
  }

  drop(reason: Reason, detail?: string): this {
    this.reason = reason;
    this.detail = detail;
    return this;
  }
}

/** Keeps a document as it is, changes it, or drops it. */
export type Step = (document: Document) => void | Promise<void>;

const LINE_BREAK = /\r\n?|[\v\f\x85\u2028\u2029]/g;

/** Text from outside, in the form that the extractor gives. */
export const tidyText = (text: string): string =>
  toNfc(text.replace(LINE_BREAK, "\n").trim().toWellFormed());

export function textDocument(text: string, origin: Origin): Document {
  const document = new Document("articles", origin);
  document.body = tidyText(text);
  return document;
}

export function pageDocument(html: string, origin: Origin): Document {
  const document = new Document("pages", origin);
  if (html.length > MAX_BODY_BYTES) return document.drop("too large");
  document.html = html;
  return document;
}

export function originOf(
  url?: string | null,
  source?: string | null,
  timestamp?: string | null,
): Origin {
  const time = timestamp ? parseTimestamp(timestamp) : undefined;
  return {
    source: source || URL.parse(url ?? "")?.hostname.replace(/^www\./, "") || null,
    url: url || null,
    timestamp: time ? formatTimestamp(time) : null,
  };
}

/** Undefined stands for a WARC record that is no page. */
export type Item = Document | DamageError | undefined;

/** Reads one record of an input. */
export type Reader = () => Item[];

/** The options that readers heed. */
export interface ReadOptions {
  charset?: string;
  textKey?: string;
  keepKeys?: boolean;
}
