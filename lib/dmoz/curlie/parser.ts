// Turns a piece of Curlie's TSV into the records that DMOZ's RDF gives.

import { DamageError } from "../../errors.ts";
import type { Piece } from "../../input/cutter.ts";
import {
  PageRecord,
  type ParseOptions,
  type RecordParser,
  type Text,
  TopicRecord,
} from "../parse/records.ts";
import { categoriesBeside, categoryDamage, type CurlieTables, topicPath } from "./categories.ts";
import { childrenOf } from "./hierarchy.ts";
import { LineReader } from "./line_reader.ts";
import { TextTable } from "./text_table.ts";

const SITE_CELLS = 4;

export class CurlieParser implements RecordParser {
  #lines: LineReader;
  #table: TextTable;
  #categoryDamage?: string;
  /** The sites of a category follow each other. */
  #latest: { id: number; path?: Text } = { id: -1 };

  /** The piece is of a file that holds `options.records`. */
  constructor(
    piece: Piece<unknown>,
    private options: ParseOptions,
    tables?: CurlieTables,
  ) {
    const { texts, damage } = categoriesBeside(piece.input, tables);
    this.#lines = new LineReader(piece, options);
    this.#table = new TextTable(texts);
    this.#categoryDamage = damage;
  }

  next(): PageRecord | TopicRecord | DamageError | undefined {
    if (!this.#lines.nextLine()) return undefined;
    try {
      return this.options.records === "pages" ? this.#readSite() : this.#readCategory();
    } catch (error) {
      if (error instanceof DamageError) return error;
      throw error;
    }
  }

  #readSite(): PageRecord {
    const lines = this.#lines;
    const id = lines.id(SITE_CELLS - 1);
    if (lines.isUnfinished && !this.#isSurelyWhole(id)) throw lines.truncation();
    if (id < 0 || lines.filled !== SITE_CELLS) {
      throw lines.wrongLine("a URL, title, description and category id");
    }
    if (id !== this.#latest.id) this.#latest = { id, path: this.#pathOf(id) };
    if (this.#latest.path === undefined) this.#lacksCategory(id);
    const page = new PageRecord(lines.text(0));
    page.title = lines.text(1);
    page.description = lines.text(2);
    page.topic = this.#latest.path;
    return page;
  }

  /** A cut within the last id of a file could leave that of another category. */
  #isSurelyWhole(id: number): boolean {
    return this.#table.get(id).length > 0 &&
      !this.#table.keys().some((other) => other !== id && `${other}`.startsWith(`${id}`));
  }

  #pathOf(id: number): Text | undefined {
    const paths = this.#table.get(id);
    const other = paths.length > 1 && paths.find((path) => `${path}` !== `${paths[0]}`);
    if (other) throw this.#lines.damage(`the category ${id} is both ${other} and ${paths[0]}`);
    return paths[0];
  }

  #lacksCategory(id: number): void {
    const damage = this.#categoryDamage;
    if (damage || this.options.strict) {
      const cause = damage ? `; see ${damage}` : "";
      throw this.#lines.damage(`no *-s.tsv has the category ${id}${cause}`);
    }
    this.options.count("pagesWithoutTopic");
  }

  #readCategory(): TopicRecord {
    const lines = this.#lines;
    const damage = categoryDamage(lines);
    if (damage) throw damage;
    const path = topicPath(`${lines.text(1)}`);
    const topic = new TopicRecord(path);
    topic.catid = lines.text(0);
    topic.title = path.slice(path.lastIndexOf("/") + 1);
    topic.description = lines.text(3);
    topic.children = childrenOf(this.#table, path);
    return topic;
  }
}
