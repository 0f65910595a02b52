// robots.txt by RFC 9309, with the Crawl-delay and Sitemap lines that sites add to it.

import { latin1 } from "../../platform/bytes.ts";
import { escapeByte, normalizeEscapes } from "../urls.ts";

interface Rule {
  allows: boolean;
  length: number;
  /** The text between the wildcards. */
  pieces: string[];
  anchored: boolean;
}

/** What a robots.txt says to one crawler. */
export interface Robots {
  /** The rule that wins comes first. */
  rules: Rule[];
  /** In seconds. */
  crawlDelay: number;
  sitemaps: string[];
}

/** What either side may have written raw or escaped, and the two characters special in a rule. */
const TO_ESCAPE = /[^\x21-\x7e]|["'<>^`{|}*$]/g;
const UTF8_BOM = /^\xEF\xBB\xBF/;

/** The name by which robots.txt addresses a User-Agent. */
export function productToken(userAgent: string): string {
  return /compatible; *([\w-]+)/i.exec(userAgent)?.[1] ?? /^[\w-]*/.exec(userAgent)![0];
}

export function parseRobots(bytes: Uint8Array, token: string): Robots {
  const own = { named: false, rules: [] as Rule[], crawlDelay: 0 };
  const everyone = { rules: [] as Rule[], crawlDelay: 0 };
  const addressed = new Set<typeof everyone>();
  const sitemaps: string[] = [];
  // By the RFC only a rule ends a list of agents, but a delay is meant for those right above it.
  const delayed = new Set<typeof everyone>();
  let inRules = false, inAgents = false;
  for (const [field, value] of fieldsOf(bytes)) {
    if (field === "user-agent") {
      if (inRules) addressed.clear();
      if (!inAgents) delayed.clear();
      inRules = false;
      const isOwn = token && /^[\w-]*/.exec(value)![0].toLowerCase() === token.toLowerCase();
      const group = /^\*(\s|$)/.test(value) ? everyone : isOwn ? own : undefined;
      own.named ||= group === own;
      if (group) addressed.add(group), delayed.add(group);
    } else if (field === "allow" || field === "disallow") {
      inRules = true;
      if (value) {
        for (const group of addressed) group.rules.push(ruleOf(value, field === "allow"));
      }
    } else if (field === "crawl-delay") {
      const seconds = parseFloat(value) || 0;
      for (const group of delayed) group.crawlDelay = Math.max(group.crawlDelay, seconds);
    } else if (field === "sitemap") sitemaps.push(value.replace(/[\x80-\xff]/g, escapeByte));
    if (field !== "sitemap") inAgents = field === "user-agent";
  }
  const { rules, crawlDelay } = own.named ? own : everyone;
  rules.sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  return { rules, crawlDelay, sitemaps };
}

/** Whether the path and query of a parsed URL may be fetched. */
export function robotsAllow({ rules }: Robots, path: string): boolean {
  if (rules.length === 0 || path === "/robots.txt") return true;
  const target = comparable(path);
  return rules.find((rule) => matches(rule, target))?.allows ?? true;
}

/** Rules compare bytes, so each byte is read as one character. */
function* fieldsOf(bytes: Uint8Array): Generator<[string, string]> {
  for (const line of latin1(bytes).replace(UTF8_BOM, "").split(/[\r\n]/)) {
    // `trim` would take the byte A0, which ends many UTF-8 letters, for a space.
    const found = /^[ \t]*([\w-]+)[ \t]*:[ \t]*([^# \t](?:[^#]*[^# \t])?)?/.exec(line);
    if (found) yield [found[1].toLowerCase(), found[2] ?? ""];
  }
}

function comparable(text: string): string {
  return normalizeEscapes(text.replace(TO_ESCAPE, escapeByte));
}

function ruleOf(pattern: string, allows: boolean): Rule {
  const anchored = pattern.endsWith("$");
  const pieces = (anchored ? pattern.slice(0, -1) : pattern).split("*").map(comparable);
  return { allows, anchored, pieces, length: pieces.join("*").length + Number(anchored) };
}

/** Takes each piece at its first place, which never needs backtracking. */
function matches({ pieces, anchored }: Rule, target: string): boolean {
  if (!target.startsWith(pieces[0])) return false;
  let end = pieces[0].length;
  for (let index = 1; index < pieces.length; index++) {
    const piece = pieces[index];
    const isLast = anchored && index === pieces.length - 1;
    const at = target.indexOf(piece, isLast ? Math.max(end, target.length - piece.length) : end);
    if (at < 0) return false;
    end = at + piece.length;
  }
  return !anchored || end === target.length;
}
