// The grammar of --claim and --sitelink. As in wikibase-dump-filter, `|` binds tighter than `&`.
//
//   all  = any ("&" any)*       term  = "~" term | "(" all ")" | name | path ":" value ("," value)*
//   any  = term ("|" term)*     value = an entity's id | "a JSON string"
//   path = step ("/" step)*     step  = a property ("*" | "+")?

import { UsageError } from "../../errors.ts";
import { isPropertyId, typeOfId } from "../ids.ts";

/** A property or a site, and the values of which it must have one. */
export interface Test {
  name: string;
  values?: string[];
}

/** One truthy statement of a property, or if it repeats, any number of them in a row, or none. */
export interface Step {
  property: string;
  repeats: boolean;
}

/** Steps that must lead from an entity to one of these ids. */
export interface Path {
  steps: Step[];
  ids: string[];
}

export type Expression = Test | Path | { not: Expression } | { all: Expression[] } | {
  any: Expression[];
};

export const MAX_NESTING = 100;

const TOKEN = /\s*("(?:[^"\\]|\\.)*"|[\w-]+|\S|$)/y;
const EXCERPT_LENGTH = 60;

export function parseExpression(source: string, kind: "claim" | "sitelink"): Expression {
  let token = "", end = 0;

  function advance(): string {
    const passed = token;
    TOKEN.lastIndex = end;
    token = TOKEN.exec(source)![1];
    end = TOKEN.lastIndex;
    return passed;
  }
  const take = (symbol: string) => token === symbol && Boolean(advance());

  function fail(expected: string): never {
    const start = Math.max(end - EXCERPT_LENGTH, 0);
    const excerpt = (start > 0 ? "…" : "") + source.slice(start, end).trim().replace(/\s+/g, " ");
    const found = token ? `'${token.slice(0, EXCERPT_LENGTH)}'` : "the end";
    throw new UsageError(`${kind} filter '${excerpt}': expected ${expected}, but found ${found}`);
  }

  function listOf<Item>(separator: string, item: () => Item): Item[] {
    const items = [item()];
    while (take(separator)) items.push(item());
    return items;
  }

  function all(depth: number): Expression {
    return { all: listOf("&", () => ({ any: listOf("|", () => term(depth)) })) };
  }

  function term(depth: number): Expression {
    if (depth > MAX_NESTING) fail(`at most ${MAX_NESTING} levels of ( and ~`);
    if (take("~")) return { not: term(depth + 1) };
    if (take("(")) {
      const inner = all(depth + 1);
      return take(")") ? inner : fail("&, | or )");
    }
    if (kind === "sitelink") {
      if (!/^[a-z][\w-]*$/i.test(token)) fail("a site such as enwiki, or a file's name");
      return { name: advance().toLowerCase() };
    }
    const steps = listOf("/", step).flat();
    const [{ property: name, repeats }] = steps;
    if (steps.length === 1 && !repeats) {
      return take(":") ? { name, values: listOf(",", value) } : { name };
    }
    return take(":") ? { steps, ids: listOf(",", id) } : fail("a path's end, such as :Q5");
  }

  function step(): Step[] {
    if (!isPropertyId(token)) fail("a property such as P31, or a file's name");
    const property = advance().toUpperCase();
    if (take("+")) return [false, true].map((repeats) => ({ property, repeats }));
    return [{ property, repeats: take("*") }];
  }

  const id = () => typeOfId(token) ? advance().toUpperCase() : fail("an id such as Q5");

  function value(): string {
    if (typeOfId(token)) return id();
    try {
      const text = JSON.parse(token);
      if (typeof text === "string" && advance()) return text;
    } catch {
      // Refused below, with the place.
    }
    return fail('an id such as Q5, or "text" in double quotes');
  }

  advance();
  const expression = all(0);
  return token ? fail("& or |") : expression;
}

/** The paths of an expression, from left to right. */
export function pathsIn(expression?: Expression): Path[] {
  if (!expression || "name" in expression) return [];
  if ("steps" in expression) return [expression];
  if ("not" in expression) return pathsIn(expression.not);
  return ("all" in expression ? expression.all : expression.any).flatMap(pathsIn);
}

/** The properties whose edges those paths need. An entity's own statements give a single first step. */
export function edgesIn(expression?: Expression): string[] {
  const steps = pathsIn(expression)
    .flatMap(({ steps }) => steps.filter(({ repeats }, at) => repeats || at > 0));
  return [...new Set(steps.map(({ property }) => property))];
}
