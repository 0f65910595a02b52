import { UsageError } from "../../errors.ts";
import type { ColumnType } from "../../output/columns.ts";
import type { ByteWriter } from "../../platform/byte_writer.ts";
import { flag, list } from "../../tool/options.ts";
import type { ClaimsCommand, EntityWork } from "../command.ts";
import { copyJson, copyTerms, copyValues } from "../parse/copy_json.ts";
import type { EntityView } from "../entity.ts";
import { matchEnd } from "../../platform/pattern.ts";
import { type JsonObject, parseLatin1 } from "../parse/json.ts";
import { holdsClaims, type Span } from "../parse/outline.ts";
import { OTHER_RANK, USUAL_ENTRY } from "../parse/patterns.ts";
import {
  holdsTerms,
  keeps,
  languageKeys,
  MEMBERS,
  reshape,
  reshapeMember,
  type Shape,
  simpleValues,
} from "./reshape.ts";
import { OutlinedEntity } from "../parse/stored.ts";
import { languagesOf, oneOf } from "../select/names.ts";

/** The members that are not nested JSON. */
const PLAIN_TYPES: Record<string, ColumnType> = {
  id: "string",
  type: "string",
  datatype: "string",
  lexicalCategory: "string",
  language: "string",
  pageid: "integer",
  ns: "integer",
  title: "string",
  lastrevid: "integer",
  modified: "timestamp",
};

export const filter: ClaimsCommand<Shape> = {
  description: "whole entities",
  examples: ["latest-all.json.bz2 --claim P31:Q5 --languages en,fr --simplify -o humans.jsonl.gz"],
  version: ({ languages }) => languages ? 2 : 1,
  options: {
    keep: list("--keep <list>", "keep only these parts: id,labels,claims"),
    omit: list("--omit <list>", "leave these parts out: sitelinks,aliases"),
    languages: list("--languages <list>", "keep terms and sitelinks in these languages, and mul"),
    simplify: flag("--simplify", "give terms as text, and claims as lists of their truthy values"),
  },
  spec({ keep, omit, languages, simplify }) {
    if (keep && omit) throw new UsageError("give --keep or --omit, not both");
    [keep, omit] = [keep, omit].map((names) => oneOf(names, MEMBERS, "a part of an entity"));
    return { keep, omit, languages: languagesOf(languages), simplify };
  },
  columns: (shape) =>
    Object.fromEntries(
      MEMBERS.filter((key) => keeps(shape, key)).map((key) => [key, PLAIN_TYPES[key] ?? "json"]),
    ),
  open: filterWork,
};

function filterWork(shape: Shape): EntityWork {
  const { languages, simplify } = shape;
  const wantedKeys = languages && languageKeys(languages);

  /** Writes what `reshapeMember` would give, and parses only what needs it. */
  function writeMember(entity: EntityView, stored: OutlinedEntity, key: string, out: ByteWriter) {
    const span = stored.outline.members.get(key)!;
    const write = (member: unknown) => out.text(JSON.stringify(reshapeMember(key, member, shape)));
    if (holdsClaims(key) && simplify) writeSimpleClaims(entity, stored, out);
    else if (holdsClaims(key) || (!simplify && !languages)) copyJson(stored, span, out);
    else if (!holdsTerms(key) || !span.isUsual) write(stored.member(key));
    else if (wantedKeys) write(someTerms(stored, span, wantedKeys));
    else copyTerms(stored, span, out);
  }

  return {
    entity(entity, { stored, output: { rows } }) {
      if (!(stored instanceof OutlinedEntity)) {
        rows.beginJson().text(JSON.stringify(reshape(stored.json, shape)));
        return rows.endJson();
      }
      const keys = [...stored.outline.members.keys()].filter((key) => keeps(shape, key));
      rows.pushMembers(keys, (key, out) => writeMember(entity, stored, key, out));
    },
  };
}

/** Parses those entries of usual terms or sitelinks whose keys a pattern captures. */
function someTerms({ text }: OutlinedEntity, span: Span, keys: RegExp): JsonObject {
  const terms = text.slice(span.start, span.end);
  const found: JsonObject = {};
  for (let key; (key = keys.exec(terms));) {
    const end = matchEnd(USUAL_ENTRY, terms, keys.lastIndex);
    if (end >= 0) found[key[1]] = parseLatin1(terms.slice(keys.lastIndex, end));
  }
  return found;
}

function writeSimpleClaims(entity: EntityView, stored: OutlinedEntity, out: ByteWriter): void {
  let separator = "";
  out.text("{");
  for (const [property, span] of stored.outline.claims) {
    out.text(`${separator}"${property}":`);
    separator = ",";
    const list = stored.usualStatements(property);
    if (list && !OTHER_RANK.test(list)) copyValues(stored, span, out);
    else out.text(JSON.stringify(simpleValues(entity.claimsOf(property))));
  }
  out.text("}");
}
