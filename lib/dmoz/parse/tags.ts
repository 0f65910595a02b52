import { withoutOpaque } from "../../xml/markup.ts";
import { NameTable } from "../../xml/names.ts";
import { Literal } from "../../xml/plain.ts";

// deno-fmt-ignore
const NAME_LIST = [
  "RDF", "ExternalPage", "Topic", "Alias", "about", "r:id", "r:resource",
  "d:Title", "d:Description", "priority", "topic", "ages", "mediadate", "type",
  "catid", "link", "link1", "lastUpdate", "editor", "Target",
  "narrow", "narrow1", "narrow2", "letterbar", "symbolic", "symbolic1", "symbolic2",
  "related", "altlang", "altlang1",
] as const;

type Name = typeof NAME_LIST[number];

export const NAMES = new NameTable(NAME_LIST);
export const TAG = NAMES.ids;

/** An element, and how dumps spell its tags. */
export class Element {
  readonly id: number;
  /** The start tag, or as much of it as comes before the attribute's value. */
  readonly start: Literal;
  readonly end: Literal;
  /** What follows the attribute's value when there is no content. */
  readonly emptyEnd: Literal;

  constructor(name: Name, attribute?: Name) {
    this.id = TAG[name];
    this.start = new Literal(attribute ? `<${name} ${attribute}="` : `<${name}>`);
    this.end = new Literal(`</${name}>`);
    this.emptyEnd = new Literal(`"></${name}>`);
  }
}

export const PAGE = new Element("ExternalPage", "about");
export const TOPIC = new Element("Topic", "r:id");
export const TITLE = new Element("d:Title");
export const DESCRIPTION = new Element("d:Description");
export const PAGE_TOPIC = new Element("topic");
export const CATID = new Element("catid");
export const LINK = new Element("link", "r:resource");
export const RESOURCE = new Literal(' r:resource="');
export const COMMENT_START = new Literal("<!--");

/** The tags that frame records. Text, however damaged, never reaches past one. */
export const FRAME_TAG = /<\/?(?:ExternalPage|Topic|Alias|RDF)[ \t\r\n<>/="']/;

export const isFrame = (name: number): boolean =>
  name === TAG.ExternalPage || name === TAG.Topic || name === TAG.Alias || name === TAG.RDF;

/** A `<!` in a title or description may be a stray `<`, and must not hide the records after it. */
const OUTSIDE_TEXT = /(?=<!--)(?<=(?:^|^\xef\xbb\xbf|>)[\0- ]*)(?<!<(?:d:\w+|\/?\w)>[\0- ]*)/y;

/** Blanks the comments in Latin-1 that starts between records. */
export function withoutComments(text: string): string {
  return withoutOpaque(text, (at) => {
    OUTSIDE_TEXT.lastIndex = at;
    return OUTSIDE_TEXT.test(text);
  });
}
