/** What to make of pages: articles, sentences, paragraphs, or articles labelled by genre. */
export type Operation = "extract_arts" | "extract_sents" | "extract_paragraphs" | "extract_genres";

export interface Thresholds {
  minLength: number;
  minScript: number;
}

/** webcorpus's thresholds. */
export const DEFAULTS: Record<Operation, Thresholds> = {
  extract_arts: { minLength: 250, minScript: 0.8 },
  extract_sents: { minLength: 10, minScript: 0.9 },
  extract_paragraphs: { minLength: 10, minScript: 0.9 },
  extract_genres: { minLength: 200, minScript: 0.8 },
};

export const givesLines = (operation: Operation): boolean =>
  operation === "extract_sents" || operation === "extract_paragraphs";
