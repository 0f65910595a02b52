import { blameMapper, SluiceError, UsageError } from "../../errors.ts";
import { latin1 } from "../../platform/bytes.ts";
import { UserModule } from "../../threads/user_module.ts";
import type { Args } from "../../tool/args.ts";
import type { EntityWork } from "../command.ts";
import { EntityView, withParts } from "../entity.ts";
import { IndexReader } from "../index/index_reader.ts";
import type { JsonObject } from "../parse/json.ts";
import type { EntityContext } from "../model.ts";
import { outlineOf } from "../parse/outline.ts";
import type { IndexAccess } from "../index/access.ts";
import {
  detached,
  OutlinedEntity,
  parseBytes,
  ParsedEntity,
  type StoredEntity,
} from "../parse/stored.ts";
import { onlyTruthy } from "../truthy.ts";

const OUTLINE_BYTES = 8 << 10;

function refuseLookup(): never {
  throw new SluiceError(
    "with a stream as input, or on a queue, `lookup` works only if the mapper's own files " +
      "mention it; write the word there, even in a comment",
  );
}

/** Each look-up gets a copy of its own, so that what a mapper changes in one reaches no other. */
function storedFrom(found: Uint8Array): () => StoredEntity {
  const json = new Uint8Array(found), text = latin1(json);
  const outline = outlineOf(text);
  if (outline) return () => new OutlinedEntity(json, text, outline);
  return () => new ParsedEntity(parseBytes(json, 0, json.length) as JsonObject);
}

export async function mapperWork(
  url: string,
  args: Args,
  { entities, truthy }: { entities?: IndexAccess; truthy?: boolean },
): Promise<EntityWork> {
  const mapper = await UserModule.open(url);
  if (!mapper.has("entity")) {
    throw new UsageError(`${url} must export the function \`entity(entity, context)\``);
  }
  const reader = entities && new IndexReader(entities, storedFrom, OUTLINE_BYTES);
  // Kept, because a mapper that catches this would take it for an entity that does not exist.
  let failure: unknown;

  function find(id: string): EntityView | undefined {
    const stored = reader ? reader.get(id) : refuseLookup();
    if (stored) return new EntityView(truthy ? onlyTruthy(stored()) : stored());
    const lexeme = /^L\d+(?=-)/.exec(id);
    const owner = lexeme && find(lexeme[0]);
    return owner ? withParts(owner).find((part) => part.id === id) : undefined;
  }

  const lookup: EntityContext["lookup"] = (wanted) => {
    const id = typeof wanted === "string" ? wanted : wanted?.type === "entity" && wanted.value;
    try {
      return id ? find(id) : undefined;
    } catch (error) {
      throw failure = error;
    }
  };

  return {
    finish: () => reader?.close(),
    async entity(_entity, { stored, output, input }) {
      const entity = new EntityView(detached(stored));
      try {
        await mapper.addRows("entity", [entity, { path: input, lookup, args }], output);
      } catch (error) {
        throw blameMapper(error, `${input}: the mapper failed at ${entity.id}`);
      }
      if (failure) throw failure;
    },
  };
}
