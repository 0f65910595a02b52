// Reads ids or names as people list them: a line each, in a row, or as a column of a table with a
// header, bare or as addresses. A list in which some could be lost, or taken from the wrong column, is
// refused.

import { SluiceError } from "../errors.ts";
import { readText } from "./read_text.ts";
import type { Table } from "./tables.ts";

/** What a list holds. */
export interface ListKind {
  /** For messages: `id`, and `Q42`. */
  noun: string;
  example: string;
  /** The item that a cell is, if it is one. */
  itemIn(cell: string): string | undefined;
  /** The headers of a table's column of them, the best first. */
  headers?: RegExp[];
  /** Many things have an `id`. The other headers must show that such a column holds these items. */
  besideId?: { needs: RegExp; forbids: RegExp };
  /** Whether an item may hold spaces and commas, so that only a header makes a line a table's row. */
  isFreeText?: boolean;
}

const WORD_SEPARATOR = /[\s,;|"'<>[\]]+/;

/** It is made one word, so that a line break or an id within a label counts for nothing. */
const QUOTED_CELL = /(?<=^|[,;\t])"(?:[^"]|"")*"/gm;

/** Reads the files that a user has named. */
export async function readListFiles(paths: string[], kind: ListKind): Promise<string[]> {
  const { findTable } = await import("./tables.ts");
  return paths.flatMap((path) => {
    const text = readText(path);
    if (text.includes("\0")) {
      throw new SluiceError(`${path} is not text; give a list, CSV or JSON, without compression`);
    }
    return readList(text, path, kind, kind.headers && findTable(text, path, kind.headers));
  });
}

/** `name` is the file's, for messages. `table` is the same text, where a header names its column. */
export function readList(text: string, name: string, kind: ListKind, table?: Table): string[] {
  const refuse = (row: number, problem: string) =>
    new SluiceError(`${name}, row ${row + 1}: ${problem}`);
  const items = table
    ? readColumn(table, kind, refuse)
    : (kind.isFreeText ? readLines : readWords)(text, kind, refuse);
  if (items.length === 0) throw new SluiceError(`${name} holds ${noItem(kind)}`);
  return items;
}

type Refuse = (row: number, problem: string) => Error;

const noItem = ({ noun, example }: ListKind): string => `no ${noun}, such as ${example}`;
const lacksItem = (line: string, kind: ListKind): string =>
  `"${line.trim().slice(0, 60)}" holds ${noItem(kind)}`;
const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

function readWords(text: string, kind: ListKind, refuse: Refuse): string[] {
  const items: string[] = [];
  const rows = text.replace(QUOTED_CELL, (cell) => cell.slice(1, -1).trim().replace(/\s+/g, "_"));
  let hasHeader = false;
  for (const [index, line] of linesOf(rows).entries()) {
    const cells = line.split(WORD_SEPARATOR).filter(Boolean);
    if (cells.length === 0 || cells[0].startsWith("#")) continue;
    const found = cells.flatMap((cell) => kind.itemIn(cell) ?? []);
    const isTable = hasHeader || found.length < cells.length;
    if (found.length === 0 && items.length > 0) throw refuse(index, lacksItem(line, kind));
    if (isTable && new Set(found).size > 1) {
      throw refuse(
        index,
        `this row of a table holds several ${kind.noun}s; keep only the column that you mean`,
      );
    }
    hasHeader ||= found.length === 0;
    for (const item of found) items.push(item);
  }
  return items;
}

/** A row of quoted cells or of addresses, whose commas and spaces can only stand between them. */
const QUOTED_ROW = /^\[?\s*(?:"(?:[^"\\]|""|\\.)*"(?:[\s,;]+|(?=\]?$)))+\]?$/;
const ADDRESS_ROW = /^<?https?:\S+(?:\s+<?https?:\S+)*$/i;

function cellsOfLine(line: string): string[] {
  if (QUOTED_ROW.test(line)) {
    return line.match(/"(?:[^"\\]|""|\\.)*"/g)!.map((cell) => {
      try {
        return JSON.parse(cell);
      } catch {
        return cell.slice(1, -1).replaceAll('""', '"');
      }
    });
  }
  return line.split(ADDRESS_ROW.test(line) ? /[,;]?[\s<>]+|[,;](?=https?:)/i : /[|<>[\]]+/);
}

function readLines(text: string, kind: ListKind, refuse: Refuse): string[] {
  const items: string[] = [];
  for (const [index, line] of linesOf(text).map((line) => line.trim()).entries()) {
    if (line.startsWith("#")) continue;
    for (const cell of cellsOfLine(line).filter((cell) => /[^\s,;]/.test(cell))) {
      if (cell.includes("\t")) {
        throw refuse(
          index,
          `this table has no column named ${kind.noun}; keep only the one that you mean`,
        );
      }
      const item = kind.itemIn(cell);
      if (item === undefined) throw refuse(index, lacksItem(cell, kind));
      items.push(item);
    }
  }
  return items;
}

/** The header which makes it doubtful that a column named `id` is the wanted one, if any does. */
function doubtOfId(header: string[], column: number, { besideId }: ListKind): string | undefined {
  if (!besideId || header[column] !== "id") return undefined;
  const others = header.filter((cell) => cell !== "id" && cell !== "");
  const isVouchedFor = others.some((cell) => besideId.needs.test(cell));
  return isVouchedFor ? others.find((cell) => besideId.forbids.test(cell)) : others[0];
}

function readColumn({ rows, start, column }: Table, kind: ListKind, refuse: Refuse): string[] {
  const doubt = doubtOfId(rows[start].map((cell) => cell.trim().toLowerCase()), column, kind);
  if (doubt) {
    const remedy = `if it is, name the column ${kind.noun.replace(" ", "_")}`;
    throw refuse(start, `beside "${doubt}", "id" may not be a ${kind.noun}; ${remedy}`);
  }
  return rows.flatMap((row, index) => {
    if (index <= start || row.join("").trim() === "" || row[0].startsWith("#")) return [];
    if (row.slice(rows[start].length).some(Boolean)) {
      throw refuse(index, "this row has more cells than the header");
    }
    const item = kind.itemIn(row[column] ?? "");
    if (item === undefined) throw refuse(index, lacksItem(row.join(","), kind));
    return item;
  });
}
