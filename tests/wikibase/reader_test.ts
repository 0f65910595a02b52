import { EntityParseStream } from "../../lib/wikibase/entity_stream.ts";
import { outlineOf } from "../../lib/wikibase/parse/outline.ts";
import { reshape } from "../../lib/wikibase/commands/reshape.ts";
import { assert, fc } from "../_deps.ts";
import { encode, parseLines, streamOf } from "../_helpers.ts";
import {
  anyContainer,
  anyEntities,
  contain,
  CONTAINERS,
  entity,
  item,
  runHere,
  string,
} from "./_entities.ts";

const THREE = [1, 2, 3].map((number) => entity(`Q${number}`, { P1: [item(number)] }, { en: "é" }));
const idsIn = ({ jsonl }) => parseLines(jsonl).map(({ id }) => id);
const KEYS = { command: "keys" };

const anyShape = fc.record({
  simplify: fc.constant(true),
  languages: fc.constantFrom(["en"], ["fr", "de"]),
  omit: fc.constantFrom(["claims"], ["type", "labels"]),
}, { requiredKeys: [] });

Deno.test("filter writes the bytes that parsing would, for any container, spelling and piece size", () =>
  fc.assert(
    fc.asyncProperty(
      anyEntities,
      anyContainer,
      anyShape,
      fc.integer({ min: 1, max: 4000 }),
      async (entities, container, shape, pieceSize) => {
        const query = { command: "filter", ...shape };
        const jsonl = entities.map((json) => `${JSON.stringify(reshape(json, shape))}\n`).join("");
        const result = await runHere(contain(entities, container), query, { pieceSize });
        assert.deepEqual(result, { jsonl, damage: [] });
      },
    ),
    { seed: 5, numRuns: 500 },
  ));

Deno.test("an entity in the dumps' spelling is outlined, and its plain parts are marked as usual", () => {
  const { members, claims } = outlineOf(JSON.stringify(THREE[0]));
  assert.deepEqual([members.get("labels").isUsual, claims.get("P1").isUsual], [true, true]);
});

Deno.test("an array or envelope that is cut anywhere is reported as truncated", async () => {
  for (const name of ["dump", "oneLine", "pretty", "envelope"]) {
    const bytes = encode(contain(THREE.slice(1), [name, 0]).trimEnd());
    for (let length = 1; length < bytes.length; length++) {
      const { damage } = await runHere(bytes.subarray(0, length), KEYS, { pieceSize: 300 });
      assert.match(damage[0]?.message ?? "", /truncated/, `${name} at ${length}`);
    }
  }
});

Deno.test("other kinds of file are refused, and named", async () => {
  const simplified = JSON.stringify(reshape(THREE[0], { simplify: true }));
  for (
    const [input, message] of [
      ['{"servedby":"a","error":{"code":"no","info":"Oh no"}}', /API error.*\(no: Oh no\)/],
      ['{"errors":[{"code":"no","text":"Oh no"}]}', /API error.*\(no: Oh no\)/],
      ['[{"id":7,"name":"x"}]', /not Wikibase JSON/],
      ['{"id":"x","type":"Feature"}', /not Wikibase JSON/],
      ["[1,2]", /not Wikibase JSON/],
      ["{}", /not Wikibase JSON/],
      ["<rdf:RDF>", /not Wikibase JSON: it seems to be RDF/],
      ["id,label\n", /not Wikibase JSON/],
      [Uint8Array.of(0xff, 0xfe, 0x5b, 0), /UTF-16/],
      [Uint8Array.from('{"id":"Q1","x":"\xe9"}', (char) => char.charCodeAt(0)), /not valid UTF-8/],
      [simplified, /simplified/],
      [" \n", /empty/],
    ]
  ) assert.match((await runHere(input, KEYS)).damage[0].message, message);
});

Deno.test("a damaged line is skipped alone, however its brackets and quotes are left", async () => {
  const line = JSON.stringify(THREE[1]);
  for (
    const damaged of [
      line.slice(0, 40),
      line.slice(0, -1),
      line.slice(9),
      line.replace('"claims"', 'claims"'),
      line.replace(',"claims"', '},"claims"'),
      line.replace('"rank":', '"rank"'),
    ]
  ) {
    for (const pieceSize of [1, 100, undefined]) {
      const input = CONTAINERS.dump(THREE).replace(line, () => damaged);
      const result = await runHere(input, KEYS, { pieceSize, skips: true });
      assert.deepEqual([idsIn(result), result.damage.length], [["Q1", "Q3"], 1], damaged);
      assert.equal(result.damage[0].details.offset, encode(input.split(damaged + ",\n")[0]).length);
    }
  }
});

Deno.test("arrays may follow one another, and lines picked from a dump need no brackets", async () => {
  const dump = CONTAINERS.dump(THREE);
  assert.equal(idsIn(await runHere(dump + dump, KEYS)).length, 6);
  const picked = await runHere(dump.split("\n").slice(1, 3).join("\n"), KEYS);
  assert.deepEqual([idsIn(picked), picked.damage], [["Q1", "Q2"], []]);
  assert.equal((await runHere(dump.replace(/\n]\n$/, ",\n") + dump, KEYS)).damage.length, 1);
});

Deno.test("an entity too large to outline is read all the same", async () => {
  const large = entity("Q1", { P1: Array(40_000).fill(string("a")), P2: [item(1)] });
  const result = await runHere(CONTAINERS.dump([large, THREE[1]]), { ...KEYS, claim: "P1:Q2|P2" });
  assert.deepEqual(idsIn(result), ["Q1", "Q2"]);
});

Deno.test("damage far into a large dump is skipped alone, and placed to the byte", async () => {
  const entities = Array.from({ length: 3000 }, (_, at) => entity(`Q${at + 1}`, { P1: [item(1)] }));
  const input = CONTAINERS.dump(entities).replace('"Q2500",', '"Q2500"');
  const result = await runHere(input, KEYS, { skips: true });
  assert.deepEqual(idsIn(result), entities.map(({ id }) => id).filter((id) => id !== "Q2500"));
  const offsets = result.damage.map(({ details }) => details.offset);
  assert.deepEqual(offsets, [input.indexOf('{"type":"item","id":"Q2500"')]);
});

Deno.test("EntityParseStream gives every entity before the damage, a byte at a time", async () => {
  const bytes = encode(CONTAINERS.dump(THREE).slice(0, -20));
  const read = [];
  await assert.rejects(async () => {
    for await (const it of streamOf(bytes, 1).pipeThrough(new EntityParseStream())) read.push(it);
  }, /truncated/);
  assert.deepEqual(read.map(({ json }) => json), THREE.slice(0, 2));
});

const MANY = Array.from({ length: 3000 }, (_, at) => entity(`Q${at + 1}`, { P1: [item(1)] }));
const IN_TAILS = { pieceSize: 200_000, skips: true };

Deno.test("a long array without lines is not cut within an entity that lists others", async () => {
  const nested = { references: MANY.map(({ id }) => ({ id })), related: MANY.slice(0, 100) };
  const entities = MANY.map((json, at) => at % 200 ? json : { ...json, ...nested });
  for (const name of ["oneLine", "pretty"]) {
    const result = await runHere(contain(entities, [name, 0]), KEYS, IN_TAILS);
    assert.deepEqual([idsIn(result), result.damage], [MANY.map(({ id }) => id), []]);
  }
});

Deno.test("an unclosed entity in a long array without lines ends it, wherever it is cut", async () => {
  const input = contain(MANY, ["oneLine", 0]).replace('"Q1500",', '"Q1500","a":{');
  const result = await runHere(input, KEYS, IN_TAILS);
  assert.equal(idsIn(result).length, 1499);
  assert.deepEqual(result.damage.map(({ details }) => details.extent), ["truncated"]);
});
