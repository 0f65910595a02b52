// Checks an entity and finds its parts without building it, several times faster than JSON.parse.
// What the patterns do not accept goes to JSON.parse, so they never decide what an entity holds.

import { matchEnd } from "../../platform/pattern.ts";
import {
  ANY_SCALAR,
  ANY_STATEMENTS,
  ANY_TERMS,
  USUAL_STATEMENTS,
  USUAL_TERMS,
} from "./patterns.ts";

const KEY = /"[A-Za-z][\w-]*": ?/y;

/** The patterns' stack grows with what they match. */
const MAX_OUTLINED_BYTES = 4 << 20;

export interface Span {
  start: number;
  end: number;
  /** Whether it matched `USUAL_STATEMENTS` or `USUAL_TERMS`. */
  isUsual: boolean;
}

export interface Outline {
  end: number;
  members: Map<string, Span>;
  /** Each property's list of statements. */
  claims: Map<string, Span>;
}

export const holdsClaims = (key: string): boolean => key === "claims" || key === "statements";

const spanTo = (start: number, end: number, isUsual = false) =>
  end < 0 ? undefined : { start, end, isUsual };

const spanOf = (usual: RegExp, general: RegExp, text: string, at: number) =>
  spanTo(at, matchEnd(usual, text, at), true) ?? spanTo(at, matchEnd(general, text, at));

/** The list of statements, or of snaks, that `text` starts with, unless it has another shape. */
export const statementsSpan = (text: string): Span | undefined =>
  spanOf(USUAL_STATEMENTS, ANY_STATEMENTS, text.slice(0, MAX_OUTLINED_BYTES), 0);

/** Outlines the entity that `text` starts with, if it is of the usual form. */
export function outlineOf(text: string): Outline | undefined {
  text = text.slice(0, MAX_OUTLINED_BYTES);
  const members = new Map<string, Span>();
  const claims = new Map<string, Span>();
  const statementsAt = (at: number) => spanOf(USUAL_STATEMENTS, ANY_STATEMENTS, text, at);
  const end = readMembers(text, 0, members, (at, key) => {
    if (holdsClaims(key)) {
      if (members.has("claims") || members.has("statements")) return undefined;
      const isEmpty = text.startsWith("[]", at);
      return spanTo(at, isEmpty ? at + 2 : readMembers(text, at, claims, statementsAt));
    }
    if (text[at] === "{" || text[at] === "[") return spanOf(USUAL_TERMS, ANY_TERMS, text, at);
    return spanTo(at, matchEnd(ANY_SCALAR, text, at));
  });
  return end < 0 ? undefined : { end, members, claims };
}

/** Gives where the object at `at` ends, or -1. */
function readMembers(
  text: string,
  at: number,
  spans: Map<string, Span>,
  valueAt: (at: number, key: string) => Span | undefined,
): number {
  if (text[at++] !== "{") return -1;
  if (text[at] === "}") return at + 1;
  for (;;) {
    const start = matchEnd(KEY, text, at);
    if (start < 0) return -1;
    const key = text.slice(at + 1, start - (text[start - 1] === " " ? 3 : 2));
    const span = valueAt(start, key);
    if (!span) return -1;
    spans.set(key, span);
    const { end } = span;
    if (text[end] !== ",") return text[end] === "}" ? end + 1 : -1;
    at = end + (text[end + 1] === " " ? 2 : 1);
  }
}
