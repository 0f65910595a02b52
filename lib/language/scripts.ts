// Which script a text is in. Only letters and marks count: digits, punctuation, symbols and
// joiners belong to every language.

/** The kind of a character that is no letter, or that all scripts share. */
const NO_LETTER = 1;
/** The kind of a letter in none of the scripts asked for. */
export const FOREIGN = 2;
/** The kind of a letter in the first script asked for. Those of the others follow. */
export const FIRST_SCRIPT = 3;

const LETTER = /[[\p{L}\p{M}]--[\p{scx=Inherited}\p{scx=Common}]]/v;
const BASIC_PLANE = 0x10000;

/** Sorts characters by script. Each is tested once, and from then on looked up. */
export class Alphabet {
  static #made = new Map<string, Alphabet>();
  readonly #patterns: RegExp[];
  readonly #kinds = new Uint8Array(BASIC_PLANE);
  readonly #rareKinds = new Map<number, number>();

  /** The alphabet of some scripts, or with none, that of all letters. */
  static of(scripts: readonly string[]): Alphabet {
    const key = scripts.join();
    if (!Alphabet.#made.has(key)) Alphabet.#made.set(key, new Alphabet(scripts));
    return Alphabet.#made.get(key)!;
  }

  private constructor(scripts: readonly string[]) {
    const patterns = scripts.map((script) => new RegExp(`\\p{scx=${script}}`, "u"));
    this.#patterns = patterns.length > 0 ? patterns : [LETTER];
  }

  /** The kind of the character at `index`. The second half of a surrogate pair is no letter. */
  kindAt(text: string, index: number): number {
    const code = text.codePointAt(index)!;
    if (code >= BASIC_PLANE) return this.#rareKind(code);
    return this.#kinds[code] || (this.#kinds[code] = this.#test(code));
  }

  /** The share of a text's letters that are in the scripts, or NaN if it has no letters. */
  share(text: string): number {
    let own = 0, foreign = 0;
    for (let index = 0; index < text.length; index++) {
      const kind = this.kindAt(text, index);
      if (kind >= FIRST_SCRIPT) own++;
      else if (kind === FOREIGN) foreign++;
    }
    return own / (own + foreign);
  }

  #rareKind(code: number): number {
    return this.#rareKinds.getOrInsertComputed(code, () => this.#test(code));
  }

  #test(code: number): number {
    const character = String.fromCodePoint(code);
    if (!LETTER.test(character)) return NO_LETTER;
    return FIRST_SCRIPT + this.#patterns.findIndex((pattern) => pattern.test(character));
  }
}
