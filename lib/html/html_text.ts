import { sniffHtmlEncoding } from "../deps/html_encoding_sniffer.ts";

const CHARSET = /;\s*charset\s*=\s*["']?([^\s"';,]+)/i;
/** The standard looks at 1,024 bytes, but browsers heed a later `<meta>`, and pages rely on that. */
const META_REACH = 16 * 1024;

/** A page's encoding: by its BOM, else its Content-Type header, else its `<meta>`, else UTF-8. */
export function htmlEncoding(bytes: Uint8Array, contentType?: string): string {
  return sniffHtmlEncoding(bytes, {
    transportLayerEncodingLabel: contentType?.match(CHARSET)?.[1],
    defaultEncoding: "UTF-8",
    maxPrescanBytes: META_REACH,
  });
}

/** Decodes bytes in an `htmlEncoding`. */
export function decodeAs(bytes: Uint8Array, encoding: string): string {
  // The standard reads a few unsafe encodings as one U+FFFD, and gives TextDecoder no way to.
  return encoding === "replacement" ? "\uFFFD" : new TextDecoder(encoding).decode(bytes);
}

/** Decodes a page in its `htmlEncoding`. */
export function decodeHtml(bytes: Uint8Array, contentType?: string): string {
  return decodeAs(bytes, htmlEncoding(bytes, contentType));
}
