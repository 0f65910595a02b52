// What a worker needs to tell languages and scripts. It does not import the model until that is
// asked for. Codes are in languages.ts and sentences in sentences.ts, which few workers need.

export type { Identification } from "./identifier.ts";
export { DEFAULT_MIN_LANG_SCORE, LanguageFilter, type Verdict } from "./language_filter.ts";
export { loadLanguageModel } from "./language_model.ts";
export type { Languages } from "./languages.ts";
export { Alphabet } from "./scripts.ts";
