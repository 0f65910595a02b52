import { DamageError } from "../../errors.ts";
import type { Cut, Cutter } from "../../input/cutter.ts";
import { latin1 } from "../../platform/bytes.ts";
import { TagFinder } from "../../xml/markup.ts";
import { enterRoot } from "../../xml/root.ts";
import { XmlScanner } from "../../xml/scanner.ts";
import { FRAME_TAG, NAMES, TAG, withoutComments } from "./tags.ts";

/** The latest `Topic` as Latin-1 XML, which may be empty. Null at the start of a dump. */
export type RdfContext = string | null;

/** The limit on a comment that holds records, which lets the cutter look at a piece's end alone. */
export const MAX_COMMENT_BYTES = 1 << 15;

/** Nearly always enough to hold the latest topic. */
const TAIL_BYTES = 1 << 14;

/** Cuts after pages and before topics, so that a topic stays with the aliases that follow it. */
export class RdfCutter implements Cutter<RdfContext> {
  constructor(public context: RdfContext = null) {}

  cut(bytes: Uint8Array): Cut | undefined {
    if (this.context === null && !hasWholeHeader(bytes)) return undefined;
    const tail = bytes.length - MAX_COMMENT_BYTES - TAIL_BYTES;
    const place = (tail > 0 && lastPlace(bytes, tail)) || lastPlace(bytes, 0);
    if (place) this.context = place.topic ?? this.context ?? "";
    return place && { end: place.end };
  }

  /** Pages belong to the latest topic, so the window must hold one, unless the dump has none. */
  guess(bytes: Uint8Array): Cut | undefined {
    const hasTopics = this.context !== "";
    this.context = "";
    const cut = this.cut(bytes);
    return hasTopics && this.context === "" ? undefined : cut;
  }
}

/** The last place to cut after `from`, and the topic before that place. */
function lastPlace(bytes: Uint8Array, from: number): { end: number; topic?: string } | undefined {
  const text = latin1(bytes, from);
  const tags = new TagFinder(withoutComments(text));
  let topic = tags.lastStart("Topic");
  let end = topic;
  if (tags.firstEnd("ExternalPage", Math.max(topic, 0)) >= 0) end = tags.lastEnd("ExternalPage");
  else topic = tags.lastStart("Topic", end);
  // What lies nearer to `from` could be in a comment that starts before it.
  if (end <= 0 || (from > 0 && topic < MAX_COMMENT_BYTES)) return undefined;
  if (topic < 0) return { end };
  const length = text.slice(topic + 1, end).search(FRAME_TAG);
  const topicEnd = length < 0 ? end : topic + 1 + length;
  return { end: from + end, topic: latin1(bytes, from + topic, from + topicEnd) };
}

/** Enough of a file to tell what else it is. */
const TELLING_BYTES = 1 << 12;

/** Refuses a file of another kind at once. */
function hasWholeHeader(bytes: Uint8Array): boolean {
  try {
    enterDump(new XmlScanner(bytes, NAMES, { input: "", offset: 0 }));
    return true;
  } catch (error) {
    const mayBeCutShort = error instanceof DamageError &&
      (error.details.extent === "truncated" || bytes.length < TELLING_BYTES);
    if (mayBeCutShort) return false;
    throw error;
  }
}

const TAR_MAGIC_AT = 257;

/** Moves past the start tag of a dump's root, or says what else the input is. */
export function enterDump(scanner: XmlScanner): void {
  const { view, place: { input } } = scanner;
  const isTar = view.startsWith("ustar", TAR_MAGIC_AT) && view.slice(0, 100).includes("\0");
  if (isTar || /^[^<\s]+\t[^\n]*\t/.test(view)) {
    throw new DamageError(
      isTar
        ? "this is a tar archive; unpack it with tar -xf, and name the folder"
        : "this is TSV; Curlie's files are known by their names, rdf-*-c.tsv and rdf-*-s.tsv",
      { input },
    );
  }
  enterRoot(scanner, TAG.RDF, "a DMOZ dump");
}
