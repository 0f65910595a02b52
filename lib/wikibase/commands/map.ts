import { mapperCommand, type MapperOptions, type MapperSpec } from "../../tool/mapper_command.ts";
import type { ClaimsCommand } from "../command.ts";
import type { IndexAccess } from "../index/access.ts";

/** @internal */
export interface MapSpec extends MapperSpec {
  truthy?: boolean;
  /** The index for `lookup`. */
  entities?: IndexAccess;
}

export const map: ClaimsCommand<MapperOptions, MapSpec> = {
  description: "the rows that a module's entity(entity, context) yields",
  examples: ["mapper.ts export.json --format tsv"],
  epilogue: `A mapper:
  export function* entity(entity, { lookup }) {
    for (const author of entity.values("P50")) yield [entity.id, lookup(author)?.label("en")];
  }`,
  version: 1,
  ...mapperCommand("wikibase"),
  prepare: async (spec, start) =>
    (await import("../index/first_pass.ts")).prepareLookup(spec, start),
  open: async ({ mapper, args = {}, entities, truthy }) =>
    (await import("./mapper.ts")).mapperWork(mapper, Object.freeze(args), { entities, truthy }),
};
