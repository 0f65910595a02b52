// The syntax of links, for both the text and the lists of links.

import { codeAt } from "../platform/code_at.ts";
import { BREAK, codesOf, END, FIXED_SPACE, GAP, HOLE, NODE } from "./marks.ts";
import { decodePercents, parseTitle, type Title } from "./wiki/title.ts";
import { FILE, type Wiki } from "./wiki/wiki.ts";

/** A link in double brackets. */
export interface WrittenLink {
  /** Where its target ends, at a bar or at the closing brackets. */
  targetEnd: number;
  end: number;
  /** Whether its target has neither a prefix nor an escape. */
  isPlain: boolean;
}

const [OPEN, CLOSE, BAR] = codesOf("[]|");
const ENDS_TARGET = 1;
const IS_SPECIAL = 2;
const IN_TARGET = new Uint8Array(0x80);
for (const code of codesOf(`[]{}<>|\n${GAP}${BREAK}${FIXED_SPACE}`)) IN_TARGET[code] = ENDS_TARGET;
for (const code of codesOf(":%")) IN_TARGET[code] = IS_SPECIAL;

const SPACING = /[\s_\u200e\u200f]+/;

const SCHEMES = "(?:https?|ftps?|sftp|ircs?|git|svn|ssh|gopher|telnet|nntp|mms|worldwind)://|" +
  "(?:mailto|news|urn|geo|tel|sips?|sms|xmpp|magnet|bitcoin):";
const NOT_IN_URL = `\\][<>"\\s\\x00-\\x1f'`;

/** The URL after the bracket of an external link. Templates may write parts of it. */
export const BRACKETED_URL: RegExp = new RegExp(
  `(?:${SCHEMES}|//)(?:[^${NOT_IN_URL}]+|'(?!')|[${HOLE}${NODE}]\\d+${END})+`,
  "iy",
);
/** A URL in running text. A bar after it ends a table's cell. */
export const BARE_URL: RegExp = new RegExp(`(?:${SCHEMES})(?:[^${NOT_IN_URL}|]+|'(?!'))+`, "iy");

/** Reads the link at `start`, if there is one. */
export function readLink(text: string, start: number, wiki: Wiki): WrittenLink | undefined {
  const last = text.length - 1;
  if (start >= last || codeAt(text, start + 1) !== OPEN) return undefined;
  let at = start + 2, code = 0, kinds = 0;
  for (; at < last; at++) {
    code = codeAt(text, at);
    kinds |= code < IN_TARGET.length ? IN_TARGET[code] : 0;
    if (kinds & ENDS_TARGET) break;
  }
  const isPlain = (kinds & IS_SPECIAL) === 0;
  BRACKETED_URL.lastIndex = start + 2;
  if (at === start + 2 || at >= last || (!isPlain && BRACKETED_URL.test(text))) return undefined;
  const end = code === BAR
    ? labelEnd(text, at, !isPlain && namespaceOf(text.slice(start + 2, at), wiki) === FILE)
    : code === CLOSE && codeAt(text, at + 1) === CLOSE
    ? at + 2
    : 0;
  return end > 0 ? { targetEnd: at, end, isPlain } : undefined;
}

/**
 * Where a link ends whose label starts at `at`, or 0. The search gives up at the next link that is
 * left open, which keeps the time linear. Only a file's label may hold links.
 */
function labelEnd(text: string, at: number, mayHoldLinks: boolean): number {
  let isInner = false, hasBracket = false;
  for (const last = text.length - 1; at < last; at++) {
    const code = codeAt(text, at);
    if (code !== OPEN && code !== CLOSE) continue;
    if (codeAt(text, at + 1) !== code) hasBracket = code === OPEN;
    else if (code === CLOSE && !isInner) {
      // A third bracket closes an external link at the end of the label.
      return at + (hasBracket && text[at + 2] === "]" ? 3 : 2);
    } else if (code === OPEN && (isInner || !mayHoldLinks)) return 0;
    else isInner = !isInner, at++;
  }
  return 0;
}

/** What a link without a label shows. */
export function shownTarget(target: string): string {
  return decodePercents(target[0] === ":" ? target.slice(1) : target);
}

/** Where a page leads, if it is a redirect. */
export function redirectOf(source: string, wiki: Wiki): Title | undefined {
  const start = wiki.redirect.exec(source)?.[0].length;
  const link = start ? readLink(source, start - 2, wiki) : undefined;
  const title = link && parseTitle(source.slice(start, link.targetEnd), wiki);
  return title?.name ? title : undefined;
}

/** What the prefix of a target names. A target that starts with a colon has none. */
export function namespaceOf(target: string, wiki: Wiki): ReturnType<Wiki["prefix"]> {
  const colon = target.indexOf(":");
  if (colon <= 0) return undefined;
  const prefix = target.slice(0, colon);
  return wiki.prefix(SPACING.test(prefix) ? prefix.split(SPACING).join(" ").trim() : prefix);
}

/** The caption among the options of a file: the last that is no keyword. */
export function captionOf(options: string, wiki: Wiki): string | undefined {
  const parts = [""];
  let links = 0;
  for (const piece of options.split(/(\[\[|\]\]|\|)/)) {
    if (piece === "[[") links++;
    else if (piece === "]]" && links > 0) links--;
    if (piece === "|" && links === 0) parts.push("");
    else parts[parts.length - 1] += piece;
  }
  return parts.map((part) => part.trim()).findLast((part) => part && !wiki.imageOption.test(part));
}
