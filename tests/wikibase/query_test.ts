import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { queryEntities } from "../../lib/wikibase/query.ts";
import { assert, fc } from "../_deps.ts";
import { findProgram, ROOT, tempFolder } from "../_helpers.ts";
import {
  anyContainer,
  contain,
  CONTAINERS,
  entity,
  item,
  someEntities,
  time,
} from "./_entities.ts";

const rowsOf = (input, query) => Array.fromAsync(queryEntities(input, query));
const streamOf = (text) => new Blob([text]).stream();
const mapper = (body) =>
  `data:text/javascript,export function* entity(entity, { lookup }) { ${
    encodeURIComponent(body)
  } }`;

const bzip2 = findProgram("lbzip2");
const COMPRESSORS = {
  none: (path) => Deno.readFileSync(path),
  gzip: (path) => gzipSync(Deno.readFileSync(path)),
  ...bzip2 &&
    { bzip2: (path) => new Deno.Command(bzip2, { args: ["-c", path] }).outputSync().stdout },
};

const QUERIES = [
  { command: "keys", claim: "P1|P2" },
  { command: "values", properties: ["P1", "P2"], labels: "en" },
  { command: "filter", simplify: true },
  { command: "solr" },
  { command: "stats" },
  { command: "map", mapper: mapper('yield entity.values("P1").map(lookup)') },
];

for (const [seed, query] of QUERIES.entries()) {
  Deno.test(`${query.command} gives the same for any workers, chunks, container and compression`, async () => {
    using folder = tempFolder();
    const entities = await someEntities(seed);
    const expected = await rowsOf(streamOf(CONTAINERS.dump(entities)), { ...query, workers: 1 });
    assert.ok(expected.length > 0);
    const anyRun = fc.record({
      workers: fc.integer({ min: 1, max: 3 }),
      chunkSize: fc.integer({ min: 1, max: 3000 }),
      container: anyContainer,
      compression: fc.constantFrom(...Object.keys(COMPRESSORS)),
    });
    const isSame = async ({ container, compression, ...options }) => {
      const plain = folder.write("plain", contain(entities, container));
      const input = folder.write("input", COMPRESSORS[compression](plain));
      const rows = await rowsOf(input, { ...query, ...options });
      assert.equal(JSON.stringify(rows), JSON.stringify(expected));
    };
    await fc.assert(fc.asyncProperty(anyRun, isSame), { seed, numRuns: 5 });
  });
}

Deno.test("lookup finds entities that filters leave out, redirects and forms", async () => {
  const lexeme = { type: "lexeme", id: "L1", forms: [{ id: "L1-F1" }] };
  const entities = {
    Q1: entity("Q1"),
    Q9: entity("Q2"),
    L1: lexeme,
    Q3: { id: "Q3", missing: "" },
  };
  const rows = await rowsOf(streamOf(JSON.stringify({ entities })), {
    command: "map",
    mapper: mapper('for (const id of ["Q9", "L1-F1", "Q3", undefined]) yield [lookup(id)?.id]'),
    ids: ["Q1"],
  });
  assert.deepEqual(rows.flat(), ["Q2", "L1-F1", null, null]);
});

Deno.test("a mapper that never looks up makes no index, so damage past its limit is no error", async () => {
  using folder = tempFolder();
  const input = folder.write(
    "cut.json",
    CONTAINERS.dump([entity("Q1"), entity("Q2")]).slice(0, -9),
  );
  const run = (body) => rowsOf(input, { command: "map", mapper: mapper(body), limit: 1 });
  assert.deepEqual(await run("yield entity.id"), ["Q1"]);
  await assert.rejects(run('try { lookup("Q2") } catch {} yield 1'), /cut.json.*truncated/);
});

Deno.test("a stream is not kept for a mapper that hides its lookup, and that is an error", async () => {
  using folder = tempFolder();
  const source = 'export function* entity(_, it) { yield it["look" + "up"]("Q1").id; }';
  const query = { command: "map", mapper: folder.write("mapper.js", source) };
  const json = JSON.stringify(entity("Q1"));
  await assert.rejects(
    rowsOf(streamOf(json), query),
    /`lookup` works only if the mapper.s own files mention it/,
  );
  assert.deepEqual(await rowsOf(folder.write("in.json", json), query), ["Q1"]);
});

Deno.test("values and stats reach the statements of forms and of mediainfo", async () => {
  const { claims } = entity("Q1", { P1: [item(1), "novalue"] });
  const json = JSON.stringify([
    { type: "lexeme", id: "L1", forms: [{ id: "L1-F1", claims }] },
    { type: "mediainfo", id: "M1", statements: claims },
  ]);
  const values = await rowsOf(streamOf(json), { command: "values", properties: ["P1"] });
  assert.deepEqual(values.map(({ id }) => id), ["L1-F1", "L1-F1", "M1", "M1"]);
  assert.deepEqual(await rowsOf(streamOf(json), { command: "stats", types: ["mediainfo"] }), [{
    property: "P1",
    entities: 1,
    statements: 2,
    mostValues: 2,
    mostValuesOn: "M1",
    types: { entity: 1, novalue: 1 },
  }]);
});

Deno.test("solr gives fields by value type, with labels from further on", async () => {
  const sample = join(ROOT, "examples", "sample-export.json");
  const [book, almanac] = await rowsOf(sample, { command: "solr", claim: "P31" });
  assert.deepEqual(book, {
    id: "Q2",
    type_s: "item",
    label_t: "The Book of Waters",
    P31_ss: ["manuscript"],
    P31_id_ss: ["Q1"],
    P50_ss: ["Aleid van Sluys", "Tomas Weir"],
    P50_id_ss: ["Q4", "Q5"],
    P50_P3831_ss: ["scribe"],
    P50_P3831_id_ss: ["Q6"],
    P571_dts: ["1471-01-01T00:00:00Z"],
    P571_exact_ss: ["1471 julian"],
    P2048_ds: [21.5],
    P2048_exact_ss: ["21.50 Q7"],
    P1476_txt: ["Liber de aquis"],
    P1476_language_ss: ["la"],
  });
  const { P571_ss, P571_dts, P50_snaktype_ss } = almanac;
  assert.deepEqual([P571_ss, P571_dts, P50_snaktype_ss], [["1502-02-30"], undefined, [
    "somevalue",
  ]]);
});

Deno.test("solr tells a century from the year that stands for it", async () => {
  const dates = [7, 9].map((precision) => time("+1900-00-00", precision));
  const input = streamOf(CONTAINERS.dump([entity("Q1", { P1: dates })]));
  const [document] = await rowsOf(input, { command: "solr" });
  assert.deepEqual(document.P1_exact_ss, ["1900 precision 7", "1900"]);
});

Deno.test("a list may be a single name, and ids are addresses or are refused", async () => {
  const idsOf = async (filter) => {
    const input = streamOf(CONTAINERS.dump([entity("Q1", { P1: [item(1)] }), entity("Q2")]));
    const query = { command: "values", properties: "P1", types: "item", ...filter };
    return (await rowsOf(input, query)).map(({ id }) => id);
  };
  assert.deepEqual(await idsOf({ ids: "Q1" }), ["Q1"]);
  assert.deepEqual(await idsOf({ ids: new Set(["https://wiki.example/entity/Q1"]) }), ["Q1"]);
  await assert.rejects(idsOf({ ids: [1] }), /"1" is not an id/);
});

Deno.test("a mapper may keep an entity past the piece that held it", async () => {
  const entities = Array.from({ length: 20 }, (_, at) => entity(`Q${at + 1}`, { P1: [item(1)] }));
  const code = `export function* entity(entity) {
    yield (globalThis.kept ?? entity).first("P1").value;
    globalThis.kept = entity;
  }`;
  const mapper = `data:text/javascript,${encodeURIComponent(code)}`;
  const query = { command: "map", mapper, workers: 1, chunkSize: 1 };
  assert.deepEqual(await rowsOf(streamOf(CONTAINERS.dump(entities)), query), Array(20).fill("Q1"));
});
