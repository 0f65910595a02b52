// What the revisions of one page added and removed. Each distinct item is kept once, as JSON, and a
// revision as a list of numbers, so that no revision's text stays in memory.

export type Change = [item: object, change: "added" | "removed"];

export class ItemHistory {
  readonly #identity?: (item: object) => string;
  readonly #numbers = new Map<string, number>();
  /** The JSON of each item by its number, and the number of the first item with its identity. */
  readonly #items: { json: string; first: number }[] = [];
  readonly #firstByIdentity = new Map<string, number>();
  #latest: number[] = [];

  constructor(identity?: (item: object) => string) {
    this.#identity = identity;
  }

  /** Numbers a revision's items. Most edits change none, and then share the last one's list. */
  remember(items: object[]): number[] {
    const numbers = items.map((item) => this.#numberOf(item));
    const latest = this.#latest;
    const isSame = numbers.length === latest.length &&
      numbers.every((it, index) => it === latest[index]);
    return isSame ? latest : this.#latest = numbers;
  }

  /** What was removed, and then what was added, each in the page's order. */
  changes(before: number[], after: number[]): Change[] {
    if (before === after) return [];
    const itself = (number: number) => number;
    const first = (number: number) => this.#items[number].first;
    const [removed, added] = [without(before, after, itself), without(after, before, itself)];
    const as = (change: Change[1]) => (number: number): Change => [
      JSON.parse(this.#items[number].json),
      change,
    ];
    return [
      ...without(removed, added, first).map(as("removed")),
      ...without(added, removed, first).map(as("added")),
    ];
  }

  #numberOf(item: object): number {
    const json = JSON.stringify(item);
    let number = this.#numbers.get(json);
    if (number !== undefined) return number;
    this.#numbers.set(json, number = this.#items.length);
    // A string that is cut from a revision's text would keep all of that text alive.
    const first = this.#identity
      ? this.#firstByIdentity.getOrInsert(JSON.stringify(this.#identity(item)), number)
      : number;
    this.#items.push({ json, first });
    return number;
  }
}

/** Takes from `list` one entry for each of `others` that has the same key. */
function without(
  list: number[],
  others: Iterable<number>,
  keyOf: (number: number) => number,
): number[] {
  const counts = new Map<number, number>();
  for (const other of others) counts.set(keyOf(other), (counts.get(keyOf(other)) ?? 0) + 1);
  return list.filter((entry) => {
    const count = counts.get(keyOf(entry));
    if (count) counts.set(keyOf(entry), count - 1);
    return !count;
  });
}
