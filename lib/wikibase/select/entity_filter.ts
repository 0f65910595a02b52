import { packList } from "../../lists/shared_set.ts";
import { ENTITY_TYPES, idIn } from "../ids.ts";
import { parseExpression } from "./expression.ts";
import { oneOf, spelt } from "./names.ts";
import type { SelectionSpec } from "./selection.ts";

/** Which entities a query sees. They must pass every filter that is given. */
export interface EntityFilter {
  /** An expression over claims, such as `P31:Q5,Q6256&~P570`, or over paths, such as `P279*:Q515`. */
  claim?: string;
  /** An expression over sitelinks, such as `enwiki|frwiki`. */
  sitelink?: string;
  /** Types of entity, such as `item`. The default is every type. */
  types?: readonly string[];
  /** The entities' ids, bare or as addresses. */
  ids?: Iterable<string>;
  /** See only the best rank of each property, in `claim` and in the entities that are kept. */
  truthy?: boolean;
  /** The path of a file that the command `index` has made, for paths and labels. */
  index?: string;
}

export function selectionOf({ claim, sitelink, types, ids, truthy }: EntityFilter): SelectionSpec {
  // `both` is wikibase-dump-filter's word.
  const named = types &&
    [types].flat().flatMap((type) => type === "both" ? ["item", "property"] : type);
  const listed = ids === undefined
    ? ids
    : spelt(ids, (id) => idIn(id)?.toUpperCase(), "an id, such as Q42");
  return {
    claim: claim === undefined ? claim : parseExpression(claim, "claim"),
    sitelink: sitelink === undefined ? sitelink : parseExpression(sitelink, "sitelink"),
    types: oneOf(named, ENTITY_TYPES, "a type of entity"),
    lists: listed && { ids: packList(listed) },
    truthy: truthy || undefined,
  };
}
