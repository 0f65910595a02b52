// What --keep, --omit, --languages and --simplify do to each member of an entity.

import { ANY_LANGUAGE } from "../entity.ts";
import { type JsonObject, listOf, mapOf, mapValues } from "../parse/json.ts";
import { holdsClaims } from "../parse/outline.ts";
import { PARTS } from "../parse/stored.ts";
import { type Claim, statementsOf, truthyOf } from "../statement.ts";
import { plainValue } from "../value.ts";
import { wikiLanguages } from "./wiki_languages.ts";

/** What `filter` does to each entity. */
export interface Shape {
  keep?: readonly string[];
  omit?: readonly string[];
  languages?: readonly string[];
  simplify?: boolean;
}

const TERMS = ["labels", "descriptions", "aliases", "lemmas", "representations", "glosses"];
const SITE = /^(.+?)wik(?:i|tionary|iquote|isource|ibooks|inews|iversity|ivoyage)$/;

/** The members that --keep and --omit can name. */
export const MEMBERS: readonly string[] = [
  ...["id", "type", "sitelinks", "datatype", "lexicalCategory", "language", "grammaticalFeatures"],
  ...["pageid", "ns", "title", "lastrevid", "modified", "redirects"],
  ...TERMS,
  ...["claims", "statements"],
  ...PARTS,
];

export const holdsTerms = (key: string): boolean => key === "sitelinks" || TERMS.includes(key);

export function keeps({ keep, omit }: Shape, key: string): boolean {
  const isIn = (names: readonly string[]) =>
    holdsClaims(key) ? names.some(holdsClaims) : names.includes(key);
  return keep ? isIn(keep) : !omit || !isIn(omit);
}

export function reshape(json: unknown, shape: Shape): JsonObject {
  const members = Object.entries(mapOf(json)).filter(([key]) => keeps(shape, key));
  return Object.fromEntries(members.map(([key, value]) => [key, reshapeMember(key, value, shape)]));
}

export function reshapeMember(key: string, value: unknown, shape: Shape): unknown {
  const { languages, simplify } = shape;
  if (!languages && !simplify) return value;
  if (PARTS.includes(key)) return listOf(value).map((it) => reshape(it, { languages, simplify }));
  if (holdsClaims(key)) {
    return simplify ? mapValues(value, (list) => simpleValues(statementsOf("", list))) : value;
  }
  if (!holdsTerms(key)) return value;
  const terms = languages ? inLanguages(mapOf(value), languages, key === "sitelinks") : value;
  if (!simplify) return terms;
  return mapValues(terms, (term) => {
    if (Array.isArray(term)) return term.map(textOfTerm);
    return textOfTerm(term) ?? (key === "aliases" ? [] : null);
  });
}

export const simpleValues = (claims: Claim[]): unknown[] =>
  truthyOf(claims).map(({ value }) => plainValue(value));

const textOfTerm = (term: unknown) => mapOf(term).value ?? mapOf(term).title;

/** Finds, in usual terms or sitelinks, at least the keys that `inLanguages` keeps. */
export function languageKeys(languages: readonly string[]): RegExp {
  const codes = [...languages.flatMap(wikiLanguages), ANY_LANGUAGE]
    .map((code) => code.replaceAll("-", "[-_]"));
  return new RegExp(`"((?:${codes.join("|")})(?:wik\\w+)?)":`, "g");
}

function inLanguages(
  terms: JsonObject,
  languages: readonly string[],
  areSites: boolean,
): JsonObject {
  const wikis = areSites ? languages.flatMap(wikiLanguages) : [];
  const isWanted = (key: string) =>
    areSites
      ? wikis.includes(SITE.exec(key)?.[1].replaceAll("_", "-") ?? "")
      : key === ANY_LANGUAGE || languages.includes(key);
  return Object.fromEntries(Object.keys(terms).filter(isWanted).map((key) => [key, terms[key]]));
}
