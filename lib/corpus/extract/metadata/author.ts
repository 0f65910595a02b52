import type { Page } from "../parse/page.ts";
import { plainText } from "../parse/plain_text.ts";

const LONGEST_NAME = 80;
const MAX_AUTHORS = 50;
const LEAD_IN =
  /^(?:(?:(?:written|posted|reported|edited|story|words) )?by|von|par|por|authors?|autor(?:in)?|作者|द्वारा)(?:\s*[:：]\s*|\s+|$)/i;
/** Addresses, dates and labels, and what a template writes for a name that it lacks. */
const NO_NAME =
  /^(?:https?:|www\.|\/|@|(?:null|undefined|none|unknown|and|und|on|in)$)|\S@\S|\.\w+\/|\d{4}|\d:\d|[:：]$|[{}<>]/i;

function namesIn(texts: string[]): string[] {
  const names = texts.slice(0, MAX_AUTHORS).map((text) =>
    plainText(text.slice(0, LONGEST_NAME * 8)).replace(LEAD_IN, "").replace(
      /^[-–—|,•·\s]+|[-–—|,•·\s]+$/g,
      "",
    )
  );
  return [...new Set(names)].filter((name) =>
    name.length <= LONGEST_NAME && /\p{L}.*\p{L}/u.test(name) && !NO_NAME.test(name)
  );
}

/** The names in the first block of the area that has any. */
function namesInArea({ bylines }: Page, area: number[]): string[] {
  for (const isSure of [true, false]) {
    for (const n of area) {
      const pieces = bylines.filter(({ block, isName }) => block === n && isName === isSure);
      const names = namesIn(pieces.map(({ raw }) => raw));
      // A byline goes on with a title, a date or a button.
      if (names.length > 0) return isSure ? names : names.slice(0, 1).filter(isShapedAsName);
    }
  }
  return [];
}

/** Where a script has capitals, a name's first and last words begin with one. */
function isShapedAsName(text: string): boolean {
  const words = text.split(" ");
  return words.length <= 6 && !/\d|^\p{Ll}|(^| )\p{Ll}\S*$/u.test(text) &&
    !/^(about|e-?mail|published|updated|posted|share|follow|last|written)\b/i.test(text);
}

/** The article's authors with commas between them, or null. `area` is from `bylineArea`. */
export function authorOf(page: Page, area: number[]): string | null {
  const { jsonLd, authors, siteName } = page.metadata;
  const stated = [jsonLd.authors(), ...authors.values()].map(namesIn).filter((names) =>
    names.length > 0
  );
  // Many templates put the site's name wherever an author's should be.
  const names = stated.find(([name]) => name !== siteName) ?? namesInArea(page, area);
  return (names.length > 0 ? names : stated[0])?.join(", ") ?? null;
}
