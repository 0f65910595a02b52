import { DamageError } from "../../errors.ts";
import { latin1 } from "../../platform/bytes.ts";
import { decodeAs, htmlEncoding } from "../../html/html_text.ts";
import { legacyEncoding } from "../../html/legacy_encoding.ts";
import { OversizedBody } from "../../warc/http_response.ts";
import { MAX_BODY_BYTES } from "../../warc/stored_page.ts";
import type { WarcRecord } from "../../warc/warc_reader.ts";
import {
  Document,
  type Origin,
  originOf,
  pageDocument,
  type ReadOptions,
  textDocument,
} from "../document.ts";
import { optOutOf } from "../extract/metadata/opt_out.ts";
import type { Reason } from "../reasons.ts";

const HTML_TYPE = /html/i;
const HTML_TAG = /<(!doctype html|html|head|body|meta|div|p|h[1-6]|article|table|span|a|br)[\s/>]/i;
const LOOK_AHEAD = 1 << 16;
const OPT_OUT_HEADERS = ["x-robots-tag", "tdm-reservation"];

/** The user's charset takes the place of the header, which goes before a page's own `<meta>`. */
export function decodePage(
  bytes: Uint8Array,
  contentType: string | undefined,
  origin: Origin,
  { charset }: ReadOptions,
): Document {
  const encoding = htmlEncoding(bytes, charset ? `text/html; charset=${charset}` : contentType);
  const document = pageDocument(decodeAs(bytes, encoding), origin);
  document.legacyCharset = legacyEncoding(encoding);
  return document;
}

/** The page or the text in a record, or undefined for a request, a log or the like. */
export function warcDocument(record: WarcRecord, options: ReadOptions): Document | undefined {
  const { type, url, headers, block, response } = record, ownType = headers["content-type"] ?? "";
  // A WET file holds the text that was converted from each page.
  const isText = type === "conversion" && /^text\/plain/i.test(ownType);
  const isStored = (type === "resource" || type === "conversion") && HTML_TYPE.test(ownType);
  if (!isText && !isStored && (type !== "response" || /^dns:/.test(url ?? ""))) return undefined;
  const origin = originOf(url, headers["sluice-source"], headers["warc-date"]);
  const dropped = (reason: Reason, detail?: string) =>
    new Document(isText ? "articles" : "pages", origin).drop(reason, detail);
  if (!block) return dropped("too large");
  if (isText) return textDocument(new TextDecoder().decode(block), origin);
  if (response && response.status !== 200) return dropped("HTTP status", `${response.status}`);
  const fields = response?.headers ?? headers, contentType = fields["content-type"];
  if (contentType && !HTML_TYPE.test(contentType)) return dropped("not HTML", contentType);
  try {
    const { bytes, truncated } = response?.body() ?? { bytes: block, truncated: false };
    if (bytes.length > MAX_BODY_BYTES) throw new OversizedBody();
    if (!contentType && !HTML_TAG.test(latin1(bytes.subarray(0, LOOK_AHEAD)))) {
      return dropped("not HTML");
    }
    const document = decodePage(bytes, contentType, origin, options);
    document.truncated = truncated || "warc-truncated" in headers;
    document.isServedAsUtf8 = /charset\W+utf-?8/i.test(contentType ?? "");
    for (const name of OPT_OUT_HEADERS) document.optsOut ??= optOutOf(name, fields[name] ?? "");
    return document;
  } catch (error) {
    if (!(error instanceof DamageError)) throw error;
    return dropped(error instanceof OversizedBody ? "too large" : "undecodable", error.problem);
  }
}
