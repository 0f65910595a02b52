// Gathers the text of one block after another, with the spaces that a reader would see.

import { Buffer } from "node:buffer";
import { DamageError } from "../../../errors.ts";
import { ATTRIBUTE, type Attributes } from "./markup.ts";
import { Block, type Element, type Page } from "./page.ts";
import { LONG_TEXT, plainText, preformattedText } from "./plain_text.ts";
import { INSIDE, TAG } from "./tags.ts";

const MAX_BLOCKS = 50_000;
/**
 * Elements that touch like this, as in `<b>Acme</b><i>Kettle</i>`, are set apart by their style.
 */
const TWO_WORDS = /\p{Ll}[\p{Lu}\d]|\d\p{Lu}/u;
const NUMBER = /\p{N}/u;

/** What lies between two texts that have no white space between them. */
const NOTHING = 0, END_TAG = 1, TWO_ELEMENTS = 2, TWO_LINKS = 3, EDGE_OF_NUMBER = 4;

function linkKindOf(first: string): number {
  return first === "h" ? 3 : first === "#" || first === "j" ? 1 : 2;
}

export class BlockBuilder {
  /** The block that is being read. */
  block: Block;
  /** The kind of the link that is open, or 0, and where its address is. */
  link = 0;
  #hrefStart = 0;
  #hrefEnd = 0;

  #raw = "";
  /** What came before `#raw`, in a very long block. */
  #earlier = "";
  /** What came before both, in a block with code: see `Block.pieces`. */
  #pieces: string[] = [];
  #length = 0;
  #lastCode = 0;
  /** The white space that goes before the next text. */
  #space = "";
  #seam = NOTHING;
  #afterLink = false;
  /** Whether the block has text of its own, beside that of its children. */
  #hasBareText = false;
  /** The shallowest element that has been current since the block's first text. */
  #shallowest: Element;

  constructor(readonly page: Page, root: Element) {
    this.block = new Block(this.#shallowest = root);
  }

  /** Whether the block is running text, in which elements sit side by side with no gap. */
  isInSentence({ box }: Element): boolean {
    return this.#length > 0 &&
      (this.#hasBareText || box.tag === TAG.p || (box.inside & INSIDE.heading) !== 0);
  }

  openLink(attributes: Attributes): void {
    if (this.#afterLink) this.#seam = Math.max(this.#seam, TWO_LINKS);
    if (!attributes.has(ATTRIBUTE.href)) return;
    this.#hrefStart = attributes.starts[ATTRIBUTE.href];
    this.#hrefEnd = attributes.ends[ATTRIBUTE.href];
    this.link = linkKindOf(attributes.html[this.#hrefStart]);
  }

  closeLink(): void {
    this.#afterLink = this.link !== 0;
    this.link = 0;
  }

  noteStartTag(): void {
    if (this.#seam === END_TAG) this.#seam = TWO_ELEMENTS;
  }

  /** Takes the element that is current after an end tag. */
  noteEndTag(current: Element): void {
    this.#seam ||= END_TAG;
    if (current.depth < this.#shallowest.depth) this.#shallowest = current;
    if (this.#length === 0) this.block.joinDepth = Math.min(this.block.joinDepth, current.depth);
  }

  /** Keeps the digits on either side of this place from becoming one number. */
  endNumber(): void {
    this.#seam = EDGE_OF_NUMBER;
  }

  /** Adds a part of `source`, which has its entities still in it. */
  add(source: string, start: number, end: number, element: Element): void {
    let first = start, last = end;
    while (first < end && source.charCodeAt(first) <= 0x20) first++;
    while (last > first && source.charCodeAt(last - 1) <= 0x20) last--;
    if (element.inside & INSIDE.pre) {
      this.#raw += source.slice(start, end);
    } else {
      if (first > start) this.#noteSpace(source.charCodeAt(start));
      if (first === last) return;
      if (this.#length > 0) {
        this.#raw += this.#space || (this.#isApart(source[first], element) ? " " : "");
      }
      if (+((element.inside & INSIDE.code) !== 0) !== (this.#pieces.length & 1)) {
        this.#pieces.push(this.#takeRaw());
      }
      this.#raw += source.slice(first, last);
    }
    if (first === last) return;
    this.#count(last - first, element);
    this.#space = "";
    this.#lastCode = source.charCodeAt(last - 1);
    if (last < end) this.#noteSpace(source.charCodeAt(last));
    this.#seam = NOTHING;
    if (this.#raw.length > LONG_TEXT && last - first < LONG_TEXT) {
      // A string made by `+` holds on to each of its many small parts, and a copy does not.
      this.#earlier += Buffer.from(this.#raw).toString();
      this.#raw = "";
    }
  }

  /** Ends the block. `current` is the element that the next one starts in. */
  end(current: Element): void {
    let raw = this.#takeRaw();
    const { block } = this, length = this.#length;
    if (length === 0) return;
    this.#length = 0;
    this.#hasBareText = false;
    this.block = new Block(current);
    if (this.#pieces.length > 0) {
      raw = (block.pieces = [...this.#pieces, raw]).join("");
      this.#pieces = [];
    }
    if (block.element.inside & INSIDE.pre) {
      block.pieces = ["", raw];
      const lines = preformattedText(raw).split("\n");
      block.text = lines.map((line) => line.trimEnd()).filter(Boolean).join("\n");
    } else block.text = plainText(raw);
    if (block.text === "") return;
    block.linked /= length;
    block.bold /= length;
    block.italic /= length;
    this.#list(block.element);
    if (this.page.blocks.push(block) > MAX_BLOCKS) {
      throw new DamageError(`the page has over ${MAX_BLOCKS} blocks of text`);
    }
  }

  #takeRaw(): string {
    const raw = this.#earlier + this.#raw;
    this.#raw = this.#earlier = "";
    return raw;
  }

  /** After Chinese or Japanese, a line break stays one, since it may be no space at all. */
  #noteSpace(code: number): void {
    if (this.#lastCode > 0x3000 && (code === 0x0a || code === 0x0d)) this.#space = "\n";
    else this.#space ||= " ";
  }

  /** Whether a text that touches the one before is shown apart from it. */
  #isApart(next: string, element: Element): boolean {
    if (this.#seam < TWO_ELEMENTS) return false;
    const last = String.fromCharCode(this.#lastCode);
    if (this.#seam === EDGE_OF_NUMBER) return NUMBER.test(last) && NUMBER.test(next);
    if (this.isInSentence(element)) return false;
    return this.#seam === TWO_LINKS || TWO_WORDS.test(last + next);
  }

  #count(length: number, element: Element): void {
    const { block } = this, { inside } = element;
    if (this.#length === 0) this.#shallowest = element;
    block.element = this.#shallowest;
    this.#length += length;
    this.#afterLink = false;
    this.#hasBareText ||= element === element.box;
    if (inside & INSIDE.bold) block.bold += length;
    if (inside & INSIDE.italic) block.italic += length;
    // A full stop or a bracket may follow a link that ends the text.
    block.endsInLink = this.link !== 0 || block.endsInLink && length === 1;
    if (this.link === 0) return;
    block.linked += length;
    block.linkKind = this.link;
    block.hrefStart = this.#hrefStart;
    block.hrefEnd = this.#hrefEnd;
    block.links++;
  }

  /** Adds an element to the page's list, after those of its ancestors that are not in it yet. */
  #list(element: Element): void {
    const { elements } = this.page;
    let top = element;
    while (top.index < 0) top = top.parent!;
    let index = elements.length + element.depth - top.depth;
    while (elements.length < index) elements.push(element);
    for (let next = element; next !== top; next = next.parent!) {
      elements[next.index = --index] = next;
    }
  }
}
