// Decides which entities a job sees, and where it can, from their text alone.

import { SharedSet, type SpecLists } from "../../lists/shared_set.ts";
import type { EntityView } from "../entity.ts";
import { type Expression, type Path, pathsIn, type Test } from "./expression.ts";
import { hasId, type IdSet } from "./id_set.ts";
import { matchEnd } from "../../platform/pattern.ts";
import { NOT_ASCII } from "../parse/json.ts";
import { statementsSpan } from "../parse/outline.ts";
import { type Claim, statementsOf, usualClaims } from "../statement.ts";

/** The filters of a job, as JSON. */
export interface SelectionSpec {
  claim?: Expression;
  sitelink?: Expression;
  types?: string[];
  lists?: SpecLists<"ids">;
  truthy?: boolean;
}

/** An entity is on a path if it has a truthy value of one of `starts`, or is one of `ids`. */
export interface PathSets {
  starts: { property: string; values: IdSet }[];
  ids?: IdSet;
}

/** What the filters need besides their spec, which all workers share. */
export interface SelectionTables {
  /** For each path of the claim, from left to right. */
  paths?: PathSets[];
}

type Check<Subject> = (subject: Subject) => boolean;

const isAny = (statements: Claim[]) => statements.length > 0;

function anyOf<Subject>(checks: Check<Subject>[]): Check<Subject> {
  return checks.length === 1 ? checks[0] : (subject) => checks.some((check) => check(subject));
}

function compile<Subject, Leaf extends Test | Path = Test>(
  expression: Expression,
  test: (test: Leaf) => Check<Subject>,
  negate: (check: Check<Subject>) => Check<Subject>,
): Check<Subject> {
  if ("name" in expression || "steps" in expression) return test(expression as Leaf);
  if ("not" in expression) return negate(compile(expression.not, test, negate));
  const needsAll = "all" in expression;
  const parts = needsAll ? expression.all : expression.any;
  const checks = parts.map((part) => compile(part, test, negate));
  if (!needsAll || checks.length === 1) return anyOf(checks);
  return (subject) => checks.every((check) => check(subject));
}

/** An entity passes a test or a path if its statements of one of some properties do, or its id. */
interface ClaimCheck {
  /** Without `passes`, any statement will do. */
  properties: { property: string; passes?: Check<Claim[]> }[];
  areTruthy: boolean;
  ids?: IdSet;
}

function claimChecks({ claim, truthy = false }: SelectionSpec, { paths }: SelectionTables) {
  const order = pathsIn(claim);
  return (leaf: Test | Path): ClaimCheck => {
    if ("name" in leaf) {
      const wanted = leaf.values && new Set<string | undefined>(leaf.values);
      const passes = wanted && ((all: Claim[]) => all.some(({ value }) => wanted.has(value.value)));
      return { properties: [{ property: leaf.name, passes }], areTruthy: truthy };
    }
    const { starts, ids } = paths![order.indexOf(leaf)];
    const properties = starts.map(({ property, values }) => ({
      property,
      passes: (all: Claim[]) =>
        all.some(({ value }) => value.type === "entity" && hasId(values, value.value)),
    }));
    return { properties, areTruthy: true, ids };
  };
}

function listCheck({ lists }: SelectionSpec): Check<string> | undefined {
  if (lists?.ids === undefined) return undefined;
  const ids = new SharedSet(lists.ids);
  return (id) => ids.has(id.toUpperCase());
}

/** Makes the exact test. `key` is an entity's key in an envelope: after a redirect, its old id. */
export function selector(
  spec: SelectionSpec,
  tables: SelectionTables = {},
): (entity: EntityView, key?: string) => boolean {
  const not = (check: Check<EntityView>) => (entity: EntityView) => !check(entity);
  const checkOf = claimChecks(spec, tables);
  const claim = spec.claim && compile<EntityView, Test | Path>(spec.claim, (leaf) => {
    const { properties, areTruthy, ids } = checkOf(leaf);
    const checks = properties.map(({ property, passes = isAny }): Check<EntityView> => {
      return (entity) => passes(entity.claimsOf(property, areTruthy));
    });
    return anyOf(ids ? [...checks, ({ id }) => hasId(ids, id)] : checks);
  }, not);
  const sitelink = spec.sitelink &&
    compile<EntityView>(spec.sitelink, ({ name }) => (it) => it.sitelink(name) !== undefined, not);
  const isListed = listCheck(spec);
  return (entity, key) =>
    (!isListed || isListed(entity.id) || (key !== undefined && isListed(key))) &&
    (!spec.types || spec.types.includes(entity.type)) &&
    (!claim || claim(entity)) && (!sitelink || sitelink(entity));
}

const ASCII_ESCAPE = "\\u00";
const WORD_CHARACTER = /2[dD]|3\d|[4-7]/y;

/**
 * Whether a letter, digit, `-` or `_` is escaped, so that a key or an id could hide from a search.
 * One pattern for all of it would take half as long again.
 */
function hasDisguise(text: string): boolean {
  for (let at = 0; (at = text.indexOf(ASCII_ESCAPE, at)) >= 0;) {
    if (matchEnd(WORD_CHARACTER, text, at += ASCII_ESCAPE.length) >= 0) return true;
  }
  return false;
}

const ID_MEMBER = /"id"\s*:\s*"([^"$]*)"/g;
const COLON = /\s*:\s*/y;

/**
 * Makes the shortcut, which tells from latin1 text that no entity in it can be selected, or has any
 * of `properties`. It may only ever let too much through, so a negation tells it nothing.
 */
export function rejecter(
  spec: SelectionSpec,
  tables: SelectionTables = {},
  properties?: string[],
): Check<string> | undefined {
  const checkOf = claimChecks(spec, tables);
  const isListed = listCheck(spec);
  const unknown = () => () => true;
  const needed = properties && { any: properties.map((name) => ({ name })) };
  const checks = [
    ...[spec.sitelink, needed].map((names) => names && compile(names, mentions, unknown)),
    spec.claim && compile(spec.claim, (leaf: Test | Path) => mayClaim(checkOf(leaf)), unknown),
    isListed && mayHaveId(isListed),
  ].filter((check) => check !== undefined);
  if (checks.length === 0) return undefined;
  return (text) => !checks.every((check) => check(text)) && !hasDisguise(text);
}

// A search is quickest when its first character is rare, so these leave out the opening quote.
function mentions({ name }: Test): Check<string> {
  const key = `${name}"`;
  return (text) => text.includes(key);
}

function mayClaim({ properties, ids }: ClaimCheck): Check<string> {
  const checks = properties.map(({ property: name, passes }) =>
    passes ? mayHaveValue(name, passes) : mentions({ name })
  );
  return anyOf(ids ? [...checks, mayHaveId((id) => hasId(ids, id))] : checks);
}

/** Reads just the lists that stand under the property's key, wherever they are. */
function mayHaveValue(property: string, check: Check<Claim[]>): Check<string> {
  const key = `${property}"`;
  return (text) => {
    for (let at = 0; (at = text.indexOf(key, at)) >= 0;) {
      const start = matchEnd(COLON, text, at += key.length);
      if (start < 0) continue;
      const rest = text.slice(start);
      const span = statementsSpan(rest);
      if (!span) return true;
      const list = rest.slice(0, span.end);
      // A list without snaks may be of another form of JSON, which the reader must see to refuse.
      if (NOT_ASCII.test(list) || (!span.isUsual && !list.includes('"snaktype"'))) return true;
      if (check(span.isUsual ? usualClaims(list) : statementsOf("", JSON.parse(list)))) return true;
    }
    return false;
  };
}

function mayHaveId(isWanted: Check<string>): Check<string> {
  return (text) => {
    ID_MEMBER.lastIndex = 0;
    for (let match; (match = ID_MEMBER.exec(text));) if (isWanted(match[1])) return true;
    return false;
  };
}
