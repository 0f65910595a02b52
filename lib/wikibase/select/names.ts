// Checks the names that users list: ids, properties, languages and the like.

import { UsageError } from "../../errors.ts";
import { isPropertyId } from "../ids.ts";

type Spell = (name: string) => string | false | undefined;

/** Spells each name of a list, or a single name, as jobs do. `spell` gives nothing for a wrong one. */
export function* spelt(names: Iterable<string>, spell: Spell, expected: string): Generator<string> {
  for (const name of typeof names === "string" ? [names] : names) {
    const known = typeof name === "string" && spell(name);
    if (!known) throw new UsageError(`"${name}" is not ${expected}`);
    yield known;
  }
}

/** Each name once, of a list that is of no use when empty. */
export function someOf(
  names: Iterable<string> | undefined,
  spell: Spell,
  expected: string,
): string[] | undefined {
  if (names === undefined) return undefined;
  const distinct = [...new Set(spelt(names, spell, expected))];
  if (distinct.length === 0) throw new UsageError(`an empty list is not ${expected}`);
  return distinct;
}

export const oneOf = (
  names: readonly string[] | undefined,
  known: readonly string[],
  what: string,
): string[] | undefined =>
  someOf(
    names,
    (name) => known.find((it) => it.toLowerCase() === name.toLowerCase()),
    `${what}; choose from ${known.join(", ")}`,
  );

/** The pattern of a language's code. */
export const LANGUAGE = String.raw`[a-z]{2,8}(?:-[a-z\d]+)*`;
const WHOLE_LANGUAGE = new RegExp(`^${LANGUAGE}$`, "i");

export const languagesOf = (codes?: readonly string[]): string[] | undefined =>
  someOf(
    codes,
    (code) => WHOLE_LANGUAGE.test(code) && code.toLowerCase(),
    "a language code, such as en or pt-br",
  );

export const languageOf = (code?: string): string | undefined =>
  code === undefined ? code : languagesOf([code])![0];

export const propertiesOf = (ids?: readonly string[]): string[] | undefined =>
  someOf(ids, (id) => isPropertyId(id) && id.toUpperCase(), "a property, such as P31");
