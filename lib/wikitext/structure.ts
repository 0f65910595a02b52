// Finds the links, categories, images and calls that are written in a page, in their order.
//
// Each fragment becomes a string in which a placeholder stands for each call and tag. So a link is
// read by the same rules as in the text, and a placeholder is entered when the search reaches it.

import { type Expander, MAX_DEPTH } from "./expand/expander.ts";
import { Finder } from "./finder.ts";
import {
  BARE_URL,
  BRACKETED_URL,
  captionOf,
  namespaceOf,
  readLink,
  shownTarget,
  type WrittenLink,
} from "./link.ts";
import { END, GAP, HOLE, NODE, withoutPlaceholders } from "./marks.ts";
import type { CategoryLink, ExternalLink, ImageLink, TemplateCall, WikiLink } from "./model.ts";
import { Call, type Fragment, type Tag } from "./nodes.ts";
import { preprocess } from "./preprocess.ts";
import { FILE_EXTENSION, namedFiles, WrittenCall } from "./template_call.ts";
import { decodeEntities } from "./text/entities.ts";
import { plainLine } from "./text/plain.ts";
import { fullTitle, parseTitle, resolveSubpage, type Title } from "./wiki/title.ts";
import { CATEGORY, FILE, type Wiki } from "./wiki/wiki.ts";

export interface Structure {
  links: WikiLink[];
  categories: CategoryLink[];
  images: ImageLink[];
  externalLinks: ExternalLink[];
  templates: TemplateCall[];
}

const NODES = new RegExp(`${NODE}(\\d+)${END}`, "g");
// Each matches only a stop's first character, so that a search need not make a result.
const LINK_STOPS = new RegExp(`\\[(?=\\[)|${NODE}`, "g");
const URL_STOPS = new RegExp(
  `\\[|\\b(?:h(?=ttps?:)|f(?=tps?:)|i(?=rcs?:)|m(?=ailto:))|${NODE}`,
  "gi",
);
const CLUES: Record<keyof Structure, RegExp> = {
  links: /\[\[/,
  categories: /\[\[[^[\]|:]*:/,
  images: new RegExp(`\\[\\[[^[\\]|:]*:|<gallery|<imagemap|${FILE_EXTENSION}`, "i"),
  externalLinks: /\/\/|mailto:|\[\w+:/i,
  templates: /\{\{/,
};
const LABEL_WITH_LINKS = /(?:[^[\]\n]*\[\[[^[\]\n]*\]\]){1,20}[^[\]\n]*\]/y;
const TAGS_WITH_WIKITEXT = ["ref", "references", "poem", "indicator"];

/** Finds one kind of thing, and spends nothing on the others. */
export function findAll<Kind extends keyof Structure>(
  kind: Kind,
  page: Fragment,
  expander: Expander,
): Structure[Kind] {
  const search = new Search(kind, expander);
  search.fragment(page);
  return search.found[kind];
}

export class Search {
  readonly found: Structure = {
    links: [],
    categories: [],
    images: [],
    externalLinks: [],
    templates: [],
  };
  readonly #kind: keyof Structure;
  readonly #expander: Expander;
  readonly #wiki: Wiki;
  readonly #stops: RegExp;
  /** A call or a tag that lacks this holds nothing of the kind. */
  readonly #clue: RegExp;
  readonly #nodes: (Call | Tag)[] = [];
  #depth = 0;

  constructor(kind: keyof Structure, expander: Expander) {
    this.#kind = kind;
    this.#expander = expander;
    this.#wiki = expander.wiki;
    this.#stops = kind === "externalLinks" ? URL_STOPS : LINK_STOPS;
    this.#clue = CLUES[kind];
  }

  fragment(fragment: Fragment): void {
    if (this.#depth >= MAX_DEPTH) return;
    this.#depth++;
    if (this.#kind === "templates") this.#eachNode(fragment);
    else this.#scan(this.#flatten(fragment));
    this.#depth--;
  }

  /** Calls are found without reading the text between them. */
  #eachNode(fragment: Fragment): void {
    for (const node of fragment) if (typeof node !== "string") this.#node(node);
  }

  #flatten(fragment: Fragment): string {
    let text = "";
    for (const node of fragment) {
      text += typeof node === "string" ? node : NODE + (this.#nodes.push(node) - 1) + END;
    }
    return text;
  }

  #expand(text: string): string {
    if (!text.includes(NODE)) return text;
    return text.replace(NODES, (_, index) => this.#expander.expand([this.#nodes[index]]));
  }

  #plain(text: string | undefined): string | undefined {
    return text && plainLine(this.#expand(text), this.#wiki) || undefined;
  }

  #scan(text: string): void {
    const stops = this.#stops;
    let ends: [brackets: Finder, lines: Finder] | undefined;
    for (let position = 0;;) {
      stops.lastIndex = position;
      if (!stops.test(text)) return;
      const start = stops.lastIndex - 1;
      if (text[start] === NODE) {
        position = text.indexOf(END, start);
        this.#node(this.#nodes[Number(text.slice(start + 1, position))]);
      } else if (stops === LINK_STOPS) {
        const link = readLink(text, start, this.#wiki);
        if (link) this.#link(text, start, link);
        // The search goes on inside the link, as a caption may hold others.
        position = start + 1;
      } else if (text[start] === "[") {
        ends ??= [new Finder(text, "]"), new Finder(text, "\n")];
        const close = ends[0].from(start);
        position = close < ends[1].from(start) ? this.#bracketedUrl(text, start, close) : start + 1;
      } else position = this.#bareUrl(text, start);
    }
  }

  #node(node: Call | Tag): void {
    if (!this.#clue.test(node.toString())) return;
    if (node instanceof Call) this.#call(node);
    else if (TAGS_WITH_WIKITEXT.includes(node.name)) this.fragment(preprocess(node.content));
    else if (node.name === "gallery" || node.name === "imagemap") this.#gallery(node);
  }

  #call(call: Call): void {
    if (call.braces === 2 && this.#kind === "templates") this.#template(call);
    if (call.braces === 2 && this.#kind === "images") {
      for (const { file, caption } of namedFiles(call)) {
        this.#image(file, caption && this.#flatten(caption));
      }
    }
    if (this.#kind === "templates" && call.isFlat) return;
    this.fragment(call.head);
    for (const { name, value } of call.parts) {
      // The query of a URL makes the part look as if it had a name.
      const isWhole = name && (name.length > 1 || /[[{<:]/.test(String(name[0])));
      this.fragment(isWhole ? [...name, "=", ...value] : value);
    }
  }

  #template(call: Call): void {
    const name = this.#expander.templateName(call);
    if (name) this.found.templates.push(new WrittenCall(name, call, this.#expander));
  }

  #gallery(tag: Tag): void {
    const content = preprocess(tag.content);
    if (this.#kind === "templates") return this.#eachNode(content);
    const lines = this.#flatten(content).trim().split("\n");
    for (const [index, line] of lines.entries()) {
      if (this.#kind === "images" && (index === 0 || tag.name === "gallery")) {
        const [file] = line.split("|", 1);
        if (file.includes(".")) this.#image(file, captionOf(line.slice(file.length), this.#wiki));
      }
      this.#scan(line);
    }
  }

  #title(written: string, namespace?: number): Title | undefined {
    const whole = resolveSubpage(
      this.#expand(written),
      this.#expander.options.title ?? "",
      this.#wiki,
    );
    return parseTitle(whole, this.#wiki, namespace);
  }

  #link(text: string, start: number, { targetEnd, end, isPlain }: WrittenLink): void {
    const wiki = this.#wiki;
    const target = text.slice(start + 2, targetEnd);
    const label = text.slice(targetEnd + 1, end - 2);
    const namespace = isPlain ? undefined : namespaceOf(target, wiki);
    const kind = namespace === FILE ? "images" : namespace === CATEGORY ? "categories" : "links";
    if (kind !== this.#kind) return;
    if (kind === "images") return this.#image(target, label && captionOf(label, wiki));
    const title = this.#title(target);
    if (!title?.name || title.namespace === undefined) return;
    if (kind === "categories") {
      const sortKey = label && decodeEntities(withoutPlaceholders(this.#expand(label))) ||
        undefined;
      this.found.categories.push({ target: fullTitle(title, wiki), sortKey });
      return;
    }
    wiki.linkTrail.lastIndex = end;
    const trail = wiki.linkTrail.test(text) ? text.slice(end, wiki.linkTrail.lastIndex) : "";
    const anchor = (this.#plain(label || shownTarget(target)) ?? "") + trail;
    this.found.links.push({ target: fullTitle(title, wiki), namespace: title.namespace, anchor });
  }

  #image(written: string, caption: string | undefined): void {
    const title = this.#title(written, FILE);
    if (title?.namespace !== FILE) return;
    this.found.images.push({ target: fullTitle(title, this.#wiki), caption: this.#plain(caption) });
  }

  #bracketedUrl(text: string, start: number, close: number): number {
    BRACKETED_URL.lastIndex = start + 1;
    if (!BRACKETED_URL.test(text)) return start + 1;
    const end = BRACKETED_URL.lastIndex;
    LABEL_WITH_LINKS.lastIndex = end;
    if (text[close + 1] === "]" && LABEL_WITH_LINKS.test(text)) {
      close = LABEL_WITH_LINKS.lastIndex - 1;
    }
    this.#url(text.slice(start + 1, end), text.slice(end, close));
    for (const [, index] of text.slice(start, close).matchAll(NODES)) {
      this.#node(this.#nodes[Number(index)]);
    }
    return close;
  }

  #bareUrl(text: string, start: number): number {
    BARE_URL.lastIndex = start;
    if (!BARE_URL.test(text)) return start + 1;
    const url = text.slice(start, BARE_URL.lastIndex);
    const punctuation = url.includes("(") ? ",;.:!?" : ",;.:!?)";
    let length = url.length;
    while (punctuation.includes(url[length - 1])) length--;
    if (!/^\w+:?\/*$/.test(url.slice(0, length))) this.#url(url.slice(0, length));
    return start + url.length;
  }

  #url(written: string, label?: string): void {
    const [url] = this.#expand(written).split(GAP, 1);
    if (url.includes(HOLE)) return;
    this.found.externalLinks.push({ target: decodeEntities(url), label: this.#plain(label) });
  }
}
