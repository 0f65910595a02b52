// From what a user asks for to the plain description that workers and checkpoints get.

import { systemFailure, UsageError } from "../errors.ts";
import { type Languages, parseLanguages } from "../language/languages.ts";
import { moduleUrl } from "../threads/module_url.ts";
import { DEFAULTS, givesLines, type Operation, type Thresholds } from "./commands/operations.ts";
import type { ReadOptions } from "./document.ts";
import { DEFAULT_GENRES, GenreFinder, type Genres } from "./steps/genre/genres.ts";
import type { ExtractionMode } from "./extract/mode.ts";

/** What decides a corpus's content. */
export interface CorpusOptions {
  /** The languages to keep, as in `"hi,mai"`: ISO 639 codes or webcorpus's. The default is `any`. */
  lang?: string | string[];
  /** The least `lang_score`: by default 0.3 where languages are named, and otherwise 0. */
  minLangScore?: number;
  /** The charset of all pages and plain text, whatever they declare. */
  charset?: string;
  /** The key of a record's text, if that is not `body` or `text`. */
  textKey?: string;
  /** Carry a record's other keys, and those that a step adds, through to its rows. */
  keepKeys?: boolean;
  /** Write the body of a page as CommonMark. */
  markdown?: boolean;
  /** Drop what fails FineWeb2's tests of repetition and quality. */
  quality?: boolean;
  /** Replace e-mail addresses, phone numbers and public IP addresses with placeholders. */
  redact?: boolean;
  /** A file of the domains and URL prefixes to drop. */
  blockUrls?: string;
  /** Drop pages that reserve their text from mining or AI training. */
  respectOptOuts?: boolean;
  /** The paths or URLs of modules that export a `step`, in the order in which they run. */
  step?: string[] | string;
  /** A folder that remembers what earlier runs kept, so that this one gives only what is new. */
  dedupeIndex?: string;
  /** `article`, the default, gives an article's prose; `page`, the main content of any page. */
  mode?: ExtractionMode;
  /** The least characters: by default 250 for an article, 200 for a genre's, and 10 for a line. */
  minLength?: number;
  /** The least share of letters in the script: by default 0.8 for an article and 0.9 for a line. */
  minScript?: number;
  /** Which articles are duplicates. The default is `exact`. */
  dedupe?: "exact" | "near" | "none";
  /** Keep only the first of equal sentences or paragraphs. */
  unique?: boolean;
  /** In lines of text, put a blank one between articles. */
  documents?: boolean;
  /** The words of each genre, in place of the usual ones. */
  genres?: Genres;
  /** A file to save what was dropped in, with the reasons. */
  rejects?: string;
  /** An HTML file to write a report in. */
  report?: string;
  /** Replace those files if they exist. */
  force?: boolean;
}

/** How rows are laid out. `plain` is webcorpus's form: bare lines, or CSV without a header. */
export type Shape = "objects" | "plain" | "documents" | "folder";

type Passed =
  | "minLangScore"
  | "markdown"
  | "quality"
  | "redact"
  | "respectOptOuts"
  | "dedupeIndex"
  | "genres"
  | "rejects"
  | "report";

export interface CorpusSpec extends ReadOptions, Pick<CorpusOptions, Passed> {
  operation: Operation;
  language: Languages;
  mode: ExtractionMode;
  article: Thresholds;
  /** Only for the operations that give lines. */
  line?: Thresholds;
  dedupe: NonNullable<CorpusOptions["dedupe"]>;
  unique: boolean;
  shape: Shape;
  /** Its version keeps a job from resuming with a list that has changed. */
  blockUrls?: { path: string; name: string; version: string };
  steps?: string[];
}

/** What is loaded once on each machine, for all of its workers. */
export interface CorpusTables {
  languageModel?: SharedArrayBuffer;
  blockList?: SharedArrayBuffer;
}

function thresholdsOf(operation: Operation, options: CorpusOptions) {
  const { minLength = DEFAULTS[operation].minLength, minScript = DEFAULTS[operation].minScript } =
    options;
  const asked = { minLength, minScript }, usual = DEFAULTS.extract_arts;
  // Lines come from the articles that extract_arts would keep, so one step gives what two would.
  return givesLines(operation)
    ? { article: { ...usual, minScript: Math.min(usual.minScript, minScript) }, line: asked }
    : { article: asked };
}

function charsetOf(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new UsageError(`unknown charset "${label}"; name one such as utf-8 or windows-1251`);
  }
}

async function blockListFile(path: string): Promise<CorpusSpec["blockUrls"]> {
  const { fileInput } = await import("../input/input.ts");
  try {
    const info = Deno.statSync(path);
    if (info.isFile) return { path, name: path, version: fileInput(path, info).version! };
    throw new Error("it is not a file");
  } catch (error) {
    throw systemFailure(error, `read ${path}`);
  }
}

export async function corpusSpec(
  operation: Operation,
  options: CorpusOptions,
  shape: Shape,
): Promise<CorpusSpec> {
  const { lang = "any", mode = "article", dedupe = "exact", unique = false } = options;
  const { minLangScore, textKey, keepKeys, markdown, quality, redact, respectOptOuts } = options;
  const { charset, blockUrls, step = [], dedupeIndex, rejects, report } = options;
  if (keepKeys && shape !== "objects" && shape !== "folder") {
    throw new UsageError("--keep-keys needs rows with keys; add --format jsonl");
  }
  if (dedupeIndex && dedupe === "none" && !unique) {
    throw new UsageError("with --dedupe none, there is nothing for --dedupe-index to keep");
  }
  const genres = operation === "extract_genres" ? options.genres ?? DEFAULT_GENRES : undefined;
  // Wrong genres are refused before any work is done.
  if (genres) new GenreFinder(genres);
  return {
    operation,
    language: parseLanguages(lang),
    minLangScore,
    charset: charset === undefined ? undefined : charsetOf(charset),
    textKey,
    keepKeys,
    mode,
    markdown: givesLines(operation) ? undefined : markdown,
    ...thresholdsOf(operation, options),
    blockUrls: blockUrls === undefined ? undefined : await blockListFile(blockUrls),
    respectOptOuts,
    quality,
    steps: step.length > 0 ? [step].flat().map(moduleUrl) : undefined,
    redact,
    dedupe,
    dedupeIndex,
    unique,
    genres,
    shape,
    rejects,
    report,
  };
}
