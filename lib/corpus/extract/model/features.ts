// The numbers that the trees decide on, one row per block. Changing any needs `deno task train`.

import { KIND_COUNT, Names } from "./names.ts";
import { groupsOf, indexOfMax, isMostOf, Outline, sumByGroup } from "./outline.ts";
import type { Page } from "../parse/page.ts";
import { Passages } from "./passages.ts";
import { float32s, float64s, int32s } from "./scratch.ts";
import { INSIDE } from "../parse/tags.ts";
import { Teasers } from "./teasers.ts";
import { readShape, SHAPE_FEATURES } from "./text_shape.ts";

const INSIDE_COUNT = Math.log2(INSIDE.link);
const LEVELS = 3;

/** Where each group of features starts in a row. */
const OWN = SHAPE_FEATURES;
const PLACE = OWN + 23 + INSIDE_COUNT;
const NAMED = PLACE + 13;
const SURROUNDINGS = NAMED + KIND_COUNT + 1;
const LIKENESS = SURROUNDINGS + LEVELS * 4 + 10;
export const VOCABULARY = LIKENESS + 9;
export const CONTEXT = VOCABULARY + 5;
export const ROW_LENGTH = CONTEXT + 36;

/** An element with more of the page's text than this is a frame, whatever its class says. */
const FRAME_SHARE = 0.7;

export class Features {
  readonly outline: Outline;
  readonly names: Names;
  readonly teasers: Teasers;
  readonly rows: Float32Array;
  /** The tokens of each block's first words, and by block, where they start. */
  readonly words: number[] = [];
  readonly wordStarts: Int32Array;
  /** By block: its group among blocks of the same text, and among those styled alike. */
  readonly sameText: Int32Array;
  readonly sameStyle: Int32Array;
  /** By block: the length of its text outside links, or nearly none if it is short. */
  readonly #prose: Float64Array;

  constructor(readonly page: Page) {
    const { blocks } = page;
    const outline = this.outline = new Outline(page);
    const { style } = this.names = new Names(page);
    this.teasers = new Teasers(outline);
    this.rows = float32s(blocks.length * ROW_LENGTH);
    this.wordStarts = int32s(blocks.length + 1);
    this.#prose = float64s(blocks.length);
    this.sameText = groupsOf(blocks.length, (n) => {
      const { text, linked } = blocks[n];
      const hash = readShape(text, this.rows, n * ROW_LENGTH, this.words);
      this.wordStarts[n + 1] = this.words.length;
      this.#prose[n] = outline.length[n] * (1 - linked) * Math.min(1, outline.length[n] / 100) +
        0.01;
      return hash;
    });
    this.sameStyle = groupsOf(blocks.length, (n) => {
      const box = blocks[n].element.box.index, parent = outline.parent[box];
      return Math.imul(Math.imul(style[box], 31) + style[parent], 31) +
        style[outline.parent[parent]];
    });
    const proseWithin = outline.sum((block) => this.#prose[block]);
    this.#addOwn();
    this.#addPlace(proseWithin);
    this.#addNamed(proseWithin);
    this.#addSurroundings(proseWithin);
    this.#addLikeness(proseWithin[0]);
  }

  /** The block's own markup. */
  #addOwn(): void {
    const { rows, outline, teasers, page: { blocks, metadata } } = this;
    const headline = outline.headlineText || metadata.title;
    const passages = new Passages([metadata.description, metadata.body, headline]);
    for (let n = 0; n < blocks.length; n++) {
      const block = blocks[n], { element, text } = block;
      let at = n * ROW_LENGTH + OWN;
      rows[at++] = outline.length[n];
      rows[at++] = block.linked;
      rows[at++] = block.links;
      rows[at++] = block.linkKind;
      rows[at++] = block.bold;
      rows[at++] = block.italic;
      rows[at++] = block.images;
      rows[at++] = block.fields;
      rows[at++] = block.tags;
      rows[at++] = element.box.tag.id;
      rows[at++] = element.box.parent?.tag.id ?? -1;
      rows[at++] = element.box.classEnd - element.box.classStart;
      rows[at++] = element.depth - element.box.depth;
      rows[at++] = +(isMostOf(text, metadata.headline) || isMostOf(text, metadata.title));
      rows[at++] = +(metadata.type === "article");
      // Menus are most of a page's blocks, and are in no passage.
      if (block.linked < 1 || text.length > 40) passages.writeShares(text, rows, at);
      at += passages.texts.length;
      rows[at++] = +block.endsInLink;
      rows[at++] = teasers.isTitle[n];
      rows[at++] = teasers.cardTitle[n] < 0 ? -1e6 : n - teasers.cardTitle[n];
      rows[at++] = teasers.headingTitle[n] < 0 ? -1 : n - teasers.headingTitle[n];
      rows[at++] = n + 1 < blocks.length ? teasers.isTitle[n + 1] : 0;
      for (let bit = 0; bit < INSIDE_COUNT; bit++) rows[at++] = element.inside >> bit & 1;
    }
  }

  /** Where it lies in the page, and against the headline and the element richest in prose. */
  #addPlace(proseWithin: Float64Array): void {
    const { rows, outline, page: { blocks, elements } } = this, prose = this.#prose;
    const richness = float64s(elements.length);
    for (let n = 0; n < blocks.length; n++) {
      const container = outline.container(n);
      richness[container] += prose[n];
      richness[outline.wider[container]] += prose[n] / 2;
    }
    const richest = indexOfMax(richness), { headline } = outline, total = proseWithin[0];
    const withRichest = outline.meetings(richest);
    const withHeadline = outline.meetings(headline < 0 ? 0 : outline.element[headline]);
    let before = 0, beforeHeadline = 0;
    for (let n = 0; n < headline; n++) beforeHeadline += prose[n];
    for (let n = 0; n < blocks.length; before += prose[n++]) {
      const element = outline.element[n], meeting = withRichest[element];
      let at = n * ROW_LENGTH + PLACE;
      rows[at++] = n / blocks.length;
      rows[at++] = before / total;
      rows[at++] = total;
      rows[at++] = prose[n] / total;
      rows[at++] = headline < 0 ? -1e6 : n - headline;
      rows[at++] = headline < 0 ? -1e6 : before - beforeHeadline;
      rows[at++] = outline.blockCount[withHeadline[element]] / blocks.length;
      rows[at++] = proseWithin[withHeadline[element]] / total;
      rows[at++] = elements[richest].depth - elements[meeting].depth;
      rows[at++] = blocks[n].element.box.depth - elements[meeting].depth;
      rows[at++] = n - outline.firstBlock[richest];
      rows[at++] = proseWithin[richest] / total;
      rows[at++] = richness[outline.container(n)] / richness[richest];
    }
  }

  /** For each kind of name, how near an ancestor has it: 2 for the nearest few, 1 for any. */
  #addNamed(proseWithin: Float64Array): void {
    const { rows, outline, names: { kinds } } = this, { parent, blockCount } = outline;
    const far = int32s(kinds.length), near = int32s(kinds.length);
    const any = int32s(kinds.length);
    for (let n = 1; n < kinds.length; n++) {
      any[n] = any[parent[n]] | kinds[n];
      far[n] = far[parent[n]] | (proseWithin[n] < FRAME_SHARE * proseWithin[0] ? kinds[n] : 0);
      near[n] = blockCount[n] <= 4 ? near[parent[n]] | kinds[n] : 0;
    }
    for (let n = 0; n < outline.element.length; n++) {
      const element = outline.element[n], at = n * ROW_LENGTH + NAMED;
      for (let bits = far[element] | near[element]; bits !== 0; bits &= bits - 1) {
        rows[at + 31 - Math.clz32(bits & -bits)] = near[element] & bits & -bits ? 2 : 1;
      }
      rows[at + KIND_COUNT] = any[element] & 1;
    }
  }

  /** The elements around it, and the blocks on either side. */
  #addSurroundings(proseWithin: Float64Array): void {
    const { rows, outline, page: { blocks } } = this, { textLength, blockCount } = outline;
    const linkedWithin = outline.sum((n) => blocks[n].linked * outline.length[n]);
    for (let n = 0; n < blocks.length; n++) {
      let at = n * ROW_LENGTH + SURROUNDINGS;
      for (
        let level = 0, up = outline.container(n);
        level < LEVELS;
        level++, up = outline.wider[up]
      ) {
        rows[at++] = proseWithin[up] / proseWithin[0];
        rows[at++] = linkedWithin[up] / textLength[up];
        rows[at++] = blockCount[up];
        rows[at++] = textLength[up] / blockCount[up];
      }
      const block = blocks[n], previous = n > 0 ? blocks[n - 1] : block;
      const next = n + 1 < blocks.length ? blocks[n + 1] : block;
      rows[at++] = outline.length[Math.max(n - 1, 0)];
      rows[at++] = previous.linked;
      rows[at++] = previous.element.box.tag.id;
      rows[at++] = block.element.box.depth - block.joinDepth;
      rows[at++] = outline.length[Math.min(n + 1, blocks.length - 1)];
      rows[at++] = next.linked;
      rows[at++] = next.element.box.tag.id;
      rows[at++] = block.element.box.depth - next.joinDepth;
      rows[at++] = next.images;
      rows[at++] = next.fields;
    }
  }

  /** The blocks that have its text or its style, and the elements styled like its container. */
  #addLikeness(totalProse: number): void {
    const { rows, outline, sameText, sameStyle, names: { style }, page: { blocks } } = this;
    const copies = sumByGroup(sameText, () => 1), copiesSoFar = int32s(blocks.length);
    const alike = sumByGroup(sameStyle, () => 1);
    const alikeProse = sumByGroup(sameStyle, (n) => this.#prose[n]);
    const alikeLinked = sumByGroup(sameStyle, (n) => blocks[n].linked);
    const siblings = groupsOf(style.length, (n) => Math.imul(style[n], 31) + outline.parent[n]);
    const twins = sumByGroup(siblings, (n) => +(outline.blockCount[n] > 1));
    const mostTwins = int32s(style.length);
    for (let n = 1; n < style.length; n++) {
      mostTwins[n] = Math.max(mostTwins[outline.parent[n]], twins[siblings[n]]);
    }
    const repeatedWithin = outline.sum((n) => +(copies[sameText[n]] > 1));
    for (let n = 0; n < blocks.length; n++) {
      const group = sameStyle[n], container = outline.container(n);
      let at = n * ROW_LENGTH + LIKENESS;
      rows[at++] = copies[sameText[n]];
      rows[at++] = copiesSoFar[sameText[n]]++;
      rows[at++] = alike[group];
      rows[at++] = alikeProse[group] / totalProse;
      rows[at++] = alikeProse[group] / alike[group];
      rows[at++] = alikeLinked[group] / alike[group];
      rows[at++] = twins[siblings[container]];
      rows[at++] = mostTwins[container];
      rows[at++] = repeatedWithin[container] / outline.blockCount[container];
    }
  }
}
