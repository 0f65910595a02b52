// From each block's chance of being content to the blocks that come out.

import type { Features } from "../model/features.ts";
import type { ExtractionMode } from "../mode.ts";
import { KIND_COMMENT } from "../model/names.ts";
import type { Outline } from "../model/outline.ts";
import { int32s } from "../model/scratch.ts";
import type { Block } from "../parse/page.ts";
import { INSIDE, TAG } from "../parse/tags.ts";
import { dataTable, type Table } from "./tables.ts";

const LEAST_CHANCE = 0.15;
/** A block this long comes out once, however often the page has it. */
const UNIQUE_LENGTH = 80;
/** With less of its content than this in view, a page is waiting for a script to show the rest. */
const LEAST_SHOWN = 0.2;
const LEAST_STORY = 2 / 3;
const COMMENTS = /(?:^|\s)comments?(?:-list|-area)?(?!\S)/;
const NOT_SHOWN = INSIDE.hidden | INSIDE.fallback;

export interface Selection {
  /** The numbers of the blocks, in order. */
  blocks: number[];
  /** By the number of each block that is in a table of data, that table. */
  tables: Map<number, Table>;
}

/**
 * The chance from which blocks are kept. The best F1 to expect is had by keeping those whose chance
 * is over half of it, so an unsure page keeps more.
 */
function thresholdOf(chances: Float32Array, length: Float64Array): number {
  let threshold = LEAST_CHANCE;
  for (let round = 0; round < 4; round++) {
    let content = 0, kept = 0, keptContent = 0;
    for (let n = 0; n < chances.length; n++) {
      content += chances[n] * length[n];
      if (chances[n] > threshold) kept += length[n], keptContent += chances[n] * length[n];
    }
    threshold = Math.max(LEAST_CHANCE, keptContent / (kept + content));
  }
  return threshold;
}

/** Words such as "Also read:", before a link's text. */
const LEAD_IN = /^.{3,30}(?:[:：|]|[–-] )/;

/** Captions, copyright notices, and links that stand alone as buttons and teasers do. */
function isNoProse({ element: { box }, linked, endsInLink, text }: Block): boolean {
  if (box.tag === TAG.figcaption || text[0] === "©" && text.length < UNIQUE_LENGTH) return true;
  if (linked === 1) return box.tag === TAG.div;
  return linked > 0.6 && endsInLink && LEAD_IN.test(text) && !text.includes("://");
}

/** A table of data is kept or left as a whole, so each of its blocks gets their mean chance. */
function poolTables(
  { page, outline }: Features,
  chances: Float32Array,
  threshold: number,
): Selection["tables"] {
  const tables: Selection["tables"] = new Map();
  const sums = page.cells.size > 0 ? outline.sum((n) => chances[n] * outline.length[n]) : [];
  let innerFrom = Infinity;
  // Inner tables come after those around them, which are for layout.
  for (
    const element of [...page.cells.keys()].filter(({ index }) => index >= 0).sort((a, b) =>
      b.index - a.index
    )
  ) {
    const { index } = element,
      first = outline.firstBlock[index],
      end = first + outline.blockCount[index];
    const holdsTable = innerFrom < end, chance = sums[index] / outline.textLength[index];
    innerFrom = first;
    if (holdsTable || chance <= threshold) continue;
    const table = dataTable(element, page.cells.get(element)!, outline);
    if (!table) continue;
    chances.fill(chance, first, end);
    for (let n = first; n < end; n++) tables.set(n, table);
  }
  return tables;
}

function lengthOf(blocks: number[], { length }: Outline): number {
  let sum = 0;
  for (const n of blocks) sum += length[n];
  return sum;
}

/** Leaves out what is hidden, unless that is the article itself. */
function shownOf(likely: number[], { page: { blocks }, outline }: Features): number[] {
  const shown = likely.filter((n) => !(blocks[n].element.inside & NOT_SHOWN));
  return lengthOf(shown, outline) < lengthOf(likely, outline) * LEAST_SHOWN ? likely : shown;
}

/**
 * Leaves out what the markup calls comments, unless they are much of the content, as in a forum.
 */
function withoutComments(likely: number[], { page, outline, names }: Features): number[] {
  const { html, blocks, elements } = page, inComments = int32s(elements.length);
  if (likely.length === 0) return likely;
  for (let n = 1; n < elements.length; n++) {
    inComments[n] = inComments[outline.parent[n]];
    if (inComments[n] || !(names.kinds[n] & KIND_COMMENT) || outline.holds(n, likely[0])) continue;
    const { classStart, classEnd, idStart, idEnd } = elements[n];
    inComments[n] = +COMMENTS.test(
      `${html.slice(classStart, classEnd)} ${html.slice(idStart, idEnd)}`,
    );
  }
  const rest = likely.filter((n) =>
    !inComments[blocks[n].element.box.index] || blocks[n].element.inside & INSIDE.pre
  );
  return lengthOf(rest, outline) < lengthOf(likely, outline) * LEAST_STORY ? likely : rest;
}

/** Chooses the blocks that come out. It may change `chances`. */
export function selectBlocks(
  features: Features,
  chances: Float32Array,
  mode: ExtractionMode,
): Selection {
  const { page: { blocks }, outline } = features;
  const threshold = thresholdOf(chances, outline.length),
    tables = poolTables(features, chances, threshold);
  const headline = mode === "article" ? outline.headlineText : "";
  const likely: number[] = [], chosen: number[] = [], seen = new Set<string>();
  for (let n = 0; n < blocks.length; n++) if (chances[n] > threshold) likely.push(n);
  const shown = shownOf(likely, features);
  for (const n of mode === "article" ? withoutComments(shown, features) : shown) {
    const block = blocks[n], { text } = block;
    if (!tables.has(n)) {
      if (chosen.length === 0 && text === headline) continue;
      if (mode === "article" && isNoProse(block)) continue;
      if (text.length >= UNIQUE_LENGTH && seen.size === seen.add(text).size) continue;
    }
    chosen.push(n);
  }
  return { blocks: chosen, tables };
}

/** Every block that is shown, of a page that is nothing but content. */
export function selectAll(features: Features): Selection {
  return selectBlocks(features, new Float32Array(features.page.blocks.length).fill(1), "page");
}
