import { hashKey } from "../../dedupe/key_hash.ts";
import { DamageError } from "../../errors.ts";
import { legacyEncoding } from "../../html/legacy_encoding.ts";
import {
  Document,
  originOf,
  pageDocument,
  type ReadOptions,
  textDocument,
  tidyText,
} from "../document.ts";
import { dayIn } from "../extract/metadata/day.ts";

type JsonRecord = Record<string, unknown>;

const CONTENT_KEYS = ["html", "body", "text"];
/** What a row has a place for. The score of a language is always worked out anew. */
const OWN_KEYS = new Set(
  [
    "title",
    "source",
    "url",
    "timestamp",
    "lang",
    "lang_score",
    "given_lang",
    "published",
    "author",
  ],
);

const textOf = (value: unknown): string | null =>
  typeof value === "string" || typeof value === "number" ? String(value) : null;

const tidyOrNull = (text: string | null): string | null => text && tidyText(text) || null;

/** A page or an article from a record of JSON. Throws a `DamageError` for any other value. */
export function jsonDocument(value: unknown, { textKey, keepKeys }: ReadOptions): Document {
  const record = Object(value) as JsonRecord, contentKeys = textKey ? [textKey] : CONTENT_KEYS;
  const origin = originOf(textOf(record.url), textOf(record.source), textOf(record.timestamp));
  const key = contentKeys.find((key) => textOf(record[key]) !== null);
  if (key === undefined) {
    const empty = contentKeys.find((key) => record[key] === null);
    if (!empty) throw noText(value, textKey);
    return new Document(empty === "html" ? "pages" : "articles", origin).drop("no content");
  }
  const document = (key === "html" ? pageDocument : textDocument)(textOf(record[key])!, origin);
  if (key === "html" && typeof record.charset === "string") {
    document.legacyCharset = legacyEncoding(record.charset);
  }
  // The sections of a page, as `wikidump-map text --sections` gives them, all have its URL.
  if ("heading" in record) document.address &&= `${origin.url}#${hashKey(document.body).join()}`;
  const { title, published, author } = record;
  document.title = tidyOrNull(textOf(title));
  document.published = published ? dayIn(textOf(published) ?? "") ?? null : null;
  document.author = tidyOrNull(Array.isArray(author) ? namesIn(author) : textOf(author));
  document.givenLang = textOf(record.given_lang) || textOf(record.lang) || null;
  if (keepKeys) document.keys = otherKeys(record, key, document);
  return document;
}

const namesIn = (authors: unknown[]): string | null =>
  authors.every((name) => typeof name === "string") ? authors.join(", ") : null;

/** A value that its own column could not take stays under another name. */
function otherKeys(record: JsonRecord, contentKey: string, document: Document): JsonRecord {
  const entries = Object.entries(record).flatMap(([key, value]): [string, unknown][] => {
    if (key === contentKey) return [];
    if (!OWN_KEYS.has(key)) return [[key, value]];
    const isUnread = value && Reflect.get(document, key) === null;
    return isUnread ? [[`given_${key}`, value]] : [];
  });
  return Object.fromEntries(entries);
}

function noText(value: unknown, textKey?: string): DamageError {
  const keys = value && typeof value === "object" ? Object.keys(value).slice(0, 8).join(", ") : "";
  const wanted = textKey
    ? JSON.stringify(textKey)
    : '"html" for a page, or "body", "text" or the key of --text-key for an article';
  return new DamageError(`a record needs text under ${wanted}${keys && `, and this has ${keys}`}`);
}
