const LONG_TEXT = 500, LONGEST_RUN = 30;
const LONG_RUN = /\p{M}{30}(?=\p{M})/gu;
/** NFC changes no text of only Latin letters and common punctuation, but copies it to find that out. */
const MAY_CHANGE = /[^\0-\u02ff\u2010-\u2027]/;
const FIRST_MARK = 0x300;
const GRAPHEME_JOINER = "\u034f";

/** False for most text, after a look at a few characters of each word. */
function mayHaveLongRun(text: string): boolean {
  for (let start = 0; start + LONGEST_RUN < text.length;) {
    let at = start + LONGEST_RUN;
    while (at >= start && text.charCodeAt(at) >= FIRST_MARK) at--;
    if (at < start) return true;
    start = at + 1;
  }
  return false;
}

/**
 * Text in NFC. Sorting a run of marks takes time that grows with its square, so a run longer than
 * any language has is first broken up, as in Unicode's stream-safe format.
 */
export function toNfc(text: string): string {
  if (!MAY_CHANGE.test(text)) return text;
  const isAtRisk = text.length > LONG_TEXT && mayHaveLongRun(text);
  return (isAtRisk ? text.replace(LONG_RUN, `$&${GRAPHEME_JOINER}`) : text).normalize();
}
