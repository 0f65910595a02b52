import { list, text } from "../../tool/options.ts";
import type { ClaimsCommand, EntityWork } from "../command.ts";
import type { Value } from "../model.ts";
import { languageOf, propertiesOf } from "../select/names.ts";
import { solrDate } from "./solr_date.ts";
import type { IndexAccess } from "../index/access.ts";
import { PRECISION } from "../value.ts";

const EARTH = "Q2";

/** What a value adds to a document, by the ending of each field's name. */
function fieldsOf(
  full: Value,
  labelOf: (id: string) => string | undefined,
): Record<string, string | number | undefined> {
  const { value } = full;
  const beside = (...details: unknown[]) => [value, ...details].filter(Boolean).join(" ");
  switch (full.type) {
    case "entity":
      return { ss: labelOf(full.value) ?? value, id_ss: value };
    case "monolingualtext":
      return { txt: value, language_ss: full.language };
    case "quantity": {
      const number = Number(value);
      return { ds: Number.isFinite(number) ? number : undefined, exact_ss: beside(full.unit) };
    }
    case "time": {
      const dts = solrDate(full);
      const { calendar, precision } = full;
      // A century's scalar is a year's, and an hour's is a second's.
      const showsPrecision = precision >= PRECISION.year && precision <= PRECISION.day;
      const exact = beside(
        calendar !== "gregorian" && calendar,
        !showsPrecision && `precision ${precision}`,
      );
      return { dts, ss: dts ? undefined : value, exact_ss: exact };
    }
    case "globecoordinate": {
      const { latitude, longitude, globe = EARTH } = full;
      return { ss: `${latitude},${longitude}${globe === EARTH ? "" : ` ${globe}`}` };
    }
    case "somevalue":
    case "novalue":
      return { snaktype_ss: full.type };
    default:
      return { ss: value };
  }
}

export const solr: ClaimsCommand<{
  /** The language of labels. The default is `en`. */
  labels?: string;
  /** The properties whose claims, with their qualifiers, become fields. The default is all. */
  properties?: readonly string[];
}, SolrSpec> = {
  description: "documents for Solr's update handler and default schema",
  examples: ["export.json --claim P16:Q3 -o documents.json"],
  version: 2,
  options: {
    labels: text("--labels <language>", "the language of labels (default: en)"),
    properties: list("--properties <list>", "make fields of only these claims: P31,P569"),
  },
  spec: ({ labels, properties }, { format = "json" }) => {
    const isTable = !format.startsWith("json") || undefined;
    return { labels: languageOf(labels) ?? "en", properties: propertiesOf(properties), isTable };
  },
  columns: ({ isTable }) =>
    isTable && {
      id: "string",
      type_s: "string",
      label_t: "string",
      description_t: "string",
      aliases_txt: { list: "string" },
      fields: "json",
    },
  counts: { datesAsText: "dates kept as text" },
  defaultFormat: () => "json",
  labelLanguages: ({ labels }) => [labels],
  open: solrWork,
};

/** @internal */
export interface SolrSpec {
  labels: string;
  properties?: string[];
  truthy?: boolean;
  /** No table can have a column for each dynamic field, so these then share one. */
  isTable?: true;
  index?: IndexAccess;
}

async function solrWork(spec: SolrSpec): Promise<EntityWork> {
  const { labels, truthy, isTable, index } = spec;
  const reader = new (await import("../index/labels.ts")).LabelReader(index!, labels);
  const wanted = spec.properties && new Set(spec.properties);
  return {
    heedsRanks: true,
    finish: () => reader.close(),
    entity(entity, { output }) {
      const fields = new Map<string, (string | number)[]>();
      const labelOf = (id: string) => reader.labelOf(id, output);
      function add(stem: string, value: Value): void {
        const added = fieldsOf(value, labelOf);
        if (value.type === "time" && !added.dts) output.count("datesAsText");
        for (const ending in added) {
          if (added[ending] === undefined) continue;
          const name = `${stem}_${ending}`;
          const values = fields.get(name);
          if (values) values.push(added[ending]);
          else fields.set(name, [added[ending]]);
        }
      }
      for (const property of entity.properties) {
        if (wanted?.has(property) === false) continue;
        for (const statement of entity.claimsOf(property, truthy)) {
          if (statement.rank === "deprecated") {
            output.count("deprecatedLeftOut");
            continue;
          }
          add(property, statement.value);
          const { qualifiers } = statement;
          for (const name of qualifiers.properties) {
            for (const value of qualifiers.values(name)) add(`${property}_${name}`, value);
          }
        }
      }
      const aliases = entity.aliases(labels);
      const head = {
        id: entity.id,
        type_s: entity.type,
        label_t: entity.label(labels),
        description_t: entity.description(labels),
        aliases_txt: aliases.length > 0 ? aliases : undefined,
      };
      if (isTable) {
        const distinct = Array.from(fields, ([name, values]) => [name, [...new Set(values)]]);
        return output.rows.add({ ...head, fields: Object.fromEntries(distinct) });
      }
      // An object with keys that no other has is slow to build and to serialise.
      const out = output.rows.beginJson();
      out.text(JSON.stringify(head).slice(0, -1));
      for (const [name, values] of fields) {
        out.text(",");
        out.text(JSON.stringify(name));
        out.text(":");
        out.text(JSON.stringify(values.length > 1 ? [...new Set(values)] : values));
      }
      out.text("}");
      output.rows.endJson();
    },
  };
}
