// A block's text as CommonMark, in which none of the page's own characters is markup.

import type { Block } from "../parse/page.ts";
import { plainText, preformattedText } from "../parse/plain_text.ts";

/**
 * What has a meaning anywhere in a line. An underscore inside a word has none, and nor
 * have brackets without an address, since a line that would define one is escaped.
 */
const INLINE_MARKUP =
  /[\\`*|~]|(?<=\])\(|<(?! )|&(?=#?\w{1,32};)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

const escapeInline = (text: string): string => text.replace(INLINE_MARKUP, "\\$&");

/**
 * Escapes what would make a line a heading, a quotation, an item, a rule or a link's definition.
 */
export function escapeStart(line: string): string {
  return line.replace(/^(?:[#>[]|[-+](?=[ -]|$))/, "\\$&").replace(
    /^(\d{1,9})([.)])(?= |$)/,
    "$1\\$2",
  );
}

/** A run of backticks that is longer than any in the code. */
function fenceFor(code: string, least: number): string {
  const runs = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

function codeSpan(code: string, inCell: boolean): string {
  // A table would take these for its own marks.
  if (inCell && code.includes("\\|")) return escapeInline(code);
  const fence = fenceFor(code, 1), pad = fence.length > 1 ? " " : "";
  return fence + pad + (inCell ? code.replaceAll("|", "\\|") : code) + pad + fence;
}

/** The block on one line, with its inline code in backticks. */
export function inlineMarkdown({ text, pieces = [] }: Block, inCell = false): string {
  const line = text.includes("\n") || /^\s/.test(text) ? text.trim().replace(/\s+/g, " ") : text;
  let markdown = "", done = 0;
  for (let n = 0, at = 0; n < pieces.length; n++) {
    const piece = plainText(pieces[n]);
    if (line[at] === " ") at++;
    // A piece may have changed where it meets another, and then the rest is left as prose.
    if (!line.startsWith(piece, at)) break;
    const touchesCode = done > 0 && at === done;
    if (n % 2 === 1 && piece !== "" && !touchesCode) {
      markdown += escapeInline(line.slice(done, at)) + codeSpan(piece, inCell);
      done = at + piece.length;
    }
    at += piece.length;
  }
  return markdown + escapeInline(line.slice(done));
}

/** The lines of a fenced block, from the blocks of one `<pre>`. */
export function fencedCode(blocks: Block[]): string[] {
  const code = blocks.map(({ pieces, text }) =>
    pieces?.length === 2 ? preformattedText(pieces[1]).replace(/^\n+/, "").trimEnd() : text
  ).join("\n");
  const fence = fenceFor(code, 3);
  return [fence, ...code.split("\n"), fence];
}
