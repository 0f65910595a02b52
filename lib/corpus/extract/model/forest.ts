// Boosted decision trees. Every tree is complete, so a walk is a fixed number of steps with no
// branch, and four walks at a time keep the processor busy while each waits for memory.

import { float32s } from "./scratch.ts";

export const DEPTH = 6;
/** A tree's entries: nodes from 1, where `n` has the children `2n` and `2n + 1`, then leaves. */
export const TREE_SIZE = 2 << DEPTH;
const TREES_AT_ONCE = 4;

export interface Forest {
  /** By entry: the feature that a node tests. */
  features: Uint8Array;
  /** By entry: the most that goes to a node's first child, or a leaf's log-odds. */
  values: Float32Array;
}

/** Log-odds so low that no later tree will redeem the block. Most of a page gets there early. */
const HOPELESS = -5.6;

/** Whether an earlier forest gave a block up, so that later ones need not look at it. */
export const isHopeless = (chance: number): boolean => chance < 0.004;

/** Where a second look is this sure after so many trees, the rest would not change its mind. */
const SETTLED = 2.5, LEAST_TREES = 16;

/**
 * For each row of `width` features, the chance that the answer is yes. A second look is given the
 * chances from the first as `earlier`.
 */
export function predict(
  { features, values }: Forest,
  rows: Float32Array,
  width: number,
  earlier?: Float32Array,
): Float32Array {
  const chances = float32s(rows.length / width);
  const settlesFrom = earlier ? LEAST_TREES * TREE_SIZE : values.length;
  for (let n = 0; n < chances.length; n++) {
    if (earlier && isHopeless(earlier[n])) continue;
    const row = n * width;
    let odds = 0;
    for (let A = 0; A < values.length && odds > HOPELESS; A += TREES_AT_ONCE * TREE_SIZE) {
      const B = A + TREE_SIZE, C = B + TREE_SIZE, D = C + TREE_SIZE;
      let a = 1, b = 1, c = 1, d = 1;
      for (let step = 0; step < DEPTH; step++) {
        a = a << 1 | +(rows[row + features[A | a] | 0] > values[A | a]);
        b = b << 1 | +(rows[row + features[B | b] | 0] > values[B | b]);
        c = c << 1 | +(rows[row + features[C | c] | 0] > values[C | c]);
        d = d << 1 | +(rows[row + features[D | d] | 0] > values[D | d]);
      }
      odds += values[A | a] + values[B | b] + values[C | c] + values[D | d];
      if (A >= settlesFrom && Math.abs(odds) > SETTLED) {
        // The other trees would mostly go on in the same direction.
        odds *= 2;
        break;
      }
    }
    chances[n] = 1 / (1 + Math.exp(-odds));
  }
  return chances;
}
