// What the start of a call names. Pages call the same few templates again and again, so the answer
// is kept for each spelling.

import { hashText } from "../../platform/hash_text.ts";
import { type Entry, findEntry, inheritedEntry } from "../templates/table.ts";
import { fullTitle, parseTitle } from "../wiki/title.ts";
import { TEMPLATE, type Wiki } from "../wiki/wiki.ts";

/**
 * The page that a call includes. It is a class because V8 drops the code that makes a literal
 * whenever it changes its mind about how long such objects live.
 */
export class Target {
  /** The title without `Template:`. An article's starts with a colon, and an invalid one is empty. */
  readonly name: string = "";
  readonly isTemplate: boolean;
  /** Whether the name could also be that of a variable such as `PAGENAME`. */
  readonly mayBeVariable: boolean;
  /** The entry in the table of the wiki's language, and the one for an English name. */
  readonly own?: Entry;
  readonly inherited?: Entry;

  /** `head` is what is written before the call's first bar. */
  constructor(readonly head: string, readonly wiki: Wiki) {
    const title = parseTitle(head, wiki, TEMPLATE);
    this.isTemplate = title?.namespace === TEMPLATE;
    this.mayBeVariable = head.length === 1 || wiki.functionNames.has(head.toLowerCase());
    if (title?.namespace === TEMPLATE) {
      this.name = title.name;
      this.own = findEntry(title.name, wiki);
      this.inherited = inheritedEntry(title.name);
    } else if (title?.name && title.namespace !== undefined) {
      this.name = (title.namespace ? "" : ":") + fullTitle(title, wiki);
    }
  }
}

const CACHE_SLOTS = 1 << 14;
const MAX_CACHED_LENGTH = 300;

/** A `Map` calls into the runtime to hash each new string, which takes three times as long. */
const cache: (Target | undefined)[] = Array(CACHE_SLOTS).fill(undefined);

export function findTarget(head: string, wiki: Wiki): Target {
  if (head.length > MAX_CACHED_LENGTH) return new Target(head, wiki);
  const slot = hashText(head) % CACHE_SLOTS, cached = cache[slot];
  if (cached?.head === head && cached.wiki === wiki) return cached;
  // A string that is cut from a page would keep the whole page alive.
  return cache[slot] = new Target(JSON.parse(JSON.stringify(head)), wiki);
}
