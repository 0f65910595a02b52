// Lists of genres: a line or a spreadsheet's row for each genre, with its words after it; or JSON.

import { parseCsv } from "../../../deps/csv_parse.ts";
import { messageOf, SluiceError } from "../../../errors.ts";
import { readText } from "../../../lists/read_text.ts";
import type { Genres } from "./genres.ts";

const SEPARATOR = /[,;:=|\t]/;
const HEADING = /^(genres?|category|label|name)$/i;
const WORDS_HEADING = /word|segment|term/i;
const FORM = 'write a line such as "sports: cricket, football" for each genre';

export function readGenreList(path: string): Genres {
  const text = readText(path).trim();
  try {
    if (/[\0\uFFFD]/.test(text)) throw new Error("it is not text in UTF-8; save it as that");
    const entries = /^[{[]/.test(text) ? jsonEntries(text) : lineEntries(text);
    if (entries.length === 0) throw new Error(`it has no genre; ${FORM}`);
    return Object.fromEntries(
      Map.groupBy(entries, ([genre]) => genre.toLowerCase()).values()
        .map((rows) => [rows[0][0], rows.flatMap(([, ...words]) => words)]),
    );
  } catch (error) {
    throw new SluiceError(`${path} is not a list of genres: ${messageOf(error)}`);
  }
}

function jsonEntries(text: string): string[][] {
  const entries = Object.entries(JSON.parse(text)).map((entry) => entry.flat());
  if (text[0] === "{" && entries.flat().every((word) => typeof word === "string")) {
    return entries as string[][];
  }
  throw new Error('JSON must have the form {"sports": ["cricket", "football"]}');
}

const tidy = (cell: string): string =>
  cell.replace(/["'“”‘’]/g, "").trim().replace(/\.$/, "").normalize("NFKC");
const wordsIn = (cell: string): string[] => tidy(cell).split(/[,;:=|\s]+/).filter(Boolean);

function lineEntries(text: string): string[][] {
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/(^|\s)#.*|^("?sep=|```).*/, ""));
  const header = lines.findIndex((line) =>
    line.split(SEPARATOR).some((cell) => HEADING.test(tidy(cell)))
  );
  if (header >= 0) return tableEntries(lines.slice(header));
  const separator = lines.some((line) => SEPARATOR.test(line)) ? SEPARATOR : /\s+/;
  const rows = lines.map((line) => line.split(separator).map(tidy).filter(Boolean))
    .filter((cells) => cells.length > 0);
  // A title has several words where a genre's name would be, and none after them.
  const start = rows.findIndex((cells) => cells.length > 1 || !/\s/.test(cells[0]));
  const isTitled = start > 0 && rows.some((cells) => cells.length > 1);
  if (isTitled && !/\b(genre|categor|label|list|word)/i.test(rows.slice(0, start).join())) {
    const [name] = rows[0];
    throw new Error(
      `"${name}" may be a title or a genre; put # before a title, or write "${name}: ${name}"`,
    );
  }
  return rows.slice(isTitled ? start : 0)
    .map(([genre, ...cells]) => [genre, ...cells.flatMap(wordsIn)]);
}

/** Words are in the columns that are headed as words or not at all, or else in all the others. */
function tableEntries(lines: string[]): string[][] {
  const delimiter = SEPARATOR.exec(lines[0])?.[0] ?? ",";
  const options = { delimiter, relax_column_count: true, relax_quotes: true };
  const [headings, ...rows] = (parseCsv(lines.join("\n"), options) as string[][]).map((cells) =>
    cells.map(tidy)
  );
  const genreAt = headings.findIndex((heading) => HEADING.test(heading));
  const isNamed = headings.some((heading) => WORDS_HEADING.test(heading));
  const hasWords = (at: number) =>
    at !== genreAt && (!isNamed || !headings[at] || WORDS_HEADING.test(headings[at]));
  let genre = "";
  return rows.filter((cells) => cells.some(Boolean) && !HEADING.test(cells[genreAt] ?? "")).map(
    (cells) => {
      // Spreadsheets leave a merged cell's later rows empty.
      genre = cells[genreAt] || genre;
      if (!genre) throw new Error(`the row "${cells.join(delimiter)}" has no genre`);
      return [genre, ...cells.filter((_, at) => hasWords(at)).flatMap(wordsIn)];
    },
  );
}
