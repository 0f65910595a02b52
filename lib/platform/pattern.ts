import { messageOf, UsageError } from "../errors.ts";

/** Compiles a user's pattern by Unicode's rules, or by the older, laxer ones if only they take it. */
export function compilePattern(source: string, flags = ""): RegExp {
  try {
    return new RegExp(source, `${flags}u`);
  } catch (error) {
    try {
      // The older rules would take a mistyped `\p{…}` for plain letters.
      if (!/\\[pPu]\{/.test(source)) return new RegExp(source, flags);
    } catch { /* The first message serves for both. */ }
    throw new UsageError(
      `"${source}" is not a regular expression: ${messageOf(error).split(": ").pop()}`,
    );
  }
}

/** Where the match of a sticky or global pattern from `at` ends, or -1. */
export function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : -1;
}
