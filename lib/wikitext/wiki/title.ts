// Titles, normalised as MediaWiki does it, so that a link's target equals the title of its page.

import { decodeEntities } from "../text/entities.ts";
import type { Wiki } from "./wiki.ts";

export interface Title {
  /** The namespace's number. A title on another wiki has none. */
  namespace?: number;
  /** The title without its namespace. It is empty in a link to a section of the same page. */
  name: string;
  /** Whether it starts with the code of another language. */
  isInterlanguage?: boolean;
}

/** Matches every title that needs more than a capital. NFC changes none of these letters. */
const UNTIDY =
  /[^ !$'-9;=?-Za-z\xc0-\u02ff\u0388-\u0482\u2010-\u2027\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3]| $|^ | {2}/;
const SPACES = /[ _\xa0\u1680\u180e\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]+/g;
const DIRECTION_MARKS = /[\u200e\u200f\u202a-\u202e]/g;
const ILLEGAL = /[<>[\]{}|\p{Cc}]/u;
const MAX_LENGTH = 255;

/** Reads a title, which is in `namespace` unless it names another. Gives nothing if it is invalid. */
export function parseTitle(written: string, wiki: Wiki, namespace = 0): Title | undefined {
  let name = written;
  if (UNTIDY.test(name)) {
    name = decodeEntities(decodePercents(name)).normalize();
    const hash = name.indexOf("#");
    if (hash >= 0) name = name.slice(0, hash);
    name = name.replace(DIRECTION_MARKS, "").replace(SPACES, " ").trim();
    if (ILLEGAL.test(name)) return undefined;
    if (name[0] === ":") [name, namespace] = [name.slice(1).trimStart(), 0];
    // The wiki's own prefix, as in `en:Talk:A`, may stand before a namespace.
    for (let prefixes = 0; prefixes < 3; prefixes++) {
      const colon = name.indexOf(":");
      const prefix = colon > 0 ? wiki.prefix(name.slice(0, colon).trimEnd()) : undefined;
      if (prefix === undefined) break;
      if (typeof prefix === "string") return { name, isInterlanguage: prefix === "language" };
      [name, namespace] = [name.slice(colon + 1).trimStart(), prefix];
      if (namespace !== 0) break;
    }
    if (name === "") return hash >= 0 && namespace === 0 ? { namespace, name } : undefined;
  }
  if (name === "" || name.length > MAX_LENGTH) return undefined;
  return { namespace, name: wiki.capitalizes(namespace) ? capitalize(name) : name };
}

/** The title with its namespace. */
export function fullTitle({ namespace, name }: Title, wiki: Wiki): string {
  return namespace ? `${wiki.namespaceName(namespace)}:${name}` : name;
}

/** Turns `/Part` and `../Other` into whole titles, on a page that may have subpages. */
export function resolveSubpage(written: string, pageTitle: string, wiki: Wiki): string {
  if (written[0] !== "/" && !written.startsWith("../")) return written;
  if (!wiki.hasArticleSubpages && !parseTitle(pageTitle, wiki)?.namespace) return written;
  const steps = written.match(/^(?:\.\.\/)*/)![0].length / 3;
  const parents = pageTitle.split("/");
  if (!pageTitle || steps >= parents.length) return written;
  const rest = written.slice(steps * 3).split("/").filter(Boolean);
  return [...parents.slice(0, parents.length - steps), ...rest].join("/");
}

export function capitalize(text: string): string {
  const code = text.codePointAt(0) ?? 0;
  // Georgian has capitals in Unicode, but not in titles.
  if (code < 0x61 || (code >= 0x10d0 && code <= 0x10ff)) return text;
  const first = String.fromCodePoint(code);
  const capital = first.toUpperCase();
  return capital === first || capital.length !== first.length
    ? text
    : capital + text.slice(first.length);
}

export function decodePercents(text: string): string {
  if (!text.includes("%")) return text;
  return text.replace(
    /(?:%[2-9a-f][\da-f])+/gi,
    (run) => new TextDecoder().decode(Uint8Array.fromHex(run.replaceAll("%", ""))),
  );
}
