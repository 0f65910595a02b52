// What the extractor knows of HTML's elements. Names are compared by hash, so none is ever copied.

/** Facts about an element that hold for all the text inside it, as bits. */
export const INSIDE = {
  article: 1 << 0,
  main: 1 << 1,
  nav: 1 << 2,
  aside: 1 << 3,
  header: 1 << 4,
  footer: 1 << 5,
  form: 1 << 6,
  figure: 1 << 7,
  item: 1 << 8,
  table: 1 << 9,
  quote: 1 << 10,
  control: 1 << 11,
  /** A browser does not show it. */
  hidden: 1 << 12,
  /** It stands in for what a browser would run or play. */
  fallback: 1 << 13,
  articleBody: 1 << 14,
  time: 1 << 15,
  heading: 1 << 16,
  h1: 1 << 17,
  pre: 1 << 18,
  /** It is shown on demand, or only to the eye. */
  muted: 1 << 19,
  /** The model has a feature for each of the bits before this one. */
  link: 1 << 20,
  bold: 1 << 21,
  italic: 1 << 22,
  code: 1 << 23,
  /** The text is not for reading. */
  silent: 1 << 24,
  /** It is hidden within its line. The blocks inside it do not inherit this. */
  unseen: 1 << 25,
  /** It is marked as an author's name, or less surely, as the line that has one. */
  author: 1 << 26,
  byline: 1 << 27,
} as const;

export interface Tag {
  name: string;
  hash: number;
  /** Counts from 0, for tables by tag. */
  id: number;
  /** Whether it starts and ends a block of text. */
  block: boolean;
  /**
   * Whether it is a custom element. Outside a sentence, those are nearly always styled as blocks.
   */
  custom: boolean;
  /** Whether it has no content and no end tag. */
  empty: boolean;
  /** Whether what it holds is text, even where that looks like markup. */
  raw: boolean;
  inside: number;
}

export const nextHash = (hash: number, code: number): number =>
  Math.imul(hash, 131) + (code | 0x20) & 0x3fffffff;

/** Hashes part of a text, whatever the case of its ASCII letters, to a small integer. */
export function nameHash(text: string, start = 0, end = text.length): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = nextHash(hash, text.charCodeAt(at));
  return hash;
}

const words = (text: string): string[] => text.split(/\s+/);

/** In this order, which the model sees as a number: from prose to layout. */
const BLOCKS = words(
  `p blockquote pre h1 h2 h3 h4 h5 h6 li dd dt td th div section article main body
  center figcaption caption figure summary details address header footer aside nav form fieldset
  legend button dialog menu ul ol dl table tbody thead tfoot tr hgroup hr br title textarea select
  option noscript template`,
);
const INLINES = words(
  `a span b strong i em cite small sup sub u font code time label svg script style
  iframe noembed noframes object video audio canvas datalist rt rp annotation html head img meta link
  input source area base col embed param track wbr math annotation-xml mphantom s del strike kbd samp
  tt`,
);
const EMPTY = words("hr br img meta link input source area base col embed param track wbr");
const RAW = words("script style title textarea iframe noembed noframes xmp plaintext");

const TAGS_INSIDE: Partial<Record<keyof typeof INSIDE, string>> = {
  article: "article",
  main: "main",
  nav: "nav menu",
  aside: "aside",
  header: "header",
  footer: "footer",
  form: "form",
  figure: "figure figcaption",
  item: "li dd dt",
  table: "table",
  quote: "blockquote",
  control: "button label legend",
  muted: "dialog",
  fallback: "noscript template noframes object video audio canvas",
  time: "time",
  heading: "h1 h2 h3 h4 h5 h6",
  h1: "h1",
  pre: "pre",
  link: "a",
  bold: "b strong",
  italic: "i em cite",
  code: "code kbd samp tt",
  silent: `script style svg iframe noembed noframes title textarea select option datalist rt rp
    annotation annotation-xml mphantom`,
};

const INSIDE_BY_NAME = new Map<string, number>();
for (const [fact, names] of Object.entries(TAGS_INSIDE)) {
  const bit = INSIDE[fact as keyof typeof INSIDE];
  for (const name of words(names)) INSIDE_BY_NAME.set(name, (INSIDE_BY_NAME.get(name) ?? 0) | bit);
}

function describe(name: string, id: number, hash = nameHash(name)): Tag {
  return {
    name,
    hash,
    id,
    block: id < BLOCKS.length,
    custom: name.includes("-") && !INLINES.includes(name),
    empty: EMPTY.includes(name),
    raw: RAW.includes(name),
    inside: INSIDE_BY_NAME.get(name) ?? 0,
  };
}

const KNOWN = [...BLOCKS, ...INLINES].map((name, id) => describe(name, id));
const BY_HASH = new Map(KNOWN.map((tag) => [tag.hash, tag]));

/** The known tags, by name. */
export const TAG: Record<string, Tag> = Object.fromEntries(KNOWN.map((tag) => [tag.name, tag]));

/** Finds the tags of one page, and numbers those that are not known. */
export class PageTags {
  readonly #others = new Map<number, Tag>();

  known(hash: number): Tag | undefined {
    return BY_HASH.get(hash) ?? this.#others.get(hash);
  }

  add(name: string, hash: number): Tag {
    const tag = describe(name.toLowerCase(), KNOWN.length + this.#others.size, hash);
    this.#others.set(hash, tag);
    return tag;
  }
}
