const USUAL_ROOM = 1 << 16;

/** A list that is filled again and again. Arrays that grow would leave megabytes of garbage. */
export class IntList {
  /** A push may replace this. */
  items: Int32Array = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.#grow();
    this.items[this.length++] = item;
  }

  /** Empties it, and gives back the room that a huge text took. */
  clear(): this {
    if (this.items.length > USUAL_ROOM) this.items = new Int32Array(USUAL_ROOM);
    this.length = 0;
    return this;
  }

  /** The items, until the list is next changed. */
  view(): Int32Array {
    return this.items.subarray(0, this.length);
  }

  #grow(): void {
    const larger = new Int32Array(this.length * 2);
    larger.set(this.items);
    this.items = larger;
  }
}
