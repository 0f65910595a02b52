// The one parser of DMOZ's RDF. It reads a piece, needs nothing but the piece, and is synchronous.

import { Buffer } from "node:buffer";
import { DamageError } from "../../errors.ts";
import type { Piece } from "../../input/cutter.ts";
import { matchEnd } from "../../platform/pattern.ts";
import { opaqueEnd } from "../../xml/markup.ts";
import { skipByteOrderMark } from "../../xml/root.ts";
import { END_OF_BYTES, END_TAG } from "../../xml/scanner.ts";
import { enterDump, MAX_COMMENT_BYTES, type RdfContext } from "./cutter.ts";
import { FieldReader } from "./field_reader.ts";
import { readPage } from "./read_page.ts";
import { readAlias, readTopic } from "./read_topic.ts";
import {
  type PageRecord,
  type ParseOptions,
  type RecordParser,
  type Text,
  TopicRecord,
} from "./records.ts";
import { COMMENT_START, FRAME_TAG, PAGE, TAG, TOPIC, withoutComments } from "./tags.ts";

type Item = PageRecord | TopicRecord | DamageError;

/** Where reading can go on after damage. Every place where a cutter cuts is one. */
const RECORD_BOUNDARY =
  /(?=<(?:ExternalPage|Topic|Alias|RDF|\/RDF)[ \t\r\n<>/="'])|(?<=<\/ExternalPage[\0- ]*>)/g;

export class RdfParser implements RecordParser {
  #piece: Piece<RdfContext>;
  #options: ParseOptions;
  #reader: FieldReader;
  #frames?: string;
  /** The id of the latest `Topic`, for pages that name none. */
  #topicId: Text;
  /** A topic that aliases may still follow. */
  #openTopic?: TopicRecord;
  /** What comes after the open topic, once that is given out. */
  #waiting?: Item;
  /** `damaged`: looking for the next record. `after`: past the root's end tag. */
  #state: "records" | "damaged" | "after" | "done" = "records";

  /** Throws if the piece should start a dump, and does not. */
  constructor(piece: Piece<RdfContext>, options: ParseOptions) {
    this.#piece = piece;
    this.#options = options;
    this.#reader = new FieldReader(piece.bytes, piece, options);
    this.#topicId = piece.context ? idOfTopic(piece.context) : "";
    if (piece.context === null) this.#enterDump();
  }

  next(): Item | undefined {
    let item = this.#waiting;
    this.#waiting = undefined;
    while (item === undefined && this.#state !== "done") {
      const open = this.#openTopic;
      try {
        item = this.#readRecord();
      } catch (error) {
        if (!(error instanceof DamageError)) throw error;
        item = this.#noteDamage(error);
      }
      if (open && open !== this.#openTopic) {
        this.#waiting = item;
        return open;
      }
    }
    return item;
  }

  #readRecord(): PageRecord | undefined {
    const reader = this.#reader;
    if (this.#state === "damaged") return void this.#findRecord();
    if (this.#state === "after") return void this.#nextDump();
    const { scanner } = reader;
    scanner.position = this.#options.shortcut?.(reader.source, scanner.position) ??
      scanner.position;
    const from = reader.recordStart = scanner.position;
    const page = this.#readElement();
    if (this.#options.strict) reader.checkSpace(from);
    return page;
  }

  #readElement(): PageRecord | undefined {
    const reader = this.#reader;
    const { scanner } = reader;
    const url = reader.usualStartTag(PAGE);
    if (url !== undefined) return this.#page(url);
    const id = reader.usualStartTag(TOPIC);
    if (id !== undefined) return void this.#topic(id);

    if (reader.takes(COMMENT_START)) return void this.#comment();
    const found = scanner.next();
    reader.recordStart = scanner.tagStart;
    if (found === PAGE.id) return this.#page(reader.attribute(TAG.about));
    if (found === TOPIC.id) this.#topic(reader.attribute(TAG["r:id"]));
    else if (found === TAG.Alias) this.#alias();
    else if (found === TAG.RDF) {
      throw fatal(scanner.damage("the dump is truncated: another starts here, before its </RDF>"));
    } else if (found === END_OF_BYTES) this.#endPiece();
    else if (found !== END_TAG) reader.skip();
    else if (scanner.name === TAG.RDF) this.#state = "after";
    else throw scanner.misplacedTag();
  }

  #page(url: Text): PageRecord | undefined {
    const reader = this.#reader;
    reader.recordStart = reader.scanner.tagStart;
    this.#openTopic = undefined;
    const page = readPage(reader, url, this.#options.strict);
    page.topic ||= this.#topicId;
    return this.#options.records === "pages" ? page : undefined;
  }

  #topic(id: Text): void {
    const reader = this.#reader;
    reader.recordStart = reader.scanner.tagStart;
    this.#topicId = id;
    const topic = this.#options.records === "topics" ? new TopicRecord(id) : undefined;
    readTopic(reader, topic);
    this.#openTopic = topic;
  }

  #alias(): void {
    const alias = readAlias(this.#reader);
    if (this.#openTopic) this.#openTopic.aliases.push(alias);
    else if (this.#options.records === "topics") {
      this.#options.count("aliasesWithoutTopic");
    }
  }

  #comment(): void {
    const { scanner } = this.#reader;
    const { view, tagStart } = scanner;
    const end = opaqueEnd(view, tagStart);
    if (end < 0 && this.#piece.last) throw scanner.truncation();
    if (
      end < 0 || (end - tagStart > MAX_COMMENT_BYTES && FRAME_TAG.test(view.slice(tagStart, end)))
    ) {
      const limit = `${MAX_COMMENT_BYTES >> 10} KiB`;
      throw fatal(scanner.damage(`a comment with records in it is over the limit of ${limit}`));
    }
    scanner.position = end;
  }

  #enterDump(): void {
    const { scanner } = this.#reader;
    enterDump(scanner);
    this.#state = scanner.isEmpty ? "after" : "records";
  }

  /** Dumps that were joined end to end are read as one. */
  #nextDump(): void {
    const { scanner } = this.#reader;
    this.#openTopic = undefined;
    skipByteOrderMark(scanner);
    const found = scanner.next();
    if (found === TAG.RDF) this.#state = scanner.isEmpty ? "after" : "records";
    else if (found === END_OF_BYTES && this.#piece.last) this.#state = "done";
    else throw scanner.damage("the dump goes on after </RDF>");
  }

  #endPiece(): void {
    if (this.#piece.last) throw this.#reader.scanner.truncation();
    this.#openTopic = undefined;
    this.#state = "done";
  }

  #noteDamage(error: DamageError): DamageError {
    const reader = this.#reader;
    const { bytes, offset, last } = this.#piece;
    // Running into the end of a piece is running into the next record.
    if (!last && error.details.offset === offset + bytes.length && this.#state === "records") {
      error = reader.unclosedRecord();
    }
    if (this.#state === "after" && error.details.extent === "record") error = fatal(error);
    this.#openTopic = undefined;
    this.#state = error.details.extent === "record" ? "damaged" : "done";
    return error;
  }

  #findRecord(): void {
    const { scanner, recordStart } = this.#reader;
    const frames = this.#frames ??= withoutComments(scanner.view);
    const start = matchEnd(/(?=[^\0- ])/g, frames, recordStart);
    const next = start < 0 ? -1 : matchEnd(RECORD_BOUNDARY, frames, start + 1);
    // The pages of a damaged topic must not go to the topic before it.
    const damaged = scanner.view.slice(start, next < 0 ? undefined : next);
    if (/^<Topic[ \t\r\n<>/="']/.test(damaged)) this.#topicId = idOfTopic(damaged);
    if (next < 0) return this.#endPiece();
    scanner.position = next;
    this.#state = "records";
  }
}

/** The same damage, as a kind that cannot be skipped. */
function fatal({ problem, details }: DamageError): DamageError {
  return new DamageError(problem, { ...details, extent: "file" });
}

/** The id in the start tag that this Latin-1 XML starts with, or nothing if that is malformed. */
function idOfTopic(xml: string): Text {
  const place = { input: "", offset: 0 };
  const reader = new FieldReader(Buffer.from(xml, "latin1"), place, { strict: false, count() {} });
  try {
    return reader.usualStartTag(TOPIC) ?? (reader.scanner.next(), reader.attribute(TAG["r:id"]));
  } catch (error) {
    if (error instanceof DamageError) return "";
    throw error;
  }
}
