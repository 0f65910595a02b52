// Lists of sites: webcorpus's CSV, a spreadsheet's export of it, or a URL on each line.

import { basename } from "node:path";
import { parseCsv } from "../deps/csv_parse.ts";
import { messageOf, SluiceError, systemFailure, UsageError } from "../errors.ts";
import { isStdin } from "../input/input.ts";
import { findLanguage } from "../language/languages.ts";
import { decoderFor } from "../platform/bytes.ts";
import { parseAddress, type Source } from "./source.ts";
import { defaultSourceName } from "./source_row.ts";

/** A row of a source list that will not be crawled. */
export interface SkippedRow {
  /** The line on which the row starts, from 1. */
  line: number;
  /** Its name, or else its URL as it is written. It is empty if the row has neither. */
  name: string;
  /** Why it is left out. */
  reason: string;
  /** Whether the row is wrong, rather than marked inactive. */
  faulty: boolean;
}

/** Every row of a source list, as a source or with the reason why it is none. */
export interface SourceList {
  /** The sites to crawl. */
  sources: Source[];
  /** The other rows, but for empty ones and comments. */
  skipped: SkippedRow[];
}

/** The cells of a row by the name of their column. */
type Cells = Record<string, string | undefined>;
type Row = { line: number; cells: Cells };

const DELIMITERS = [",", ";", "\t", "|"];
const URL_HEADINGS = ["homeurl", "url", "starturl", "homepage", "website"];
const YES = /^(true|yes|y|1)\W*$/i;
const NO = /^(false|no|n|0)\W*$/i;

/** Reads a source list. Its language is `lang`, or else the file's name where that is a code. */
export async function readSourceList(path: string, lang?: string): Promise<SourceList> {
  const reading = isStdin(path) ? new Response(Deno.stdin.readable).bytes() : Deno.readFile(path);
  const bytes = await reading.catch((error) => {
    throw systemFailure(error, `read ${path}`);
  });
  return parseSourceList(bytes, path, lang);
}

/** `readSourceList` for the bytes of a file. */
export function parseSourceList(bytes: Uint8Array, fileName: string, lang?: string): SourceList {
  const text = decoderFor(bytes).decode(bytes);
  if (text.includes("\0")) {
    throw new SluiceError(`${fileName} is not text: save the list as CSV in UTF-8`);
  }
  if (lang !== undefined) findLanguage(lang);
  const code = lang?.trim().toLowerCase() ?? languageOfName(fileName);
  const lines = text.split(/\r\n|\r|\n/);
  const list: SourceList = { sources: [], skipped: [] };
  for (const { line, cells } of tableRows(lines, fileName) ?? plainRows(lines)) {
    const name = cells.name || cells.url || "";
    try {
      if (isSet(cells, "active", true)) list.sources.push(sourceOf(cells, code));
      else list.skipped.push({ line, name, reason: "it is marked inactive", faulty: false });
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      list.skipped.push({ line, name, reason: error.message, faulty: true });
    }
  }
  return list;
}

function languageOfName(fileName: string): string | undefined {
  const code = basename(fileName).split(".")[0].toLowerCase();
  try {
    const language = findLanguage(code);
    // Most words of three letters are the code of some language too rare to have a name here.
    return language.name === language.code ? undefined : code;
  } catch {
    return undefined;
  }
}

const headingOf = (cell: string): string => cell.toLowerCase().replace(/[\s"'_-]/g, "");
const isComment = (cell: string): boolean => cell.startsWith("#");

/** The rows below the first line that names a URL column, if there is such a line. */
function tableRows(lines: string[], fileName: string): Row[] | undefined {
  for (const [index, line] of lines.entries()) {
    if (line.includes("://")) continue;
    // Splitting at the wrong delimiter leaves one cell, so the one that gives the most is right.
    const [delimiter] = DELIMITERS.toSorted((a, b) => line.split(b).length - line.split(a).length);
    if (!line.split(delimiter).some((cell) => URL_HEADINGS.includes(headingOf(cell)))) continue;
    const [header, ...records] = parseTable(lines, index, delimiter, fileName);
    const headings = header.values.map(headingOf);
    const urlColumn = URL_HEADINGS.map((name) => headings.indexOf(name)).find((at) => at >= 0);
    if (urlColumn === undefined) continue;
    const above = plainRows(lines.slice(0, index)).filter((row) => row.cells.url!.includes("://"));
    const rows = records.filter(({ values }) => values.some(Boolean))
      .filter(({ values }) => !isComment(values[0]) || values[urlColumn]?.includes("://"))
      .map(({ line, values }) => ({ line, cells: cellsOf(values, headings, urlColumn) }));
    return [...above, ...rows];
  }
}

function parseTable(lines: string[], start: number, delimiter: string, fileName: string) {
  const records: { line: number; values: string[] }[] = [];
  let line = start + 1;
  try {
    parseCsv(lines.slice(start).join("\n"), {
      // In a table of one column, a comma is part of the URL.
      delimiter: lines[start].includes(delimiter) ? delimiter : "\0",
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(values: string[], context: { lines: number }) {
        records.push({ line, values: values.map((value) => value.trim()) });
        line = start + context.lines + 1;
        return null;
      },
    });
  } catch (error) {
    const cause = messageOf(error).split(":")[0].toLowerCase();
    throw new SluiceError(`${fileName}, line ${line}: cannot read the row: ${cause}`);
  }
  return records;
}

function cellsOf(values: string[], headings: string[], urlColumn: number): Cells {
  // A row that lacks its sitemap cell has a flag in that place.
  const sitemap = headings.indexOf("sitemapurl");
  const lacksCell = YES.test(values[sitemap]) || NO.test(values[sitemap]);
  const aligned = lacksCell ? values.toSpliced(sitemap, 0, "") : values;
  const cell = (heading: string) => aligned[headings.indexOf(heading)];
  return {
    url: aligned[urlColumn],
    name: cell("name"),
    sitemap: cell("sitemapurl"),
    use_sitemap: cell("usesitemap"),
    active: cell("active"),
  };
}

function plainRows(lines: string[]): Row[] {
  return lines.flatMap((text, index) => {
    const url = text.replace(/\s#.*/, "").trim().replace(/[,;]{1,99}$/, "").replace(
      /^"(.*)"$/,
      "$1",
    );
    return url && !isComment(url) ? [{ line: index + 1, cells: { url } }] : [];
  });
}

function isSet(cells: Cells, column: string, whenEmpty: boolean): boolean {
  const value = cells[column];
  if (!value) return whenEmpty;
  if (YES.test(value) || NO.test(value)) return YES.test(value);
  throw new UsageError(`${column} is "${value}", which is neither True nor False`);
}

function sourceOf(cells: Cells, lang: string | undefined): Source {
  if (!cells.url) throw new UsageError("it has no URL");
  if (/\n.*:\/\//.test(cells.name ?? "")) throw new UsageError("a stray quote joins several rows");
  if (cells.name?.includes("\uFFFD")) {
    throw new UsageError("its name is not in UTF-8: save the list as CSV in UTF-8");
  }
  const url = parseAddress(cells.url).href;
  const source: Source = { name: cells.name || defaultSourceName(url), url };
  if (lang) source.lang = source.subfolder = lang;
  if (isSet(cells, "use_sitemap", false)) source.sitemapOnly = true;
  try {
    if (cells.sitemap) source.sitemap = parseAddress(cells.sitemap).href;
  } catch (error) {
    // A site that is crawled by its links does without its sitemap.
    if (source.sitemapOnly) throw error;
  }
  return source;
}
