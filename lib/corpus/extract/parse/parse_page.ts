// Cuts a page into blocks in one pass, mending unclosed and stray tags much as a browser does. Each
// tag costs constant time, however deep the page is.

import { DamageError } from "../../../errors.ts";
import { Metadata } from "../metadata/metadata.ts";
import { BlockBuilder } from "./block_builder.ts";
import { factsOf } from "./facts.ts";
import { ATTRIBUTE, type Attributes, type MarkupHandler, MarkupReader } from "./markup.ts";
import { Notation } from "./notation.ts";
import { Element, type Page } from "./page.ts";
import { INSIDE, TAG, type Tag } from "./tags.ts";

const MAX_TAGS = 400_000;
/** An article's own come early. The rest are of comments and teasers. */
const MAX_BYLINES = 200;

const { a, body, br, dd, dl, dt, head, html: root, img, input, li, math, ol, option, p } = TAG;
const { form, script, select, sub, sup, svg, table, td, th, title, tr, ul } = TAG;

const DATED = 1 << ATTRIBUTE.datetime | 1 << ATTRIBUTE.itemprop;

const isStruck = (tag: Tag): boolean => tag === TAG.s || tag === TAG.del || tag === TAG.strike;

/** Throws a `DamageError` for a page with more tags or blocks than any real one. */
export function parsePage(html: string): Page {
  const parser = new PageParser(html);
  new MarkupReader(html, parser).read();
  parser.endBlock();
  parser.page.metadata.finish();
  return parser.page;
}

/** An object of each class that parsing uses. */
export function parserSpecimens(): { page: Page; reader: MarkupReader } {
  const html = '<p class="a">a <a href="/">b</a></p><x-y>c</x-y>', parser = new PageParser(html);
  const reader = new MarkupReader(html, parser);
  reader.read();
  return { page: parser.page, reader };
}

class PageParser implements MarkupHandler {
  readonly page: Page;
  #current = new Element(body);
  /** By tag, the innermost open element. */
  readonly #open: (Element | undefined)[] = new Array(256).fill(undefined);
  #tags = 0;
  readonly #builder: BlockBuilder;
  readonly #notation = new Notation();
  /** Whether the last text was a formula, of which a drawn copy may follow. */
  #afterFormula = false;

  constructor(readonly html: string) {
    this.#current.index = 0;
    this.page = {
      html,
      blocks: [],
      elements: [this.#current],
      cells: new Map(),
      listStarts: new Map(),
      times: [],
      bylines: [],
      metadata: new Metadata(),
    };
    this.#builder = new BlockBuilder(this.page, this.#current);
  }

  open(tag: Tag, attributes: Attributes, selfClosing: boolean): void {
    if (++this.#tags > MAX_TAGS) throw new DamageError(`the page has over ${MAX_TAGS} tags`);
    this.page.metadata.readTag(tag, attributes);
    if (tag === root || tag === head || tag === body) return;
    const builder = this.#builder, notation = this.#notation;
    builder.block.tags++;
    const isBlock = tag.custom
      ? !builder.isInSentence(this.#current)
      : tag.block && !this.#isFallbackInSentence(tag);
    if (isBlock) this.#startBlock(tag);
    if (tag === img) builder.block.images++;
    if (tag === input || tag === select) builder.block.fields++;
    if (attributes.present & DATED) this.#addTime(attributes);
    if (tag.empty) return;
    if (
      selfClosing && ((this.#current.inside | tag.inside) & INSIDE.silent || notation.inFormula)
    ) return;
    if (tag === a) {
      if (this.#open[a.id]) this.close(a);
      builder.openLink(attributes);
    }
    builder.noteStartTag();
    if (tag === math || isStruck(tag)) builder.endNumber();

    const element = this.#current = new Element(tag, this.#current, isBlock);
    if (!isBlock && tag.block) element.inside |= INSIDE.unseen;
    element.hides = this.#open[tag.id];
    this.#open[tag.id] = element;
    if (tag === sup || tag === sub || tag === math || notation.isOpen) notation.open(element);
    if (tag === td || tag === th) this.#addCell(element, attributes);
    if (attributes.present !== 0) this.#readAttributes(element, attributes);
  }

  close(tag: Tag): void {
    const element = this.#open[tag.id];
    if (!element) {
      if (tag === p || tag === br) this.endBlock();
    } else if (element === this.#current || this.#reaches(element)) this.#popThrough(element);
    if (tag === a && this.#builder.link !== 0) this.#builder.closeLink();
  }

  text(start: number, end: number): void {
    const { html, page } = this, element = this.#current, { inside } = element;
    if (inside & INSIDE.silent) {
      if (element.tag === script) page.metadata.readScript(html, start, end);
      if (element.tag === title && !this.#open[svg.id]) {
        page.metadata.readTitle(html.slice(start, end));
      }
      return;
    }
    // MathML is often hidden behind a picture of the same formula.
    if (inside & INSIDE.unseen && !this.#notation.inFormula) return;
    if (this.#notation.isOpen) {
      return this.#notation.text(html.slice(start, end), this.#builder.link !== 0);
    }
    this.#afterFormula &&= html.slice(start, end).trim() === "";
    this.#builder.add(html, start, end, element);
    if (inside & (INSIDE.author | INSIDE.byline) && page.bylines.length < MAX_BYLINES) {
      const raw = html.slice(start, end).trim(), isName = (inside & INSIDE.author) !== 0;
      if (raw) page.bylines.push({ raw, isName, block: page.blocks.length });
    }
  }

  endBlock(): void {
    if (this.#notation.isOpen) this.#addNotation(this.#notation.flush(), this.#current);
    this.#builder.end(this.#current);
  }

  /** Such an element shows nothing, and so does not break a sentence. */
  #isFallbackInSentence(tag: Tag): boolean {
    return (tag === TAG.noscript || tag === TAG.template) &&
      this.#builder.isInSentence(this.#current);
  }

  #readAttributes(element: Element, attributes: Attributes): void {
    const facts = factsOf(attributes, element.box === element);
    element.inside |= facts;
    if (this.#afterFormula && facts & INSIDE.muted) element.inside |= INSIDE.unseen;
    if (attributes.has(ATTRIBUTE.class)) {
      element.classStart = attributes.starts[ATTRIBUTE.class];
      element.classEnd = attributes.ends[ATTRIBUTE.class];
    }
    if (attributes.has(ATTRIBUTE.id)) {
      element.idStart = attributes.starts[ATTRIBUTE.id];
      element.idEnd = attributes.ends[ATTRIBUTE.id];
    }
    if (element.tag === ol && attributes.integer(ATTRIBUTE.start) >= 0) {
      this.page.listStarts.set(element, attributes.integer(ATTRIBUTE.start));
    }
  }

  #addTime(attributes: Attributes): void {
    const property = attributes.raw(ATTRIBUTE.itemprop);
    if (!attributes.has(ATTRIBUTE.datetime) && !property.includes("datePublished")) return;
    this.page.times.push({
      value: attributes.raw(ATTRIBUTE.datetime) || attributes.raw(ATTRIBUTE.content),
      label: `${property} ${attributes.raw(ATTRIBUTE.class)}`,
      block: this.page.blocks.length,
    });
  }

  #addCell(element: Element, attributes: Attributes): void {
    const { cells } = this.page, parent = this.#open[table.id];
    if (!parent) return;
    if (!cells.has(parent)) cells.set(parent, []);
    const span = (attribute: number) => Math.max(1, attributes.integer(attribute) || 1);
    cells.get(parent)!.push({
      element,
      columns: span(ATTRIBUTE.colspan),
      rows: span(ATTRIBUTE.rowspan),
    });
  }

  #addNotation(raw: string, element: Element): void {
    this.#builder.add(raw, 0, raw.length, element);
    this.#builder.endNumber();
  }

  /** Ends the block, and the elements whose end tags `tag` implies. */
  #startBlock(tag: Tag): void {
    if (this.#current.inside & INSIDE.silent) {
      if (tag === title || tag === option || this.#open[svg.id]) return;
    }
    this.endBlock();
    if (tag.empty) return;
    const { box } = this.#current;
    if (box.tag === p && tag.id <= TAG.hgroup.id && tag !== TAG.button) this.#popThrough(box);
    else if (box.tag.inside & tag.inside & INSIDE.heading) this.#popThrough(box);
    if (tag === li) this.#closeWithin(li, ul, ol);
    if (tag === dd || tag === dt) this.#closeWithin(dd, dl), this.#closeWithin(dt, dl);
    if (tag === td || tag === th) this.#closeWithin(td, table), this.#closeWithin(th, table);
    if (tag === tr) this.#closeWithin(tr, table);
  }

  #depthOf(tag: Tag): number {
    return this.#open[tag.id]?.depth ?? -1;
  }

  #closeWithin(tag: Tag, scope: Tag, otherScope = scope): void {
    if (this.#depthOf(tag) > Math.max(this.#depthOf(scope), this.#depthOf(otherScope))) {
      this.#popThrough(this.#open[tag.id]!);
    }
  }

  /** Whether an end tag closes `element`, and with it all that is open inside. */
  #reaches(element: Element): boolean {
    if (element.tag.inside & INSIDE.silent) return true;
    if (element.box !== element || element.tag === form) {
      return element.depth >= this.#current.box.depth;
    }
    return element.depth >= this.#depthOf(table);
  }

  #popThrough(element: Element): void {
    const parent = element.parent!, builder = this.#builder;
    if (this.#current.box !== parent.box && !(parent.inside & INSIDE.silent)) this.endBlock();
    for (let open = this.#current; open !== parent; open = open.parent!) {
      this.#open[open.tag.id] = open.hides;
      const raw = this.#notation.isOpen ? this.#notation.close(open) : undefined;
      if (raw) {
        // A hidden formula stands for its picture, so it belongs to what is shown around it.
        let shown = open.parent!;
        for (let n = 0; n < 4 && shown.inside & INSIDE.unseen; n++) shown = shown.parent!;
        this.#addNotation(raw, shown);
        this.#afterFormula = open.tag === math;
      }
      if (open.tag === a && builder.link !== 0) builder.closeLink();
      if (isStruck(open.tag)) builder.endNumber();
    }
    this.#current = parent;
    builder.noteEndTag(parent);
  }
}
