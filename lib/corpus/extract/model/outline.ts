// Sums over a page's tree, which its features share. Arrays are by element or by block.

import type { Page } from "../parse/page.ts";
import { float64s, int32s } from "./scratch.ts";
import { INSIDE } from "../parse/tags.ts";

export class Outline {
  /** By element: its parent, where the root is its own. */
  readonly parent: Int32Array;
  /** By element: its nearest ancestor that holds more blocks than it does. */
  readonly wider: Int32Array;
  /** By element: its first block, and the number of its blocks, which follow each other. */
  readonly firstBlock: Int32Array;
  readonly blockCount: Float64Array;
  /** By element: the length of its text. */
  readonly textLength: Float64Array;
  /** By block: its element, and the length of its text as `weightedLength` has it. */
  readonly element: Int32Array;
  readonly length: Float64Array;
  /** The block that is the page's headline, or -1. */
  readonly headline: number;
  /** Its text, or "". */
  readonly headlineText: string;

  constructor(readonly page: Page) {
    const { blocks, elements } = page;
    this.parent = int32s(elements.length);
    for (let n = 1; n < elements.length; n++) this.parent[n] = elements[n].parent!.index;
    this.element = int32s(blocks.length);
    this.length = float64s(blocks.length);
    this.firstBlock = int32s(elements.length);
    for (let n = 0, listed = 1; n < blocks.length; n++) {
      this.element[n] = blocks[n].element.index;
      this.length[n] = weightedLength(blocks[n].text);
      while (listed <= this.element[n]) this.firstBlock[listed++] = n;
    }
    this.blockCount = this.sum(() => 1);
    this.textLength = this.sum((block) => this.length[block]);
    this.wider = int32s(elements.length);
    for (let n = 1; n < elements.length; n++) {
      const parent = this.parent[n];
      this.wider[n] = this.blockCount[parent] > this.blockCount[n] ? parent : this.wider[parent];
    }
    this.headline = findHeadline(page, this.length);
    this.headlineText = this.headline < 0 ? "" : blocks[this.headline].text;
  }

  /** For each element, the sum of a value over its blocks. */
  sum(valueOf: (block: number) => number): Float64Array {
    const { parent, element } = this;
    const sums = float64s(parent.length);
    for (let block = 0; block < element.length; block++) sums[element[block]] += valueOf(block);
    for (let n = parent.length - 1; n > 0; n--) sums[parent[n]] += sums[n];
    return sums;
  }

  /** The innermost element that holds a block and others. */
  container(block: number): number {
    const element = this.element[block];
    return this.blockCount[element] > 1 ? element : this.wider[element];
  }

  holds(element: number, block: number): boolean {
    const offset = block - this.firstBlock[element];
    return offset >= 0 && offset < this.blockCount[element];
  }

  /** For each element, the innermost one that holds both it and `target`. */
  meetings(target: number): Int32Array {
    const meetings = int32s(this.parent.length);
    for (let n = target; n > 0; n = this.parent[n]) meetings[n] = n;
    for (let n = 1; n < meetings.length; n++) meetings[n] ||= meetings[this.parent[n]];
    return meetings;
  }
}

/** Whether a character is of Chinese, Japanese or Korean, and so stands for a syllable or more. */
export const isWide = (code: number): boolean => code >= 0x3040 && code < 0xd7b0;

/** The length that a text would have in an alphabet, judged by four of its characters. */
function weightedLength(text: string): number {
  let wide = 0;
  for (let eighth = 1; eighth < 8; eighth += 2) {
    wide += +isWide(text.charCodeAt(text.length * eighth >> 3));
  }
  return text.length * (1 + wide * 0.4);
}

/** Whether a text is a page's title, but for the name of the site and the like. */
export function isMostOf(text: string, title: string): boolean {
  return text.length <= title.length && text.length > title.length * 0.3 && title.includes(text);
}

function findHeadline({ blocks, metadata }: Page, length: Float64Array): number {
  let best = -1, bestScore = 1.5;
  for (let n = 0; n < blocks.length; n++) {
    const { text, element: { inside }, linked } = blocks[n];
    const named = isMostOf(text, metadata.headline) || isMostOf(text, metadata.title);
    if (!named && !(inside & INSIDE.h1)) continue;
    const score = (named ? 2 : 0) + (inside & INSIDE.h1 ? 2 : inside & INSIDE.heading ? 1 : 0) +
      Math.min(length[n], 40) / 30 - linked * 0.8 -
      (inside & (INSIDE.hidden | INSIDE.muted | INSIDE.nav) ? 1 : 0);
    if (score > bestScore + 0.2) [best, bestScore] = [n, score];
  }
  return best;
}

export function indexOfMax(values: Float64Array): number {
  let best = 0;
  for (let n = 1; n < values.length; n++) if (values[n] >= values[best]) best = n;
  return best;
}

/** Numbers the distinct keys from 0, in order of first appearance. */
export function groupsOf(count: number, keyOf: (index: number) => number): Int32Array {
  const groups = int32s(count);
  const shift = Math.clz32(count * 2 + 1), mask = -1 >>> shift;
  const slots = int32s(mask + 1), keys = int32s(count);
  for (let index = 0, found = 0; index < count; index++) {
    const key = keyOf(index) | 0;
    let slot = Math.imul(key, 0x9e3779b1) >>> shift;
    while (slots[slot] !== 0 && keys[slots[slot] - 1] !== key) slot = (slot + 1) & mask;
    if (slots[slot] === 0) keys[(slots[slot] = ++found) - 1] = key;
    groups[index] = slots[slot] - 1;
  }
  return groups;
}

/** For each group, the sum of a value over its members. */
export function sumByGroup(groups: Int32Array, valueOf: (index: number) => number): Float64Array {
  const sums = float64s(groups.length);
  for (let index = 0; index < groups.length; index++) sums[groups[index]] += valueOf(index);
  return sums;
}
