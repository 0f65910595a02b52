export type { Operation } from "./commands/operations.ts";
export type { Origin } from "./document.ts";
export {
  extractArticle,
  type ExtractedArticle,
  type ExtractOptions,
} from "./extract/extract_article.ts";
export type { ExtractionMode } from "./extract/mode.ts";
export {
  type Article,
  type CorpusLine,
  type CorpusRow,
  type CorpusStep,
  type GenreArticle,
  processCorpus,
  type ProcessOptions,
  serveCorpusQueue,
  type StepResult,
} from "./query.ts";
export type { CorpusOptions } from "./spec.ts";
export type { Genres } from "./steps/genre/genres.ts";
