// An entity as stored, either parsed whole or outlined and parsed a part at a time.

import { latin1 } from "../../platform/bytes.ts";
import { typeOfId } from "../ids.ts";
import { matchEnd } from "../../platform/pattern.ts";
import { isObject, type JsonObject, listOf, mapOf, textOf } from "./json.ts";
import type { Outline, Span } from "./outline.ts";
import { USUAL_ENTRY } from "./patterns.ts";

/** The members that list a lexeme's parts, which are entities too. */
export const PARTS: readonly string[] = ["forms", "senses"];

export interface StoredEntity {
  readonly json: JsonObject;
  /** The properties of its claims, in stored order. */
  readonly properties: string[];
  /** Whether it has this member, and not as null. */
  has(key: string): boolean;
  member(key: string): unknown;
  /** The entry for one language or site, in a member that holds terms or sitelinks. */
  term(key: string, name: string): unknown;
  statements(property: string): unknown[];
  /** The latin1 text of a property's statements, if they are of the usual form. */
  usualStatements(property: string): string | undefined;
}

export class ParsedEntity implements StoredEntity {
  #claims: JsonObject;

  constructor(readonly json: JsonObject) {
    this.#claims = mapOf(json.claims ?? json.statements);
  }

  get properties(): string[] {
    return Object.keys(this.#claims);
  }

  has(key: string): boolean {
    return this.json[key] != null;
  }

  member(key: string): unknown {
    return this.json[key];
  }

  term(key: string, name: string): unknown {
    return mapOf(this.json[key])[name];
  }

  statements(property: string): unknown[] {
    return listOf(this.#claims[property]);
  }

  usualStatements(): undefined {}
}

const decoder = new TextDecoder();

export const parseBytes = (bytes: Uint8Array, start: number, end: number): unknown =>
  JSON.parse(decoder.decode(bytes.subarray(start, end)));

/** Searching for more of an entity's terms than this would take longer than parsing them all. */
const MAX_SEARCHES = 8;
const SHORT_BYTES = 12;
const WORD = /^"\w*"$/;

export class OutlinedEntity implements StoredEntity {
  #json?: JsonObject;
  #parsed = new Map<Span, unknown>();
  #searches = 0;

  /** `text` is `bytes` as latin1. Both hold just the entity. */
  constructor(readonly bytes: Uint8Array, readonly text: string, readonly outline: Outline) {}

  get json(): JsonObject {
    return this.#json ??= parseBytes(this.bytes, 0, this.bytes.length) as JsonObject;
  }

  get properties(): string[] {
    return [...this.outline.claims.keys()];
  }

  has(key: string): boolean {
    const span = this.outline.members.get(key);
    return span !== undefined && !this.text.startsWith("null", span.start);
  }

  member(key: string): unknown {
    return this.#parse(this.outline.members.get(key));
  }

  term(key: string, name: string): unknown {
    const span = this.outline.members.get(key);
    if (span?.isUsual && this.#searches++ < MAX_SEARCHES) {
      const terms = this.text.slice(span.start, span.end), quoted = `"${name}":`;
      const found = terms.lastIndexOf(quoted);
      if (found < 0) return undefined;
      const start = found + quoted.length, end = matchEnd(USUAL_ENTRY, terms, start);
      if (end >= 0) return parseBytes(this.bytes, span.start + start, span.start + end);
    }
    return mapOf(this.#parse(span))[name];
  }

  statements(property: string): unknown[] {
    return listOf(this.#parse(this.outline.claims.get(property)));
  }

  usualStatements(property: string): string | undefined {
    const span = this.outline.claims.get(property);
    return span?.isUsual ? this.text.slice(span.start, span.end) : undefined;
  }

  #parse(span: Span | undefined): unknown {
    if (!span) return undefined;
    // JSON.parse would keep a short string, such as an id, until the next full collection.
    const short = span.end - span.start <= SHORT_BYTES && this.text.slice(span.start, span.end);
    if (short && WORD.test(short)) return short.slice(1, -1);
    if (!this.#parsed.has(span)) {
      this.#parsed.set(span, parseBytes(this.bytes, span.start, span.end));
    }
    return this.#parsed.get(span);
  }
}

/** The same entity for a user, who may keep it: it no longer holds on to the input around it. */
export function detached(stored: StoredEntity): StoredEntity {
  if (!(stored instanceof OutlinedEntity)) return stored;
  const bytes = stored.bytes.slice();
  return new OutlinedEntity(bytes, latin1(bytes), stored.outline);
}

/** Says why an object is no entity, if it is none. */
export function flawOf(stored: StoredEntity): string | undefined {
  const id = textOf(stored.member("id"));
  const has = (key: string) => stored.member(key) !== undefined;
  const hasOwnType = () => has("type") && ["claims", "statements", "labels"].some(has);
  if (id === undefined || !(typeOfId(id) || hasOwnType())) {
    return "an object has no entity's id, such as Q42";
  }
  const statement = mapOf(doubtfulStatement(stored));
  if (!("mainsnak" in statement) && isObject(statement.property)) {
    return `${id} is in the form of the REST API; use a dump, wbgetentities or Special:EntityData`;
  }
  if (hasBareValues(stored, statement)) {
    return `${id} has bare values for statements or terms; is it simplified, or from the REST API?`;
  }
}

const STATEMENT_KEYS = ["id", "type", "rank", "qualifiers", "qualifiers-order", "references"];
const TERMS_BY_NAME = ["labels", "descriptions", "aliases", "sitelinks", "lemmas"];

/** An entity's statements are all of one form, so the first tells. It is parsed only if in doubt. */
function doubtfulStatement(stored: StoredEntity): unknown {
  if (stored instanceof OutlinedEntity) {
    const first = stored.outline.claims.values().next().value;
    if (!first || stored.text.includes('"mainsnak":', first.start)) return undefined;
  }
  return stored.properties.values().flatMap((property) => stored.statements(property)).next().value;
}

function hasBareValues(stored: StoredEntity, statement: JsonObject): boolean {
  const isValue = !("mainsnak" in statement) &&
    Object.keys(statement).some((key) => !STATEMENT_KEYS.includes(key));
  if (isValue || stored instanceof OutlinedEntity) return isValue;
  const { json } = stored;
  const isText = (term: unknown) => typeof (Array.isArray(term) ? term[0] : term) === "string";
  return !Object.values(json.claims ?? json.statements ?? {}).every(isListOfObjects) ||
    TERMS_BY_NAME.some((key) => Object.values(mapOf(json[key])).some(isText));
}

const isListOfObjects = (list: unknown) =>
  Array.isArray(list) ? list.every(isObject) : Object.keys(list ?? {}).length === 0;
