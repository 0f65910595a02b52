import { Expander } from "./expand/expander.ts";
import { redirectOf } from "./link.ts";
import { cleanSource } from "./marks.ts";
import type { Section, WikiDescription, Wikitext, WikitextOptions } from "./model.ts";
import type { Fragment } from "./nodes.ts";
import { preprocess } from "./preprocess.ts";
import { specimens } from "./specimens.ts";
import { findAll, type Structure } from "./structure.ts";
import type { Draft } from "./text/blocks.ts";
import { joinSections, keptSections } from "./text/sections.ts";
import { fullTitle } from "./wiki/title.ts";
import { Wiki } from "./wiki/wiki.ts";

const ENGLISH_WIKIPEDIA: WikiDescription = {};

/** A page that is parsed only as far as it is read. */
export class LazyWikitext implements Wikitext {
  static #specimens?: unknown[];

  readonly #source: string;
  readonly #options: WikitextOptions;
  readonly #wiki: Wiki;
  readonly #found: Partial<Structure> = {};
  #tree?: Fragment;
  #prose?: { drafts: Draft[]; missing: string[] };
  #text?: string;
  #sections?: Section[];

  constructor(source: string, options: WikitextOptions) {
    this.#source = source;
    this.#options = options;
    this.#wiki = Wiki.of(options.siteInfo ?? ENGLISH_WIKIPEDIA);
    if (LazyWikitext.#specimens) return;
    LazyWikitext.#specimens = specimens(this.#wiki);
    LazyWikitext.#specimens.push(new LazyWikitext("", { siteInfo: options.siteInfo }));
  }

  get text(): string {
    return this.#text ??= joinSections(this.#readProse().drafts);
  }

  get sections(): Section[] {
    return this.#sections ??= this.#readProse().drafts.map(({ heading, level, text }) => ({
      heading,
      level,
      text,
    }));
  }

  get unknownTemplates(): string[] {
    const { drafts, missing } = this.#readProse();
    return namesOfHoles(drafts, missing);
  }

  get redirect(): string | true | undefined {
    const title = redirectOf(this.#source, this.#wiki);
    return title && (title.namespace === undefined || fullTitle(title, this.#wiki));
  }

  get links(): Structure["links"] {
    return this.#find("links");
  }

  get categories(): Structure["categories"] {
    return this.#find("categories");
  }

  get images(): Structure["images"] {
    return this.#find("images");
  }

  get externalLinks(): Structure["externalLinks"] {
    return this.#find("externalLinks");
  }

  get templates(): Structure["templates"] {
    return this.#find("templates");
  }

  toJSON(): unknown {
    const { text, sections, links, categories, images, externalLinks, templates } = this;
    return { text, sections, links, categories, images, externalLinks, templates };
  }

  #expander(): Expander {
    return new Expander(this.#wiki, this.#options, this.#source.length);
  }

  #readProse(): { drafts: Draft[]; missing: string[] } {
    if (this.#prose) return this.#prose;
    const expander = this.#expander();
    // The readers of prose take stray marks for spacing, which saves a search for them.
    const source = this.redirect ? "" : this.#source.replaceAll("\r", "");
    const expanded = expander.expandPage(preprocess(source));
    return this.#prose = { drafts: keptSections(expanded, this.#wiki), missing: expander.missing };
  }

  #find<Kind extends keyof Structure>(kind: Kind): Structure[Kind] {
    this.#tree ??= preprocess(cleanSource(this.#source));
    return (this.#found[kind] ??= findAll(kind, this.#tree, this.#expander())) as Structure[
      Kind
    ];
  }
}

function namesOfHoles(drafts: Draft[], missing: string[]): string[] {
  const names: string[] = [];
  for (const { holes } of drafts) {
    for (const hole of holes) if (missing[hole]) names.push(missing[hole]);
  }
  return names;
}
