// What workers must know of Curlie's categories, read once from the files beside the inputs,
// in their folder or in their archive.

import { dirname, join } from "node:path";
import { withoutCodec } from "../../codecs/mod.ts";
import { type DamageError, SluiceError, systemFailure } from "../../errors.ts";
import { LineCutter } from "../../input/cutter.ts";
import { release } from "../../platform/bytes.ts";
import { fileInput, type Input, isUrl } from "../../input/input.ts";
import { hasArchiveName } from "../../input/containers/mod.ts";
import { cutFile } from "../../input/cut_input.ts";
import { filesOf, type InputFile } from "../../input/files_of.ts";
import type { ParseOptions, Text } from "../parse/records.ts";
import { curlieRecords } from "./files.ts";
import { addToParent } from "./hierarchy.ts";
import { LineReader } from "./line_reader.ts";
import { type SharedTexts, TextTableBuilder } from "./text_table.ts";

/** The cells up to the description, and the tab after it that shows it to be whole. */
const WHOLE_CATEGORY_CELLS = 5;

const RDF_NAME = /\.(rdf|u8)$/i;
const CAPITAL_T = 0x54;

/** The categories of one folder. */
interface Categories {
  /** For pages, each category's path by its id. For topics, the hierarchy. */
  texts: SharedTexts;
  /** Of the first line that could not be read, which may be why a category is missing. */
  damage?: string;
}

/** The categories of each folder of Curlie's files. */
export type CurlieTables = Map<string, Categories>;

export function categoriesBeside(input: string, tables?: CurlieTables): Categories {
  const categories = tables?.get(dirname(input));
  if (!categories) {
    throw new SluiceError(
      `${input}: its topics are in a file named *-s.tsv, but none was found beside it; ` +
        "Curlie's archive is read twice, so it must be a file or a URL with an archive's extension",
    );
  }
  return categories;
}

/** Curlie's paths lack the `Top/` of DMOZ's. */
export function topicPath(path: string): string {
  return path === "" ? "Top" : path === "Top" || path.startsWith("Top/") ? path : `Top/${path}`;
}

/** Says what is wrong with a line of categories, if anything. */
export function categoryDamage(lines: LineReader): DamageError | undefined {
  if (lines.isUnfinished && lines.cellCount < WHOLE_CATEGORY_CELLS) return lines.truncation();
  if (lines.id(0) >= 0 && lines.cellCount > 1) return undefined;
  return lines.wrongLine("a category id, path, site count and description");
}

/** Gives the categories of each folder, also within archives, that holds Curlie's `records`. */
export async function categoriesFor(
  inputs: readonly Input[],
  records: ParseOptions["records"],
  signal?: AbortSignal,
): Promise<CurlieTables> {
  const folders = new Map<string, CategoryReader>();
  const readerFor = (name: string) => {
    const folder = dirname(name);
    if (!folders.has(folder)) folders.set(folder, new CategoryReader(records));
    return folders.get(folder)!;
  };
  for (const input of inputs) {
    if (curlieRecords(input.name) === records && !folders.has(dirname(input.name))) {
      for (const path of categoryFiles(input.name)) {
        for await (const file of filesOf(fileInput(path, Deno.statSync(path)), { signal })) {
          await readerFor(input.name).read(file);
        }
      }
    } else if (hasArchiveName(input.name) && input.version !== undefined) {
      for await (const file of filesOf(input, { signal })) {
        // An archive of DMOZ's RDF is not read twice. A failure of the archive ends the job here.
        if (RDF_NAME.test(withoutCodec(file.name))) break;
        if (curlieRecords(file.name) === "topics") await readerFor(file.name).read(file);
        else if (!file.member) await file.chunks().next();
      }
    }
  }
  return new Map([...folders].map(([folder, reader]) => [folder, reader.finish()]));
}

function categoryFiles(input: string): string[] {
  if (isUrl(input)) throw new SluiceError(`${input}: Curlie's files must be in a local folder`);
  const folder = dirname(input);
  let names;
  try {
    names = Array.from(Deno.readDirSync(folder), ({ name }) => name)
      .filter((name) => !name.startsWith(".") && curlieRecords(name) === "topics");
  } catch (error) {
    throw systemFailure(error, `read ${folder}`);
  }
  if (names.length > 0) return names.sort().map((name) => join(folder, name));
  throw new SluiceError(`${input}: its topics are in a file named *-s.tsv, but none is beside it`);
}

/** Gathers the categories of one folder. */
class CategoryReader {
  #table = new TextTableBuilder();
  #firstDamage?: string;

  constructor(private records: ParseOptions["records"]) {}

  async read(file: InputFile): Promise<void> {
    for await (const { piece } of cutFile(file, new LineCutter(), { pieceSize: 1 << 16 })) {
      const lines = new LineReader(piece, { strict: false, count() {} });
      while (lines.nextLine()) {
        const damage = categoryDamage(lines);
        if (damage?.details.extent === "truncated") throw damage;
        if (damage) this.#firstDamage ??= damage.message;
        else if (this.records === "pages") addPath(this.#table, lines.id(0), lines.text(1));
        else addToParent(this.#table, topicPath(`${lines.text(1)}`));
      }
      release(piece.bytes);
    }
  }

  finish(): Categories {
    return { texts: this.#table.finish(), damage: this.#firstDamage };
  }
}

/** Adds what `topicPath` gives, mostly without making a string. */
function addPath(paths: TextTableBuilder, id: number, path: Text): void {
  paths.add(id, (writer) => {
    const mayHaveTop = typeof path === "string" || path.source.bytes[path.start] === CAPITAL_T;
    if (mayHaveTop) return writer.text(topicPath(`${path}`));
    writer.text("Top/");
    writer.copy(path.source.view, path.start, path.end);
  });
}
