import { DamageError } from "../../errors.ts";
import type { Cut, Cutter } from "../../input/cutter.ts";
import { latin1 } from "../../platform/bytes.ts";
import { TagFinder, withoutOpaque } from "../../xml/markup.ts";
import { XmlScanner } from "../../xml/scanner.ts";
import { ByteText } from "../../xml/search.ts";
import type { SiteInfo } from "../model.ts";
import { areOtherPages, type PageHead, readPageHead } from "./page_head.ts";
import { readHeader } from "./site_info.ts";
import { NAMES } from "./tags.ts";

/** The site of the dump that a piece is from, or null for the piece that starts with its header. */
export type DumpContext = SiteInfo | null;

/** A page up to this size is always parsed whole, so the order of its elements cannot matter. */
export const WHOLE_PAGE_BYTES = 2 << 20;

export interface CutterOptions {
  wholePageBytes?: number;
  /** Whether to cut after the last page whatever follows it, for a reader that has no tasks. */
  isEager?: boolean;
}

/**
 * Cuts a dump after pages and log items, and a larger page after its revisions. Some exporters write
 * a `<page>` for each revision, so a task ends only where the next element is of another page.
 */
export class DumpCutter implements Cutter<DumpContext> {
  #siteInfo: DumpContext;
  /** The page whose element the latest cut lies within. */
  #openPage?: PageHead;
  /** The bytes since the latest cut that are known to hold no end of a page, comment or CDATA. */
  #searched?: ByteText;

  constructor(public context: DumpContext = null, private options: CutterOptions = {}) {
    this.#siteInfo = context;
  }

  cut(bytes: Uint8Array): Cut | undefined {
    this.#siteInfo ??= headerOf(bytes);
    if (!this.#siteInfo) return undefined;
    const searched = Math.max((this.#searched?.length ?? 0) - TAG_REACH, 0);
    const text = new ByteText(bytes, this.#searched), isPlain = text.indexOf("<!", searched) < 0;
    const tags = isPlain ? new TagFinder(text) : carefulFinder(bytes);
    const end = tags.lastEnd("page", searched);
    const cut = this.#afterPage(bytes, tags, end) ?? this.#withinPage(bytes, tags);
    if (cut) this.context = this.#siteInfo;
    this.#searched = isPlain && !cut ? text : undefined;
    return cut && { ...cut, hints: text.texts };
  }

  guess(bytes: Uint8Array): Cut | undefined {
    const text = new ByteText(bytes);
    if (text.indexOf("</page") < 0 && text.indexOf("</logitem") < 0) return undefined;
    const tags = carefulFinder(bytes);
    return this.#afterPage(bytes, tags, tags.lastEnd("page"), true) ??
      this.#withinPage(bytes, tags);
  }

  #afterPage(bytes: Uint8Array, tags: TagFinder, end: number, isGuess = false): Cut | undefined {
    if (end < 0) return undefined;
    const openPage = this.#openPage;
    this.#openPage = undefined;
    if (this.options.isEager) return { end };
    const headAt = (start: number) => start < 0 ? openPage : readPageHead(bytes, start);
    let start = tags.lastStart("page", end);
    let head = headAt(start);
    const next = headAfter(bytes, end);
    if (areOtherPages(head, next)) return { end };
    if (next.isCutOff) return { end, continues: true };

    while (start >= 0) {
      const laterStart = start, later = head!;
      head = headAt(start = tags.lastStart("page", start));
      if (!areOtherPages(head, later) || (isGuess && start < 0)) continue;
      const earlierEnd = tags.firstEnd("page", Math.max(start, 0));
      if (earlierEnd <= laterStart) return { end: earlierEnd };
    }
    return { end, continues: true };
  }

  #withinPage(bytes: Uint8Array, tags: TagFinder): Cut | undefined {
    const pageStart = this.#openPage ? -Infinity : tags.firstStart("page");
    const continues = pageStart !== -1, { wholePageBytes = WHOLE_PAGE_BYTES } = this.options;
    if (continues && bytes.length - pageStart <= wholePageBytes) return undefined;
    for (const name of continues ? ["revision", "upload", "logitem"] : ["logitem"]) {
      const end = tags.lastEnd(name);
      if (end <= Math.max(pageStart, 0)) continue;
      if (continues) this.#openPage ??= readPageHead(bytes, pageStart);
      return { end, continues };
    }
  }
}

const carefulFinder = (bytes: Uint8Array) => new TagFinder(withoutOpaque(latin1(bytes)));

/** More than a tag's name and the white space after it. */
const TAG_REACH = 256;

/** Nearly always enough to hold the start of the next record. */
const NEAR_BYTES = 256;

/** The head of the record after `end`. That of a log item is empty. */
function headAfter(bytes: Uint8Array, end: number): PageHead {
  for (const limit of [end + NEAR_BYTES, bytes.length]) {
    const tags = carefulFinder(bytes.subarray(end, limit));
    const page = tags.firstStart("page"), logItem = tags.firstStart("logitem");
    if (logItem >= 0 && (page < 0 || logItem < page)) return {};
    if (page >= 0) return readPageHead(bytes, end + page);
  }
  return { isCutOff: true };
}

/** Gives null while the header is incomplete, and refuses a file of another kind at once. */
function headerOf(bytes: Uint8Array): DumpContext {
  try {
    return bytes.length > 0
      ? readHeader(new XmlScanner(bytes, NAMES, { input: "", offset: 0 }))
      : null;
  } catch (error) {
    if (error instanceof DamageError && error.details.extent === "truncated") return null;
    throw error;
  }
}
