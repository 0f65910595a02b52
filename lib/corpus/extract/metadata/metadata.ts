// What a page says of itself. All of it is optional: webcorpus's stored pages have almost none.

import { decodeHTMLAttribute } from "../../../deps/entities.ts";
import { ATTRIBUTE, type Attributes } from "../parse/markup.ts";
import { plainText } from "../parse/plain_text.ts";
import { TAG, type Tag } from "../parse/tags.ts";
import { JsonLd } from "./json_ld.ts";
import { type OptOut, optOutOf } from "./opt_out.ts";

const MAX_FIELD = 1000;
const PUBLISHED_NAME = /publish(?!er)|pub[-_.]?(date|time)|publication[-_.]?(date|time)|issued$/;
/** These may be the day of publication, or of the last change. */
const DATE_NAME = /^(dc\.|dcterms\.|sailthru\.|citation_|og:reg)?(date|created)(\.?created)?$/;
const AUTHOR_NAME =
  /^((article:|og:article:|citation_|parsely-|sailthru\.)?author|dc(terms)?\.creator|byl)$/;

export class Metadata {
  /** The `<title>`, which often has the site's name too. */
  title = "";
  /** The title for sharing, or from JSON-LD. */
  headline = "";
  description = "";
  /** The article's text in JSON-LD, which may be HTML. */
  body = "";
  /** Whether the article in JSON-LD has the page's title. That of a listing's item has not. */
  statesOwnArticle = false;
  siteName = "";
  /** What Open Graph calls it, such as `article`. */
  type = "";
  /** The classes of its `<body>`. */
  bodyClass = "";
  /** What its `<meta>` tags give as the time of publication, and as a date of no stated kind. */
  readonly published: string[] = [];
  readonly dates: string[] = [];
  /** By the name of the `<meta>` tags, the authors that they give. */
  readonly authors = new Map<string, string[]>();
  readonly canonicals = new Set<string>();
  base = "";
  /** Whether it links to a next page of the same series. */
  hasNext = false;
  optOut: OptOut | null = null;
  readonly jsonLd = new JsonLd();
  #inJsonLd = false;

  readTag(tag: Tag, attributes: Attributes): void {
    if (tag === META) this.#readMeta(attributes);
    else if (tag === SCRIPT) this.#inJsonLd = attributes.raw(ATTRIBUTE.type).includes("ld+json");
    else if (tag === LINK) this.#readLink(attributes);
    else if (tag === BODY) this.bodyClass ||= attributes.raw(ATTRIBUTE.class).slice(0, MAX_FIELD);
    else if (tag === BASE) this.base ||= decodeHTMLAttribute(attributes.raw(ATTRIBUTE.href));
  }

  readTitle(raw: string): void {
    this.title ||= plainText(raw.slice(0, MAX_FIELD));
  }

  readScript(html: string, start: number, end: number): void {
    if (this.#inJsonLd) this.jsonLd.add(html.slice(start, end));
  }

  /** Settles what depends on the whole page. */
  finish(): void {
    const titles = `${this.title} ${this.headline}`;
    const isOwn = (headline: string) => headline !== "" && titles.includes(headline.slice(0, 30));
    this.jsonLd.narrowTo(isOwn);
    this.statesOwnArticle = isOwn(plainText(this.jsonLd.article("headline")));
    this.body = this.jsonLd.article("articleBody");
    this.headline ||= plainText(this.jsonLd.article("headline").slice(0, MAX_FIELD));
  }

  #readLink(attributes: Attributes): void {
    const relation = attributes.raw(ATTRIBUTE.rel).trim().toLowerCase();
    if (relation === "next") this.hasNext = true;
    if (relation !== "canonical") return;
    const address = decodeHTMLAttribute(attributes.raw(ATTRIBUTE.href)).trim();
    if (address) this.canonicals.add(address);
  }

  #readMeta(attributes: Attributes): void {
    const name = (attributes.raw(ATTRIBUTE.property) || attributes.raw(ATTRIBUTE.name) ||
      attributes.raw(ATTRIBUTE["http-equiv"])).slice(0, MAX_FIELD).toLowerCase();
    const content = attributes.raw(ATTRIBUTE.content).slice(0, MAX_FIELD);
    if (name === "og:title" || name === "twitter:title") this.headline ||= plainText(content);
    else if (name.endsWith("description")) this.description ||= plainText(content);
    else if (name === "og:type") this.type = content.toLowerCase();
    else if (name === "og:site_name") this.siteName = plainText(content);
    else if (PUBLISHED_NAME.test(name)) this.published.push(content);
    else if (DATE_NAME.test(name)) this.dates.push(content);
    else if (AUTHOR_NAME.test(name)) {
      if (!this.authors.get(name)?.push(content)) this.authors.set(name, [content]);
    } else this.optOut ??= optOutOf(name, content);
  }
}

const { base: BASE, body: BODY, link: LINK, meta: META, script: SCRIPT } = TAG;
