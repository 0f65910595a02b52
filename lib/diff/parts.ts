// Compares texts that are held in parts, most of which they share. Joining all the parts of every
// revision would take longer than comparing them.

import { type Change, countCodePoints, diffWords } from "./changes.ts";

/** A stretch of a text that ends with white space, unless it is the text's last. */
export class Part {
  #codePoints?: number;

  constructor(readonly text: string) {}

  get codePoints(): number {
    return this.#codePoints ??= countCodePoints(this.text);
  }
}

export const joinParts = (parts: Part[]): string => parts.map(({ text }) => text).join("");

/** Gives what `diffWords` would, without reading the parts that both texts start or end with. */
export function diffParts(before: Part[], after: Part[]): Change[] {
  const fewer = Math.min(before.length, after.length);
  let head = 0, tail = 0, skipped = 0;
  while (head < fewer && before[head] === after[head]) head++;
  while (head + tail < fewer && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  // One shared part stays on each side, since a change reaches out to the ends of its words.
  head = Math.max(head - 1, 0), tail = Math.max(tail - 1, 0);
  const middles = (tail: number) =>
    [before, after].map((parts) => joinParts(parts.slice(head, parts.length - tail)));
  let [earlier, later] = middles(tail);
  // In a text that repeats itself, the common start may run on into the shared end.
  const shorter = Math.min(earlier.length, later.length);
  if (tail > 0 && earlier.slice(0, shorter) === later.slice(0, shorter)) {
    [earlier, later] = middles(0);
  }
  for (let part = 0; part < head; part++) skipped += before[part].codePoints;
  const changes = diffWords(earlier, later);
  for (const change of changes) change.at += skipped;
  return changes;
}
