// Compares two lists of numbers. Myers's algorithm gives the shortest answer, but takes quadratic time
// on lists that differ much. So it has a budget, and past that the lists are divided at the items
// that each has once, as in patience diff. What is left after a few such rounds is replaced whole.

import { IntList } from "./int_list.ts";

/** A stretch of the first list, from `a` to `aEnd`, and the stretch that stands for it in the second. */
export interface Hunk {
  a: number;
  aEnd: number;
  b: number;
  bEnd: number;
}

const STEPS_PER_ITEM = 24;
/** The way back is kept in memory, which grows with the square of this. */
const MAX_EDITS = 1000;
const MAX_ROUNDS = 3;

/** The stretches that differ, in order. */
export function diffSequences(first: Int32Array, second: Int32Array): Hunk[] {
  const hunks: Hunk[] = [];
  function compare({ a, aEnd, b, bEnd }: Hunk, roundsLeft: number): void {
    while (a < aEnd && b < bEnd && first[a] === second[b]) a++, b++;
    while (a < aEnd && b < bEnd && first[aEnd - 1] === second[bEnd - 1]) aEnd--, bEnd--;
    if (a === aEnd && b === bEnd) return;
    if (a < aEnd && b < bEnd && aEnd - a + bEnd - b > 2) {
      const [left, right] = [first.subarray(a, aEnd), second.subarray(b, bEnd)];
      const shortest = myers(left, right);
      const parts = shortest ?? (roundsLeft > 0 ? betweenAnchors(left, right) : []);
      for (const it of parts) {
        const part = { a: a + it.a, aEnd: a + it.aEnd, b: b + it.b, bEnd: b + it.bEnd };
        if (shortest) hunks.push(part);
        else compare(part, roundsLeft - 1);
      }
      if (parts.length > 0) return;
    }
    hunks.push({ a, aEnd, b, bEnd });
  }
  compare({ a: 0, aEnd: first.length, b: 0, bEnd: second.length }, MAX_ROUNDS);
  return hunks;
}

/** A row for each number of edits `d`: how far into `first` they get with `i` of them deletions. */
const reach = new IntList();

/** Gives nothing if the budget runs out. */
function myers(first: Int32Array, second: Int32Array): Hunk[] | undefined {
  const n = first.length, m = second.length;
  let budget = (n + m) * STEPS_PER_ITEM;
  // Each item by which the lengths differ is an edit, and `d` edits take `d * d / 2` steps.
  if (Math.abs(n - m) > MAX_EDITS || (n - m) ** 2 / 2 > budget) return undefined;
  reach.clear();
  for (let d = 0; budget > 0 && d <= MAX_EDITS; budget -= ++d) {
    const above = reach.length - d;
    for (let i = 0; i <= d; i++) {
      const { items } = reach;
      let x = d === 0
        ? 0
        : isInsertion(items, above, d, i)
        ? items[above + i]
        : items[above + i - 1] + 1;
      let y = x + d - 2 * i;
      for (; x < n && y < m && first[x] === second[y]; budget--) x++, y++;
      reach.push(x);
      if (x === n && y === m) return traceBack(reach.items, d, i);
    }
  }
}

function isInsertion(reach: Int32Array, above: number, d: number, i: number): boolean {
  return i === 0 || (i < d && reach[above + i - 1] < reach[above + i]);
}

function traceBack(reach: Int32Array, d: number, i: number): Hunk[] {
  const hunks: Hunk[] = [];
  for (; d > 0; d--) {
    const above = d * (d - 1) / 2, inserts = isInsertion(reach, above, d, i);
    if (!inserts) i--;
    const a = reach[above + i], b = a + d - 1 - 2 * i;
    const aEnd = inserts ? a : a + 1, bEnd = inserts ? b + 1 : b, next = hunks.at(-1);
    if (next?.a === aEnd && next.b === bEnd) next.a = a, next.b = b;
    else hunks.push({ a, aEnd, b, bEnd });
  }
  return hunks.reverse();
}

/** Where each item is in a list that has it once. A `Map` takes several times as long. */
class Places {
  readonly #list: Int32Array;
  readonly #shift: number;
  /** One more than the place of an item's first occurrence, negated if it has others. */
  readonly #slots: Int32Array;

  constructor(list: Int32Array) {
    this.#list = list;
    this.#shift = Math.clz32(list.length * 2);
    const slots = this.#slots = new Int32Array(1 << 32 - this.#shift);
    for (let at = 0; at < list.length; at++) {
      const slot = this.#slotOf(list[at]);
      slots[slot] = slots[slot] === 0 ? at + 1 : -Math.abs(slots[slot]);
    }
  }

  /** Negative for an item that the list lacks or repeats. */
  of(item: number): number {
    return this.#slots[this.#slotOf(item)] - 1;
  }

  #slotOf(item: number): number {
    const slots = this.#slots;
    let slot = Math.imul(item, 0x9e3779b1) >>> this.#shift;
    while (slots[slot] !== 0 && this.#list[Math.abs(slots[slot]) - 1] !== item) {
      slot = slot + 1 & slots.length - 1;
    }
    return slot;
  }
}

/** The stretches around the longest chain of items that both lists have once, and in one order. */
function betweenAnchors(first: Int32Array, second: Int32Array): Hunk[] {
  interface Anchor {
    a: number;
    b: number;
    before?: Anchor;
  }
  const inFirst = new Places(first), inSecond = new Places(second);
  /** For each length, the chain that ends earliest. */
  const chains: Anchor[] = [];
  for (let a = 0; a < first.length; a++) {
    const b = inSecond.of(first[a]);
    if (b < 0 || inFirst.of(first[a]) < 0) continue;
    let low = 0;
    for (let high = chains.length; low < high;) {
      const middle = (low + high) >> 1;
      if (chains[middle].b < b) low = middle + 1;
      else high = middle;
    }
    chains[low] = { a, b, before: low > 0 ? chains[low - 1] : undefined };
  }
  if (chains.length === 0) return [];
  const parts = [];
  let aEnd = first.length, bEnd = second.length;
  for (let anchor = chains.at(-1); anchor; anchor = anchor.before) {
    parts.push({ a: anchor.a + 1, aEnd, b: anchor.b + 1, bEnd });
    aEnd = anchor.a, bEnd = anchor.b;
  }
  parts.push({ a: 0, aEnd, b: 0, bEnd });
  return parts.reverse();
}
