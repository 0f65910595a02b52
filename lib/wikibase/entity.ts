import { DamageError } from "../errors.ts";
import { typeOfId } from "./ids.ts";
import { type JsonObject, listOf, mapOf, textOf } from "./parse/json.ts";
import type { Entity, Statement, Value } from "./model.ts";
import { type Claim, statementsOf, truthyOf, usualClaims } from "./statement.ts";
import { flawOf, ParsedEntity, type StoredEntity } from "./parse/stored.ts";

/** The language of terms that hold in every language. */
export const ANY_LANGUAGE = "mul";

/** Where each type of entity has its labels. */
const LABEL_KEYS = ["labels", "lemmas", "representations", "glosses"];

export class EntityView implements Entity {
  readonly id: string;
  #stored: StoredEntity;

  constructor(stored: StoredEntity) {
    this.#stored = stored;
    this.id = textOf(stored.member("id")) ?? "";
  }

  get type(): string {
    return textOf(this.#stored.member("type")) ?? typeOfId(this.id) ?? "";
  }

  get json(): JsonObject {
    return this.#stored.json;
  }

  get properties(): string[] {
    return this.#stored.properties;
  }

  get forms(): EntityView[] {
    return this.#parts("forms");
  }

  get senses(): EntityView[] {
    return this.#parts("senses");
  }

  label(language: string): string | undefined {
    const key = LABEL_KEYS.find((key) => this.#stored.has(key));
    return key && (this.#text(key, language) ?? this.#text(key, ANY_LANGUAGE));
  }

  description(language: string): string | undefined {
    return this.#text("descriptions", language);
  }

  aliases(language: string): string[] {
    const aliases = listOf(this.#stored.term("aliases", language))
      .flatMap((alias) => textOf(mapOf(alias).value) ?? []);
    return aliases.length > 0 || language === ANY_LANGUAGE ? aliases : this.aliases(ANY_LANGUAGE);
  }

  sitelink(site: string): string | undefined {
    return textOf(mapOf(this.#stored.term("sitelinks", site)).title);
  }

  statements(property: string): Statement[] {
    return statementsOf(property, this.#stored.statements(property));
  }

  /** `statements`, or `truthy`, for callers that need no more than a `Claim`. It is far quicker. */
  claimsOf(property: string, areTruthy = false): Claim[] {
    const list = this.#stored.usualStatements(property);
    const claims = list ? usualClaims(list) : this.statements(property);
    return areTruthy ? truthyOf(claims) : claims;
  }

  truthy(property: string): Statement[] {
    return truthyOf(this.statements(property));
  }

  values(property: string): Value[] {
    return this.claimsOf(property, true).map(({ value }) => value);
  }

  first(property: string): Value | undefined {
    return this.claimsOf(property, true)[0]?.value;
  }

  toJSON(): JsonObject {
    return this.json;
  }

  #text(key: string, language: string): string | undefined {
    return textOf(mapOf(this.#stored.term(key, language)).value);
  }

  #parts(key: string): EntityView[] {
    return listOf(this.#stored.member(key))
      .map((part) => new EntityView(new ParsedEntity(mapOf(part))));
  }
}

/** An entity, and then its forms and senses, which have statements of their own. */
export const withParts = (
  entity: EntityView,
): EntityView[] => [entity, ...entity.forms, ...entity.senses];

/**
 * Gives the accessors for an entity that is already parsed. Throws a `DamageError` if it is none.
 *
 * @example
 * ```ts
 * import assert from "node:assert/strict";
 *
 * const entity = toEntity({ id: "Q1", claims: [], labels: { mul: { value: "Ada" } } });
 * assert.deepEqual([entity.label("en"), entity.values("P31")], ["Ada", []]);
 * ```
 */
export function toEntity(json: unknown): Entity {
  const stored = new ParsedEntity(mapOf(json));
  const flaw = flawOf(stored);
  if (flaw) throw new DamageError(`this is not Wikibase JSON: ${flaw}`, { extent: "record" });
  return new EntityView(stored);
}
