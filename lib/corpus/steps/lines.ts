// Cuts an article into sentences or paragraphs, and judges each.

import { Alphabet, type LanguageFilter } from "../../language/mod.ts";
import { splitSentences } from "../../language/sentences.ts";
import type { Document } from "../document.ts";
import type { Reason } from "../reasons.ts";
import type { CorpusSpec } from "../spec.ts";
import { isGarbled } from "./charset/garbled.ts";
import { isShorter } from "./length.ts";

export interface Lines {
  texts: string[];
  /** Why each is dropped, if it is. */
  reasons: (Reason | undefined)[];
}

const paragraphsOf = (body: string): string[] =>
  body.split("\n").map((line) => line.trim()).filter(Boolean);

export function lineCutter(
  { operation, language, line }: CorpusSpec,
  languages?: LanguageFilter,
): (document: Document) => Lines {
  const { minLength, minScript } = line!, alphabet = Alphabet.of(language.scripts);
  return ({ body, language: verdict }) => {
    const texts = operation === "extract_sents" ? splitSentences(body) : paragraphsOf(body);
    const mayBeGarbled = isGarbled(body);
    const reasons = texts.map((text): Reason | undefined => {
      if (isShorter(text, minLength)) return "too short";
      if (mayBeGarbled && isGarbled(text)) return "wrong charset";
      if ((alphabet.share(text) || 0) < minScript) return "wrong script";
      if (languages && !languages.keepsLine(text, verdict!)) return "other language";
    });
    return { texts, reasons };
  };
}
