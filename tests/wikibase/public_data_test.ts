import { join } from "node:path";
import { EntityParseStream } from "../../lib/wikibase/entity_stream.ts";
import { queryEntities } from "../../lib/wikibase/query.ts";
import { reshape } from "../../lib/wikibase/commands/reshape.ts";
import { assert } from "../_deps.ts";
import { DATA, hasData, parseLines, ROOT, tempFolder } from "../_helpers.ts";
import { runHere } from "./_entities.ts";
import { byId, isOnPath, rowOf } from "./_oracle.ts";

const test = (name, fn) => Deno.test({ name, ignore: !hasData, fn });
const data = (...names) => join(DATA, "wikibase", ...names);
const readJson = (path) => JSON.parse(Deno.readTextFileSync(path));
const rowsOf = (input, query) => Array.fromAsync(queryEntities(input, query));

const PATHS = ["P31/P279*:Q515", "P31/P279*:Q386724", "P131*:Q30,Q298", "P47+:Q142"];

test("every plain public file gives what JSON.parse finds in it", async () => {
  for (const folder of ["api", "ds", "dumps", "lexemes", "mediainfo"]) {
    for (const { name } of Deno.readDirSync(data(folder))) {
      if (!name.endsWith(".json")) continue;
      const bytes = Deno.readFileSync(data(folder, name));
      const { jsonl, damage } = await runHere(bytes, { command: "filter", simplify: true });
      if (/bogus|solr/.test(name)) {
        assert.match(damage[0].message, /API error|not Wikibase JSON/);
        continue;
      }
      const json = readJson(data(folder, name));
      const entities = (json.entities ? Object.values(json.entities) : [json].flat())
        .filter((entity) => !("missing" in entity));
      assert.deepEqual(damage, [], name);
      assert.deepEqual(parseLines(jsonl), entities.map((it) => reshape(it, { simplify: true })));
      const stream = new Blob([bytes]).stream().pipeThrough(new EntityParseStream());
      assert.deepEqual(await Array.fromAsync(stream, ({ json }) => json), entities, name);
    }
  }
});

test("the same entities match as with wikibase-dump-filter, in the compressed dumps", async () => {
  const { peerFilter } = await import("./_peer.ts");
  const dumps = ["wikidata-20151109-1000.json.bz2", "wikidata-2019-recentchanges.ndjson.bz2"];
  const entities = await rowsOf(dumps.map((name) => data("dumps", name)), { command: "filter" });
  assert.equal(entities.length, 1635);
  const bytes = new TextEncoder().encode(entities.map((it) => JSON.stringify(it)).join("\n"));
  for (
    const filter of [
      ...[
        "P18",
        "P31:Q5,Q6256",
        "~P31:Q5",
        "P31:Q5&~P570",
        "P18|P17&P625|~P373",
        "P21:Q6581072|P50",
      ]
        .map((claim) => ({ claim })),
      { sitelink: "enwiki&frwiki|zh_yuewiki" },
      { sitelink: "commonswiki", claim: "P279" },
    ]
  ) {
    const expected = entities.filter(peerFilter(filter)).map(({ id }) => id);
    const { jsonl } = await runHere(bytes, { command: "keys", types: ["item"], ...filter });
    assert.ok(expected.length > 0);
    assert.deepEqual(parseLines(jsonl).map(({ id }) => id), expected, JSON.stringify(filter));
  }
});

test("tables and paths agree with a plain computation, in the compressed dumps", async () => {
  using folder = tempFolder();
  const dumps = ["wikidata-20151109-1000.json.bz2", "wikidata-2019-recentchanges.ndjson.bz2"];
  const entities = await rowsOf(dumps.map((name) => data("dumps", name)), { command: "filter" });
  const input = folder.write("all.json", JSON.stringify(entities)), known = byId(entities);
  const index = folder.path("all.index");
  const content = { languages: ["en", "ta"], edges: ["P131", "P361", "P47"] };
  await queryEntities(input, { command: "index", ...content }).writeTo(index);
  const columns = [
    ...["id", "label.ta", "description.en", "aliases.fr", "sitelink.tawiki", "P31", "P569", "P625"],
    ...["P1082.first", "P1476", "P373", "P17.label.en", "P47.label.ta", "P27.label.en.first"],
  ];
  const table = (query) => rowsOf(input, { command: "table", columns, ...query });
  const expected = (some) => some.map((json) => rowOf(json, columns, known));
  assert.deepEqual(await table({}), expected(entities));
  for (const claim of PATHS) {
    const found = entities.filter((json) => isOnPath(json, claim, known));
    assert.ok(found.length > 1, claim);
    assert.deepEqual(await table({ index, claim }), expected(found), claim);
  }
});

test("a gzipped dump with its keys in another order is read", async () => {
  const rows = await rowsOf(data("dumps", "wdtk-sample-20150815.json.gz"), { command: "keys" });
  assert.equal(rows.length, 101);
});

test("the example mapper rebuilds Digital Scriptorium's documents, but for their faults", async () => {
  using folder = tempFolder();
  const mapper = join(ROOT, "examples", "digital-scriptorium.ts");
  // Their script reads only a qualifier's first value, except P17's, so ours is shown no more.
  const entities = readJson(data("ds", "export-2023-03-05.json"));
  for (const { qualifiers = {} } of entities.flatMap((it) => Object.values(it.claims).flat())) {
    for (const property in qualifiers) if (property !== "P17") qualifiers[property].length = 1;
  }
  const [whole, ours] = await Promise.all(
    [data("ds", "export-2023-03-05.json"), folder.write("first.json", JSON.stringify(entities))]
      .map((input) => rowsOf(input, { command: "map", mapper })),
  );
  const published = readJson(data("ds", "solr-import-135.json"));
  assert.deepEqual([whole.length, ours.length, published.length], [135, 135, 135]);

  const faults = { uris: 0, titles: 0 };
  for (const [index, document] of ours.entries()) {
    for (const field in document) {
      assert.ok(document[field].every((value) => whole[index][field].includes(value)), field);
    }
    const record = entities.find(({ id }) => id === document.qid_meta[2]);
    const [actual, expected] = [document, published[index]].map(withParsedDisplays);
    addPublishedFaults(actual, expected, record, faults);
    assert.deepEqual(actual, expected);
  }
  assert.deepEqual(faults, { uris: 16, titles: 5 });
});

function withParsedDisplays(document) {
  const parse = (
    [field, values],
  ) => [field, field.endsWith("_display") ? values.map((value) => JSON.parse(value)) : values];
  return Object.fromEntries(Object.entries(document).map(parse));
}

function addPublishedFaults(document, published, record, faults) {
  const remove = (field, isFaulty) => {
    document[field] = document[field]?.filter((value) => !isFaulty(value));
    if (!document[field]?.length) delete document[field];
  };
  // Materials are displayed only when they have no authority.
  remove("material_display", ({ QL }) => QL !== undefined);

  // A title that is qualified only by its original script loses that, and its facet.
  for (const [property, stem] of [["P10", "title"], ["P12", "uniform_title"]]) {
    for (const { mainsnak, qualifiers = {} } of record.claims[property] ?? []) {
      if (Object.keys(qualifiers).join() !== "P13") continue;
      faults.titles++;
      const [PV, script] = [mainsnak, qualifiers.P13[0]].map((it) =>
        it.datavalue.value.normalize()
      );
      remove(`${stem}_search`, (value) => value === script);
      remove(`${stem}_facet`, (value) => value === PV);
      const displays = document[`${stem}_display`] ?? [];
      displays[displays.findIndex(({ AGR }) => AGR === script)] = { PV, QL: "", QU: "" };
    }
  }

  // Where a claim names several people, some carry the URI of another of them.
  for (const field of ["author", "scribe", "owner", "artist"].map((stem) => `${stem}_display`)) {
    const names = structuredClone(document[field] ?? []);
    for (const [index, { PV, QU }] of names.entries()) {
      const theirs = published[field][index].QU;
      if (theirs === QU || !names.some((other) => other.PV === PV && other.QU === theirs)) continue;
      faults.uris++;
      document[field][index].QU = theirs;
    }
  }
}
