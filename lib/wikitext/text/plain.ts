// Plain text of the short pieces of expanded wikitext that are no page: anchors, captions and values.

import type { Wiki } from "../wiki/wiki.ts";
import { BlockReader } from "./blocks.ts";
import { LineReader } from "./line_reader.ts";
import { joinSections } from "./sections.ts";
import { SPACE, TextWriter } from "./text_writer.ts";
import { chooseVariants } from "./variants.ts";

// deno-lint-ignore no-control-regex
const MARKUP = /[[<&{\0-\x1f\x7f-\x9f]|''|__| {2}/;

export function plainLine(text: string, wiki: Wiki): string {
  if (!MARKUP.test(text)) return text.trim();
  const source = chooseVariants(text, wiki);
  const writer = new TextWriter(source.length);
  writer.isOneLine = true;
  for (const lines = new LineReader(source, wiki, writer); lines.position < source.length;) {
    lines.read();
    writer.code(SPACE);
  }
  return writer.toString().trim();
}

/** A parameter's value, with a line for each paragraph and each item of a list. */
export function plainValue(text: string, wiki: Wiki): string {
  text = text.trim();
  if (!MARKUP.test(text) && !text.startsWith("* ")) return text;
  return joinSections(new BlockReader(chooseVariants(text, wiki), wiki).run()).replaceAll(
    "\n\n",
    "\n",
  );
}
