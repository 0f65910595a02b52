// Text in one legacy charset is often still made of letters when it is read in another, as Greek is
// when read as Cyrillic. Only its language shows that, so this asks the language model whether the
// same bytes make better words in another charset.

import { Identifier, probabilityOf } from "../../../language/identifier.ts";
import { loadLanguageModel } from "../../../language/mod.ts";
import { bytesIn } from "./charset_bytes.ts";

/** One of each family whose members differ in their letters. */
const DECODERS = [
  ...[1252, 1250, 1251, 1253, 1254, 1255, 1256, 1257, 874].map((page) => `windows-${page}`),
  ...["iso-8859-2", "iso-8859-5", "iso-8859-6", "koi8-u", "ibm866", "x-mac-cyrillic"],
  ...["gbk", "big5", "shift_jis", "euc-jp", "euc-kr"],
].map((charset) => new TextDecoder(charset));

const SAMPLE_LENGTH = 1500;
/** Two readings that differ in fewer characters prove nothing. */
const LEAST_DIFFERENCE = 8;
/** Another reading wins if its fit is this high, and this far above that of the page's own. */
const LEAST_FIT = 0.6, LEAST_LEAD = 0.2;
/** A character beyond ASCII, but for the punctuation that any language may have. */
const TELLING = /[^\0-\x7f\p{Pi}\p{Pf}\p{Pd}\p{Ps}\p{Pe}…№°€£•،、。！-～]/gu;
/**
 * Characters that the charset lacks came from references, such as `&#1078;`, which no charset
 * garbles. Beyond this share of them, the bytes no longer show the page's words.
 */
const MOST_REFERENCES = 0.1;
const QUESTION_MARK = 0x3f;

let identifier: Identifier | undefined;

/** The charset in which a text makes clearly better words than in the one that it was read in. */
export async function likelierCharset(
  text: string,
  charset: string,
  model?: SharedArrayBuffer,
): Promise<string | undefined> {
  const sample = text.slice(0, SAMPLE_LENGTH), telling = sample.match(TELLING) ?? [];
  if (telling.length < LEAST_DIFFERENCE) return undefined;
  const table = bytesIn(charset);
  const references = telling.filter((it) => !table[it.charCodeAt(0)]);
  if (references.length > MOST_REFERENCES * telling.length) return undefined;
  identifier ??= new Identifier(model ?? await loadLanguageModel());
  const bytes = encode(sample, table), own = new TextDecoder(charset).decode(bytes);
  let best: string | undefined, bestFit = LEAST_FIT;
  for (const decoder of DECODERS) {
    const other = decoder.decode(bytes);
    const fit = other === own ? 0 : fitOf(other, own, identifier, true);
    if (fit <= bestFit || fit - fitOf(own, other, identifier) < LEAST_LEAD) continue;
    [best, bestFit] = [decoder.encoding, fit];
  }
  return best;
}

function encode(text: string, table: Uint16Array): Uint8Array {
  const bytes: number[] = [];
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at), code = unit < 0x80 ? unit : table[unit] || QUESTION_MARK;
    if (code > 0xff) bytes.push(code >> 8);
    bytes.push(code & 0xff);
  }
  return Uint8Array.from(bytes);
}

/**
 * From 0 to 1: how well the likeliest language of a reading knows the words and letters in which it
 * differs from a rival. A `challenger` gets 0 as soon as it cannot win.
 */
function fitOf(reading: string, rival: string, identifier: Identifier, challenger = false): number {
  const { ranking: [[label] = []], knownOdds } = identifier.estimate(reading);
  const known = probabilityOf(knownOdds);
  if (label === undefined || (challenger && known < LEAST_FIT)) return 0;
  const { words, letters } = differences(reading, rival);
  if (challenger && letters.length < LEAST_DIFFERENCE) return 0;
  const alphabet = new Set(
    new Set(letters).values().filter((it) => identifier.familiarity(it, label)),
  );
  const share = (letters.filter((it) => alphabet.has(it)).length + 1) / (letters.length + 1);
  return known * identifier.familiarity(words.join(" "), label) * share;
}

/** A space is the same byte in every charset, so the words of two readings line up. */
function differences(reading: string, rival: string): { words: string[]; letters: string[] } {
  const rivals = rival.split(" "), words = new Set<string>(), letters: string[] = [];
  for (const [at, word] of reading.split(" ").entries()) {
    if (word === rivals[at] || words.has(word)) continue;
    words.add(word);
    letters.push(...word.match(TELLING)?.filter((it) => !rivals[at]?.includes(it)) ?? []);
  }
  return { words: [...words], letters };
}
