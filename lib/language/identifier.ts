// How likely each language is for a text. Its main script picks the candidates. Whole words settle
// most texts at little cost, and character n-grams are weighed only for the rest.

import { isVarietyOf, LABELS, SCRIPTS } from "./labels.ts";
import { LanguageModel, WEIGHT_UNITS } from "./language_model.ts";
import { Sample, WORD_WEIGHT } from "./sample.ts";

/** A text's language, as far as it can be told. */
export interface Identification {
  /** A code such as `hi` or `zh-Hant`, or null if the text is like no language of the model. */
  lang: string | null;
  /** The probability that `lang` is right, to three decimals. */
  score: number;
}

/** The probability of each label that has one, and how much the text resembles the likeliest. */
export interface Estimate {
  /** Pairs of a label's index and its probability, were the text in a language of the model. */
  ranking: [label: number, probability: number][];
  /** Whether the text is as familiar as the likeliest language's own, which a relative's seldom is. */
  isTypical: boolean;
  /** The log odds that the text is in a language of the model at all. */
  knownOdds: number;
}

/** The characters that are read for words alone, and then for n-grams too. */
const QUICK_LENGTH = 256, FULL_LENGTH = 768;
/**
 * Words alone decide if the best language is this far ahead of the next: its lead in nats, divided
 * by the square root of the number of words.
 */
const SURE_LEAD = 3;
/** An expected label stands if it trails by less than this. */
const NEAR_LEAD = 1;
/** Words that settle a text must be about as familiar as usual. Repeated rubbish can be far more so. */
const LEAST_FAMILIAR = 0.75, MOST_FAMILIAR = 1.35;
/** Languages with long words or no spaces have a lower mean weight of a word, which is no guide. */
const TELLING_WORD_MEAN = 30;
/** Fewer than one in a thousand of the texts that words settle is wrong. */
const SURE_ODDS = 7;
/** A whole word counts as much as this many n-grams. */
const WORD_FACTOR = 5;
/** The n-grams of most relatives that the model lacks are less familiar than this. */
const TYPICAL = 0.85;
/** Labels this far behind the likeliest are not ranked. */
const NEGLIGIBLE_ODDS = 8;
/** The log odds that an expected label gains. */
const LEAN = 7;
/** A text with a lower score has no language. */
const LEAST_SCORE = 0.15;
/** One nat, in the units of the sums. */
const NAT = WEIGHT_UNITS * WORD_WEIGHT;

/** Log odds by how much a language is written, so that it loses no text to a small neighbour. */
const PRIORS = priorsOf([
  [3, "ar zh-Hans"],
  [2, "bn de en es fa fr hi id it ja nl pl pt ru tr uk ur vi zh-Hant"],
  [1.5, "bg ca cs da fi he hu kn mr ms nb ne ro sk sv"],
  [1, "af am as az be bs et eu fil gl ha hr is kk lt lv mk mn my ps sl sq sr-Cyrl sr-Latn sw uz"],
  [-1, "ar-Latn bn-Latn hi-Latn kok-Latn ta-Latn te-Latn ur-Latn"],
]);

function priorsOf(tiers: [number, string][]): number[] {
  const tierOf = (code: string) => tiers.find(([, codes]) => codes.split(" ").includes(code));
  return LABELS.map(({ code }) => tierOf(code)?.[0] ?? 0);
}

const labelsWhere = (test: (label: typeof LABELS[number]) => boolean): number[] =>
  [...LABELS.keys()].filter((label) => test(LABELS[label]));
const CANDIDATES = SCRIPTS.map((script) => labelsWhere((label) => label.script === script));
/** For each label, the language that has it as a variety, or else its own. */
const MACROLANGUAGES = LABELS.map((label) =>
  ["ar", "ff", "zh"].find((code) => isVarietyOf(label, code)) ?? label.language
);

export const probabilityOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** Rounds a label's probability into a result. */
export function identificationOf(label: number | undefined, probability: number): Identification {
  if (label === undefined || probability < LEAST_SCORE) return { lang: null, score: 0 };
  return { lang: LABELS[label].code, score: Math.round(probability * 1000) / 1000 };
}

// Texts are read one at a time, so every identifier of a thread can use the same buffers.
const sample = new Sample();
const wordSums = new Int32Array(LABELS.length), gramSums = new Int32Array(LABELS.length);
const odds = new Float64Array(LABELS.length);

export class Identifier {
  readonly #model: LanguageModel;

  constructor(tables: ArrayBufferLike) {
    this.#model = new LanguageModel(tables);
  }

  identify(text: string): Identification {
    const { ranking: [[label, probability] = []], knownOdds } = this.estimate(text);
    return identificationOf(label, (probability ?? 0) * probabilityOf(knownOdds));
  }

  /** A text that says little of its own language is taken to have the label `expected`. */
  estimate(text: string, expected = -1): Estimate {
    return this.#estimateByWords(text, expected) ?? this.estimateInFull(text, expected);
  }

  estimateInFull(text: string, expected = -1): Estimate {
    sample.read(text, expected < 0 ? FULL_LENGTH : QUICK_LENGTH, true);
    if (sample.script < 0) return { ranking: [], isTypical: false, knownOdds: -Infinity };
    const words = this.#sumWords(), grams = this.#sumGrams(), root = Math.sqrt(grams / WORD_WEIGHT);
    // Features overlap, so their evidence grows with the root of their number. These constants and
    // those of `knownOddsOf` were fitted to held-out words, sentences and paragraphs.
    const temperature = NAT * (1 + 0.6 * root);
    for (const label of CANDIDATES[sample.script]) {
      odds[label] = (gramSums[label] + WORD_FACTOR * wordSums[label]) / temperature + PRIORS[label];
    }
    if (expected >= 0) odds[expected] += LEAN;
    const ranking = rank(CANDIDATES[sample.script]);
    const [[best]] = ranking, { wordMean, gramMean } = this.#model.profiles[best];
    const familiarity = gramSums[best] / grams / gramMean;
    const ofWords = wordMean < TELLING_WORD_MEAN ? 1 : this.#familiarityOfWords(best, words);
    const knownOdds = knownOddsOf(familiarity, ofWords, root);
    return {
      ranking: poolVarieties(ranking),
      // English turns up among all languages, often as jargon, and is seldom a relative of theirs.
      isTypical: LABELS[best].code === "en" && knownOdds > 0 ||
        familiarity > TYPICAL && ofWords > LEAST_FAMILIAR,
      knownOdds,
    };
  }

  /** How well a label's language knows the n-grams of some words, from 0 up to 1 for its own. */
  familiarity(words: string, label: number): number {
    sample.read(words, FULL_LENGTH, false);
    if (SCRIPTS[sample.script] !== LABELS[label].script) return 0;
    const grams = this.#sumGrams();
    const familiarity = gramSums[label] / grams / this.#model.profiles[label].gramMean;
    return Math.min(familiarity, 1) || 0;
  }

  #estimateByWords(text: string, expected: number): Estimate | undefined {
    sample.read(text, QUICK_LENGTH, false);
    if (sample.script < 0) return undefined;
    const words = this.#sumWords(), candidates = CANDIDATES[sample.script];
    let best = candidates[0], second = 0;
    for (let label = best + 1, end = best + candidates.length; label < end; label++) {
      second = Math.max(second, Math.min(wordSums[label], wordSums[best]));
      if (wordSums[label] > wordSums[best]) best = label;
    }
    const unit = NAT * Math.sqrt(words / WORD_WEIGHT);
    if (
      expected >= 0 && wordSums[best] - wordSums[expected] < NEAR_LEAD * unit &&
      this.#familiarityOfWords(expected, words) > LEAST_FAMILIAR / 2
    ) return sureOf(expected);
    const familiarity = this.#familiarityOfWords(best, words);
    const isSettled = wordSums[best] - second > SURE_LEAD * unit &&
      familiarity > LEAST_FAMILIAR && familiarity < MOST_FAMILIAR;
    return isSettled ? sureOf(best) : undefined;
  }

  /** The mean weight of the words, where 1 is usual for the language. */
  #familiarityOfWords(label: number, words: number): number {
    return wordSums[label] / words / this.#model.profiles[label].wordMean;
  }

  /** Fills `wordSums`, and gives the weighted number of words. */
  #sumWords(): number {
    const { wordKeys, wordWeights, wordCount } = sample;
    let total = 0;
    wordSums.fill(0);
    for (let word = 0; word < wordCount; word++) {
      if (wordWeights[word] > 0) this.#model.add(wordKeys[word], wordWeights[word], wordSums);
      total += wordWeights[word];
    }
    return total;
  }

  /** Fills `gramSums`, and gives the weighted number of n-grams. */
  #sumGrams(): number {
    const { gramKeys, wordWeights, wordCount } = sample;
    let total = 0;
    gramSums.fill(0);
    for (let word = 0; word < wordCount; word++) {
      const weight = wordWeights[word], count = weight && sample.readGrams(word);
      for (let gram = 0; gram < count; gram++) this.#model.add(gramKeys[gram], weight, gramSums);
      total += weight * count;
    }
    return total;
  }
}

function sureOf(label: number): Estimate {
  return { ranking: [[label, 1]], isTypical: true, knownOdds: SURE_ODDS };
}

/** Turns `odds` into probabilities, likeliest first, without those too small to matter. */
function rank(labels: number[]): Estimate["ranking"] {
  const ranking: Estimate["ranking"] = [];
  let most = -Infinity, total = 0;
  for (const label of labels) most = Math.max(most, odds[label]);
  for (const label of labels) {
    if (odds[label] < most - NEGLIGIBLE_ODDS) continue;
    const share = Math.exp(odds[label] - most);
    ranking.push([label, share]);
    total += share;
  }
  for (const pair of ranking) pair[1] /= total;
  return ranking.sort((a, b) => b[1] - a[1]);
}

/** Text that is Arabic of no clear dialect is still surely Arabic, and so for Chinese and Fula. */
function poolVarieties(ranking: Estimate["ranking"]): Estimate["ranking"] {
  const [[best, probability]] = ranking, code = MACROLANGUAGES[best];
  if (LABELS[best].language !== code && probability >= 0.5) return ranking;
  const varieties = ranking.filter(([label]) => MACROLANGUAGES[label] === code);
  const [standard] = varieties.find(([label]) => LABELS[label].language === code) ?? [best];
  const pooled = varieties.reduce((sum, [, probability]) => sum + probability, 0);
  return [[standard, pooled], ...ranking.filter(([label]) => MACROLANGUAGES[label] !== code)];
}

/** Short texts stray further from the usual familiarity by chance. */
function knownOddsOf(ofGrams: number, ofWords: number, root: number): number {
  const familiarity = ofGrams - 0.25 * Math.max(0, 0.8 - ofWords);
  const margin = Math.min(familiarity - 0.77, MOST_FAMILIAR - familiarity) + 2.2 / root;
  return margin / (0.03 + 0.3 / root);
}
