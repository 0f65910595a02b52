// What a page's JSON-LD says of its article. It may also describe comments, videos and other pages.

import { plainText } from "../parse/plain_text.ts";

type Node = Record<string, unknown>;

/** The keys under which a node is still about the page itself. */
const OWN_KEYS = ["@graph", "mainEntity", "mainEntityOfPage"];
const MAX_DEPTH = 6;
const ARTICLE_TYPE = /Article|Posting|Report|Review|Recipe/i;
const LISTING_TYPE = /CollectionPage|SearchResultsPage|ItemList|OfferCatalog/;
/** A string ends at a quote only where JSON could go on from it. */
const LOOSE_STRING = /"([^]*?)(?:(?<!\\)"(?=\s*(?:[:}\]]|,\s*["{[\]}]))|$)/g;

/** Sites write JSON-LD with templates, which leave quotes and line breaks bare, and commas over. */
function repair(json: string): string {
  return json.replace(LOOSE_STRING, (_, text: string) => {
    const escape = (found: string) => found.length > 1 ? found : JSON.stringify(found).slice(1, -1);
    // deno-lint-ignore no-control-regex
    return `"${text.replace(/\\(?:["\\/bfnrt]|u[\da-f]{4})|["\\\0-\x1f]/gi, escape)}"`;
  }).replace(/,(?=\s*[}\]])/g, "").replace(/^[^{[]+/, "");
}

function parse(json: string): unknown {
  for (const mend of [String, repair]) {
    try {
      return JSON.parse(mend(json));
    } catch {
      // What cannot be repaired says nothing, and the markup is still there.
    }
  }
}

const isNode = (value: unknown): value is Node => typeof value === "object" && value !== null;
const listOf = (value: unknown): unknown[] => Array.isArray(value) ? value : [value];
const stringOf = (value: unknown): string =>
  listOf(value).find((each) => typeof each === "string") ?? "";
const typeOf = (node: Node): string => listOf(node["@type"]).map(stringOf).join();

export class JsonLd {
  readonly #nodes: Node[] = [];
  /** The nodes of the page's article, of which a site's plug-ins often write one each. */
  #articles: Node[] = [];

  add(json: string): void {
    this.#collect(parse(json), 0);
  }

  #collect(value: unknown, depth: number): void {
    if (!isNode(value) || depth > MAX_DEPTH) return;
    if (Array.isArray(value)) return value.forEach((each) => this.#collect(each, depth + 1));
    this.#nodes.push(value);
    if (ARTICLE_TYPE.test(typeOf(value))) this.#articles.push(value);
    for (const key of OWN_KEYS) this.#collect(value[key], depth + 1);
  }

  /** Leaves out the articles of other pages, if any has the headline of this one. */
  narrowTo(isOwn: (headline: string) => boolean): void {
    if (this.#articles.length < 2) return;
    const own = this.#articles.filter(({ headline }) => isOwn(plainText(stringOf(headline))));
    if (own.length > 0) this.#articles = own;
    else if (this.#articles.length > 2) this.#articles = [];
  }

  get hasArticle(): boolean {
    return this.#articles.length > 0;
  }

  get hasListing(): boolean {
    return this.#nodes.some((node) => LISTING_TYPE.test(typeOf(node)));
  }

  get hasProduct(): boolean {
    return this.#nodes.some((node) => typeOf(node) === "Product");
  }

  /** The article's first string under a key, with its entities still in it, or "". */
  article(key: string): string {
    return this.#articles.map((node) => stringOf(node[key])).find(Boolean) ?? "";
  }

  /** The first string under a key of the page as a whole. */
  page(key: string): string {
    const pages = this.#nodes.filter((node) => /Page|^$/.test(typeOf(node)));
    return pages.map((node) => stringOf(node[key])).find(Boolean) ?? "";
  }

  /** The names of the article's authors, who may be described elsewhere under an id. */
  authors(): string[] {
    const byId = new Map(this.#nodes.map((node) => [node["@id"], node]));
    const nameOf = (author: unknown) =>
      stringOf(
        isNode(author) ? author.name ?? (author["@id"] && byId.get(author["@id"])?.name) : author,
      );
    return this.#articles.map(({ author }) => listOf(author).map(nameOf).filter(Boolean))
      .find((names) => names.length > 0) ?? [];
  }
}
