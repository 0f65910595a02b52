import type { Languages } from "../../language/mod.ts";
import { Alphabet, FIRST_SCRIPT, FOREIGN } from "../../language/scripts.ts";
import type { Step } from "../document.ts";
import type { Thresholds } from "../commands/operations.ts";

/** An article needs one stretch of this length in the script. */
const STRETCH = 250;
/** A stretch with a smaller share of letters is figures or ornament. */
const LEAST_LETTERS = 0.4;

export function scriptStep({ scripts }: Languages, { minScript }: Thresholds): Step {
  const alphabet = Alphabet.of(scripts);
  return (document) => {
    if (minScript > 0 && !hasStretchInScript(document.body, alphabet, minScript)) {
      document.drop("wrong script");
    }
  };
}

function hasStretchInScript(text: string, alphabet: Alphabet, minScript: number): boolean {
  const length = Math.min(STRETCH, text.length);
  let own = 0, foreign = 0;
  for (let index = 0; index < text.length; index++) {
    const coming = alphabet.kindAt(text, index);
    const going = index < length ? 0 : alphabet.kindAt(text, index - length);
    own += +(coming >= FIRST_SCRIPT) - +(going >= FIRST_SCRIPT);
    foreign += +(coming === FOREIGN) - +(going === FOREIGN);
    const letters = own + foreign;
    if (index + 1 >= length && letters >= length * LEAST_LETTERS && own / letters >= minScript) {
      return true;
    }
  }
  return false;
}
