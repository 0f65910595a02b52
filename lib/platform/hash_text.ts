import { codeAt } from "./code_at.ts";

/**
 * FNV-1a of a text's UTF-16 codes, as a signed 32-bit number. Users' samples and crawls' stored
 * fingerprints depend on it, so it must never change.
 */
export function fnv1a(text: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let i = 0, { length } = text; i < length; i++) {
    hash = Math.imul(hash ^ codeAt(text, i), 0x01000193);
  }
  return hash;
}

/** A hash from 0 to below 2^31, for a place in a table. */
export const hashText = (text: string): number => fnv1a(text) >>> 1;
