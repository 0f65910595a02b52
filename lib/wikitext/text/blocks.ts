// Reads expanded wikitext line by line, into sections of paragraphs and lists.

import { codesOf, END, GAP, HOLE } from "../marks.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { LineReader } from "./line_reader.ts";
import { Tables } from "./tables.ts";
import { NEWLINE, SPACE, TextWriter } from "./text_writer.ts";

/** A section, with what is needed to tell whether it is only a list of links. */
export class Draft {
  heading = "";
  text = "";
  hasProse = false;
  items = 0;
  /** The items that are mostly links to other pages. */
  linkItems = 0;
  /** The items that point to another site, or start with a template, as a citation does. */
  sourceItems = 0;
  /** The numbers of the calls that left a hole among words. */
  holes: number[] = [];

  /** `start` and `textStart` are where the heading and the text begin in the writer. */
  constructor(readonly level: number, readonly start: number, readonly textStart: number) {}
}

const [EQUALS, ASTERISK, NUMBER_SIGN, COLON, SEMICOLON, BAR, EXCLAMATION, HYPHEN] = codesOf(
  "=*#:;|!-",
);
const AFTER_HEADING = new RegExp(`(?<==)(?:[ \\t${GAP}]|${HOLE}\\d*${END})*$`);
const MAX_LEVEL = 6;

const isListMark = (code: number) =>
  code === ASTERISK || code === NUMBER_SIGN || code === COLON || code === SEMICOLON;

type BlockKind = "paragraph" | "list" | "preformatted";

export class BlockReader {
  readonly #source: string;
  readonly #writer: TextWriter;
  readonly #lines: LineReader;
  readonly #tables: Tables;
  readonly #sections = [new Draft(0, 0, 0)];
  #section = this.#sections[0];
  #kind: BlockKind = "paragraph";
  /** Whether a template has stood alone on a line, where it may have opened a table. */
  #mayBeInTable = false;

  constructor(source: string, wiki: Wiki) {
    this.#source = source;
    this.#writer = new TextWriter(source.length);
    this.#lines = new LineReader(source, wiki, this.#writer);
    this.#tables = new Tables(source);
  }

  run(): Draft[] {
    this.#readLines();
    const text = this.#writer.toString();
    return this.#sections.map((section, index, all) => {
      section.heading = text.slice(section.start, section.textStart).trim();
      section.text = text.slice(section.textStart, all[index + 1]?.start).trim();
      return section;
    });
  }

  #readLines(): void {
    while (this.#lines.position < this.#source.length) this.#line(this.#lines.position);
  }

  #line(start: number): void {
    const source = this.#source;
    const code = source.charCodeAt(start);
    if (code === NEWLINE) return this.#skipTo(start + 1);
    if (code === EQUALS && this.#heading(start)) return;
    const tableEnd = this.#tables.endOf(start);
    if (tableEnd !== undefined) return this.#skipTo(tableEnd);
    if (isListMark(code)) return this.#item(start);
    if (code === SPACE && start > 0 && source.charCodeAt(start - 1) === NEWLINE) {
      return this.#prose("preformatted");
    }
    if (this.#mayBeInTable && (code === BAR || code === EXCLAMATION)) return this.#tableRow();
    if (code === HYPHEN && source.startsWith("----", start)) {
      while (source[start] === "-") start++;
      this.#skipTo(start);
    }
    this.#prose("paragraph");
  }

  #skipTo(position: number): void {
    this.#writer.lineBreaks(2);
    this.#lines.position = position;
  }

  #tableRow(): void {
    this.#writer.lineBreaks(2);
    this.#lines.read();
    this.#writer.length = this.#writer.lineStart;
  }

  #heading(start: number): boolean {
    const source = this.#source;
    const writer = this.#writer;
    const newline = source.indexOf("\n", start);
    const lineEnd = newline < 0 ? source.length : newline;
    let end = lineEnd;
    if (source.charCodeAt(end - 1) !== EQUALS) {
      end = start + source.slice(start, end).search(AFTER_HEADING);
    }
    let level = 0;
    while (
      level < MAX_LEVEL && end - start > 2 * level + 2 &&
      source.charCodeAt(start + level) === EQUALS && source.charCodeAt(end - 1 - level) === EQUALS
    ) level++;
    if (level === 0) return false;
    this.#skipTo(start + level);
    writer.isOneLine = true;
    this.#lines.read(end - level);
    writer.isOneLine = false;
    this.#skipTo(Math.max(lineEnd + 1, this.#lines.position));
    this.#sections.push(this.#section = new Draft(level, this.#writer.lineStart, writer.length));
    return true;
  }

  #item(start: number): void {
    const lines = this.#lines;
    const isTerm = this.#source.charCodeAt(start) === SEMICOLON;
    while (start < this.#source.length && isListMark(this.#source.charCodeAt(start))) start++;
    lines.position = start;
    this.#writer.lineBreaks(this.#kind === "list" ? 1 : 2);
    this.#kind = "list";
    if (!this.#readWords() || isTerm) return;
    const section = this.#section;
    section.items++;
    if (lines.hasExternalLink || lines.startsWithHole) section.sourceItems++;
    else if (lines.linked * 2 > this.#writer.length - this.#writer.lineStart) section.linkItems++;
  }

  #prose(kind: BlockKind): void {
    const lines = this.#lines;
    const writer = this.#writer;
    if (this.#kind !== kind) writer.lineBreaks(2);
    else if (kind === "paragraph") writer.code(SPACE);
    else {
      writer.lineBreaks(1);
      while (this.#source.charCodeAt(++lines.position) === SPACE) {
        writer.codes[writer.length++] = SPACE;
      }
    }
    this.#kind = kind;
    if (this.#readWords()) this.#section.hasProse = true;
    else if (!lines.hasMetadata) writer.lineBreaks(2);
  }

  /** Reads a line, and takes it back if it has no text. What `{{cite book|…}}.` leaves is none. */
  #readWords(): boolean {
    const lines = this.#lines;
    lines.read();
    const hasHoles = lines.holes.length > 0;
    if (this.#writer.hasText(hasHoles)) {
      for (const hole of lines.holes) this.#section.holes.push(hole);
      return true;
    }
    this.#writer.length = this.#writer.lineStart;
    this.#mayBeInTable ||= hasHoles;
    return false;
  }
}
