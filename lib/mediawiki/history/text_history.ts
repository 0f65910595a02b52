import { applyChanges, type Change, countCodePoints, diffWords } from "../../diff/changes.ts";
import { diffParts, joinParts, Part } from "../../diff/parts.ts";
import { Spill } from "../../platform/spill.ts";
import { SegmentReader } from "../../xml/similar_text.ts";
import type { XmlText } from "../../xml/text.ts";

/** One text in this many is kept whole, so that any other can be rebuilt in few steps. */
const WHOLE_EVERY = 64;

const partOf = (text: XmlText) => new Part(text.toString());
const segments = new SegmentReader(partOf);

/**
 * A page's texts, each kept as its changes from the one before it in the dump. Those are nearly always
 * the changes that are wanted, and where the dump is out of order the texts are rebuilt from them.
 */
export class TextHistory implements Disposable {
  #steps = new Spill<{ changes: Change[]; text?: string }>();
  #added: Part[] = [];
  #count = 0;
  /** The text that was rebuilt last. Number 0 is the empty text before the first. */
  #text = "";
  #number = 0;

  /** Gives the text's number. All texts are added before any is compared. */
  add(xml: XmlText): number {
    const parts = segments.read(xml) ?? [partOf(xml)], changes = diffParts(this.#added, parts);
    const text = ++this.#count % WHOLE_EVERY === 0 ? joinParts(parts) : undefined;
    // A string that is cut from a text may keep all of that text alive.
    this.#steps.push({ changes, text }, 200 + xml.end - xml.start);
    this.#added = parts;
    return this.#count;
  }

  changes(from: number, to: number): Change[] {
    return to === from + 1
      ? this.#step(to).changes
      : diffWords(this.#textOf(from), this.#textOf(to));
  }

  [Symbol.dispose](): void {
    this.#steps[Symbol.dispose]();
  }

  #step(number: number): { changes: Change[]; text?: string } {
    return this.#steps.at(number - 1);
  }

  #textOf(number: number): string {
    const whole = number - number % WHOLE_EVERY;
    if (Math.abs(number - this.#number) > number - whole) {
      this.#text = whole === 0 ? "" : this.#step(whole).text!;
      this.#number = whole;
    }
    while (this.#number !== number) {
      const changes = this.#number < number
        ? this.#step(++this.#number).changes
        : reversed(this.#step(this.#number--).changes);
      this.#text = applyChanges(this.#text, changes);
    }
    return this.#text;
  }
}

function reversed(changes: Change[]): Change[] {
  let growth = 0;
  return changes.map(({ at, removed, added }) => {
    const undoing = { at: at + growth, removed: added, added: removed };
    growth += countCodePoints(added) - countCodePoints(removed);
    return undoing;
  });
}
