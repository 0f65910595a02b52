// Cuts a text into tokens for the quality tests and for MinHash: words, numbers and punctuation marks.
//
// A token is kept as hashes and a place, since making a string of each would take several times as
// long as all that is done with them. Stored indexes of duplicates depend on `foldedHashes`.

const SPACE = 1, SYMBOL = 2, UNSPACED = 4, DIGIT = 8, LETTER = 16;
/** One of these between two parts of a word belongs to it: `don't`, `e-mail`, `3.5`, `a/b`. */
const JOINER = 32;
const IN_WORD = DIGIT | LETTER;
/** Tibetan's dot ends a syllable, and its stop words are listed with it. */
const TSHEG = 0xf0b;
const COMMA = 0x2c, STOP = 0x2e;

const KINDS: [RegExp, number][] = [
  [/[\s\0\u200b]/, SPACE],
  [/['’.,:/@_&·-]/, SYMBOL | JOINER],
  [/[\p{N}\u200c\u200d\u00ad]/u, DIGIT],
  [/[^\p{L}\p{M}]|\p{Variation_Selector}/u, SYMBOL],
  [/[\p{sc=Hani}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}ー]/u, UNSPACED],
];
const KIND_BITS = 6, KIND_MASK = (1 << KIND_BITS) - 1;
/** By character, filled as needed: its kind, and in higher bits its lower case (0 for a mark). */
const traits = new Int32Array(0x110000);

function learn(code: number): number {
  const character = String.fromCodePoint(code);
  const kind = KINDS.find(([pattern]) => pattern.test(character))?.[1] ?? LETTER;
  const isSpelt = kind & (LETTER | UNSPACED) || /\p{N}/u.test(character);
  const folded = isSpelt ? character.toUpperCase().toLowerCase().codePointAt(0)! : 0;
  return traits[code] = folded << KIND_BITS | kind;
}

const kindOf = (code: number): number => (traits[code] || learn(code)) & KIND_MASK;

/** Zero beyond the end, which counts as a space. */
function codePointAt(text: string, at: number): number {
  const unit = at < text.length ? text.charCodeAt(at) : 0;
  return (unit & 0xfc00) === 0xd800 ? text.codePointAt(at)! : unit;
}

const mix = (hash: number, code: number): number => Math.imul(hash ^ code, 0x2c9277b5) + 1 | 0;

function mixFolded(hash: number, code: number): number {
  const folded = (traits[code] || learn(code)) >> KIND_BITS;
  return folded === 0 ? hash : mix(hash, folded);
}

/** Starting ICU's segmenter takes as long as a few words, and long texts slow it down. */
const SEGMENTED_AT_ONCE = 2000;
let segmenter: Intl.Segmenter | undefined;

/** What a token is in scripts without spaces. ICU's words are slow, and vary by its version. */
type Unspaced = "words" | "characters";

/** The tokens of one text at a time. */
class Words {
  count = 0;
  /** Tokens that are only punctuation or symbols, and their characters. */
  symbols = 0;
  symbolCharacters = 0;
  /** Tokens with a letter or a vowel sign. */
  alphabetic = 0;
  hashes: Int32Array = new Int32Array(0);
  /** Of each token's letters and digits in lower case, or 0 if it has none. */
  foldedHashes: Int32Array = new Int32Array(0);
  /** Entry `n` is the number of characters in the tokens before token `n`. */
  charactersBefore: Int32Array = new Int32Array(1);
  #starts = new Int32Array(0);
  #ends = new Int32Array(0);
  #text = "";
  #segments?: Iterator<Intl.SegmentData>;
  #segmentsStart = 0;
  #unspaced: Unspaced = "words";
  #hasUnspaced = false;

  read(text: string, unspaced: Unspaced): void {
    if (text === this.#text && (unspaced === this.#unspaced || !this.#hasUnspaced)) return;
    this.#unspaced = unspaced;
    this.#reset(text);
    for (let at = 0; at < text.length;) {
      at = this.#readPlainWords(text, at);
      if (at < text.length) at = this.#readToken(text, at);
    }
  }

  /** Reads words of letters that a space or a pause follows, as most are, and gives where they end. */
  #readPlainWords(text: string, start: number): number {
    const { hashes, foldedHashes, charactersBefore } = this,
      starts = this.#starts,
      ends = this.#ends;
    let count = this.count | 0;
    for (const known = traits, { length } = text;;) {
      let at = start | 0, code = 0, hash = 0, folded = 0;
      for (; at < length; at++) {
        const trait = known[code = text.charCodeAt(at)];
        if (!(trait & LETTER)) break;
        hash = mix(hash, code), folded = mix(folded, trait >> KIND_BITS);
      }
      if (code !== 0x20 && !(at > start && isPause(text, at, code))) break;
      starts[count] = start;
      ends[count] = at;
      hashes[count] = hash;
      foldedHashes[count] = folded;
      charactersBefore[count + 1] = charactersBefore[count] + at - start | 0;
      if (at > start) count++;
      start = code === 0x20 ? at + 1 : at;
    }
    this.alphabetic += count - this.count;
    this.count = count;
    return start;
  }

  /** Reads one token of any kind, or one space, and gives where it ends. */
  #readToken(text: string, start: number): number {
    let at = start, code = codePointAt(text, at), kind = kindOf(code);
    if (kind === SPACE) return at + 1;
    let hash = 0, folded = 0, characters = 0, seen = kind;
    if (kind & IN_WORD) {
      do {
        seen |= kind;
        hash = mix(hash, code);
        folded = mixFolded(folded, code);
        characters++;
        kind = kindOf(code = codePointAt(text, at += code > 0xffff ? 2 : 1));
      } while (kind & IN_WORD || kind & JOINER && joins(code, codePointAt(text, at + 1)));
      if (code === TSHEG) characters++, at++;
    } else {
      const end = kind === UNSPACED ? this.#wordEnd(text, at) : repeatEnd(text, at, code);
      for (; at < end; at += code > 0xffff ? 2 : 1, characters++) {
        hash = mix(hash, code = codePointAt(text, at));
        folded = mixFolded(folded, code);
      }
      if (kind !== UNSPACED) this.symbols++, this.symbolCharacters += characters;
    }
    if (seen & (LETTER | UNSPACED)) this.alphabetic++;
    const index = this.count++;
    this.#starts[index] = start;
    this.#ends[index] = at;
    this.hashes[index] = hash;
    this.foldedHashes[index] = folded;
    this.charactersBefore[index + 1] = this.charactersBefore[index] + characters;
    return at;
  }

  at(index: number): string {
    return this.#text.slice(this.#starts[index], this.#ends[index]);
  }

  #reset(text: string): void {
    this.#text = text;
    this.#segments = undefined;
    this.#hasUnspaced = false;
    this.count =
      this.alphabetic =
      this.symbols =
      this.symbolCharacters =
        0;
    // The room for a huge text is given back when an ordinary one follows it.
    const room = Math.max(text.length, 1 << 16);
    if (room <= this.hashes.length && room * 4 > this.hashes.length) return;
    this.hashes = new Int32Array(room);
    this.foldedHashes = new Int32Array(room);
    this.#starts = new Int32Array(room);
    this.#ends = new Int32Array(room);
    this.charactersBefore = new Int32Array(room + 1);
  }

  /** Where a word ends in a script without spaces, by ICU's dictionaries. */
  #wordEnd(text: string, start: number): number {
    this.#hasUnspaced = true;
    if (this.#unspaced === "characters") return start + 1;
    for (;;) {
      const next = this.#segments?.next().value;
      if (next) {
        const end = this.#segmentsStart + next.index + next.segment.length;
        if (end > start) return end;
        continue;
      }
      let end = start + SEGMENTED_AT_ONCE;
      // Ending at a space or a mark cuts no word in two.
      const latest = Math.min(end + SEGMENTED_AT_ONCE, text.length);
      while (end < latest && kindOf(codePointAt(text, end)) === UNSPACED) end++;
      segmenter ??= new Intl.Segmenter("en", { granularity: "word" });
      this.#segments = segmenter.segment(text.slice(start, end))[Symbol.iterator]();
      this.#segmentsStart = start;
    }
  }
}

export type { Words };

const words = new Words();

/** A text's tokens, until the next call. Steps that ask in turn about one text share the work. */
export function wordsOf(text: string, unspaced: Unspaced): Words {
  words.read(text, unspaced);
  return words;
}

function joins(joiner: number, next: number): boolean {
  return (kindOf(next) & (joiner === COMMA ? DIGIT : IN_WORD)) !== 0;
}

/** Whether `code`, at `at`, is a comma or a full stop before white space. */
const isPause = (text: string, at: number, code: number): boolean =>
  (code === COMMA || code === STOP) && at + 1 < text.length && text.charCodeAt(at + 1) <= 0x20;

/** A mark that repeats, as in `...`, is one token. */
function repeatEnd(text: string, at: number, code: number): number {
  do at += code > 0xffff ? 2 : 1; while (codePointAt(text, at) === code);
  return at;
}
