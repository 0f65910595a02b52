import { idCode } from "../index/id_code.ts";

/** Sorted codes of ids, in memory that all workers share. */
export type IdSet = Float64Array<SharedArrayBuffer>;

export const newSet = (length: number): IdSet =>
  new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));

export function idSetOf(ids: readonly string[]): IdSet {
  const set = newSet(ids.length);
  set.set(ids.map(idCode));
  return set.sort();
}

export function hasId(set: IdSet, id: string): boolean {
  const code = idCode(id);
  let low = 0;
  for (let high = set.length; low < high;) {
    const middle = (low + high) >>> 1;
    if (set[middle] < code) low = middle + 1;
    else high = middle;
  }
  return low < set.length && set[low] === code;
}
