// The one parser of MediaWiki XML. It is given the pieces of a dump in order, and is synchronous.

import { DamageError } from "../../errors.ts";
import type { Piece } from "../../input/cutter.ts";
import { matchEnd } from "../../platform/pattern.ts";
import { withoutOpaque } from "../../xml/markup.ts";
import { skipByteOrderMark } from "../../xml/root.ts";
import { END_OF_BYTES, END_TAG, XmlScanner } from "../../xml/scanner.ts";
import type { DumpContext } from "./cutter.ts";
import type { LogItem, SiteInfo } from "../model.ts";
import { PageRecord } from "./page_record.ts";
import { readLogItem } from "./rare_records.ts";
import { readHeader } from "./site_info.ts";
import { NAMES, TAG } from "./tags.ts";

/** Damage comes as a value, in its place, so that what precedes it is used first. */
export type DumpItem = PageRecord | LogItem | DamageError;

/** Where reading can go on after damage. */
const RECORD_BOUNDARY = /(?=<(?:page|logitem)\s*>|<\/mediawiki\s*>)|<\/page\s*>/g;

export class DumpParser {
  siteInfo!: SiteInfo;
  #scanner!: XmlScanner;
  #piece!: Piece<DumpContext>;
  /** The piece without its comments and CDATA, once it has shown damage. */
  #markup?: string;
  /** A page that the previous piece left unfinished. */
  #openPage?: PageRecord;
  #isFreshPiece = false;
  /** `damaged`: looking for the next record. `after`: past the root's end tag. */
  #state: "records" | "damaged" | "after" | "done" = "records";

  /** The path or URL of the piece being parsed. */
  get input(): string {
    return this.#piece.input;
  }

  /** Starts on the next piece. Throws if it should start with a header, and does not. */
  feed(piece: Piece<DumpContext>): void {
    const { bytes, input, offset, hints } = this.#piece = piece;
    this.#scanner = new XmlScanner(bytes, NAMES, { input, offset }, hints);
    this.#markup = undefined;
    this.#isFreshPiece = true;
    if (piece.context) this.siteInfo ??= piece.context;
    else this.siteInfo = this.#readHeader();
  }

  /**
   * Gives the piece's next item, or undefined after its last. A page comes with all of its revisions
   * that are in this piece. If it `isOpen`, it comes again from the next piece, with more.
   */
  next(): DumpItem | undefined {
    if (this.#openPage && !this.#isFreshPiece) return undefined;
    this.#isFreshPiece = false;
    let page = this.#openPage;
    this.#openPage = undefined;
    const scanner = this.#scanner;
    try {
      while (!page) {
        if (this.#state === "done" || (this.#state === "damaged" && !this.#findRecord())) {
          return undefined;
        }
        const found = this.#state === "after" ? this.#nextDocument() : scanner.next();
        if (found === END_OF_BYTES) return this.#endPiece();
        if (found === TAG.logitem) return readLogItem(scanner, this.siteInfo);
        if (found === TAG.page) page = new PageRecord(scanner, this.siteInfo);
        else if (found !== END_TAG) scanner.skip();
        else if (scanner.name === TAG.mediawiki) this.#state = "after";
        else throw scanner.misplacedTag();
      }
      page.readOn(scanner, this.#piece.last);
      if (page.isOpen) this.#openPage = page;
      return page;
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      return this.#noteDamage(error, page);
    }
  }

  #readHeader(): SiteInfo {
    const siteInfo = readHeader(this.#scanner);
    const { name, isEmpty } = this.#scanner;
    this.#state = name === TAG.mediawiki && isEmpty ? "after" : "records";
    return siteInfo;
  }

  /** Dumps that were joined end to end are read as one, if they are of one wiki. */
  #nextDocument(): number {
    const scanner = this.#scanner;
    while (this.#state === "after") {
      skipByteOrderMark(scanner);
      const found = scanner.next();
      if (found === END_OF_BYTES) return found;
      if (found !== TAG.mediawiki) throw scanner.misplacedTag();
      const start = scanner.position = scanner.tagStart;
      const wikiOf = ({ dbname, namespaces }: SiteInfo) => JSON.stringify([dbname, namespaces]);
      if (wikiOf(this.#readHeader()) === wikiOf(this.siteInfo)) continue;
      this.#state = "after";
      throw scanner.damage(
        "a dump of another wiki starts here; give the two as separate files",
        start,
      );
    }
    return scanner.next();
  }

  #endPiece(): undefined {
    if (this.#piece.last && this.#state !== "after") throw this.#scanner.truncation();
  }

  #noteDamage(error: DamageError, page?: PageRecord): DumpItem {
    if (this.#state === "after" && error.details.extent === "record") {
      error = new DamageError(error.problem, { ...error.details, extent: "file" });
    }
    this.#state = error.details.extent === "record" ? "damaged" : "done";
    this.#scanner.position = this.#scanner.tagStart;
    return page ? page.fail(error) : error;
  }

  /** Moves to the next record after damage, if this piece has one. */
  #findRecord(): boolean {
    const scanner = this.#scanner;
    const markup = this.#markup ??= withoutOpaque(scanner.view);
    const next = matchEnd(RECORD_BOUNDARY, markup, scanner.position);
    if (next < 0 && this.#piece.last) throw scanner.truncation();
    if (next < 0) return false;
    scanner.position = next;
    this.#state = "records";
    return true;
  }
}
