import { toEntity } from "../../lib/wikibase/entity.ts";
import { solrDate } from "../../lib/wikibase/commands/solr_date.ts";
import { plainValue, valueOf } from "../../lib/wikibase/value.ts";
import { assert } from "../_deps.ts";
import {
  entity,
  item,
  JULIAN,
  place,
  quantity,
  snak,
  string,
  text,
  time,
  uri,
} from "./_entities.ts";

const read = (datavalue) => valueOf(snak("P1", datavalue));

Deno.test("what is absent gives an empty list or undefined, at every level", () => {
  const claims = { P1: [{}], P2: {}, P3: [{ qualifiers: [], references: [{ snaks: [] }] }] };
  const found = toEntity({ id: "Q1", claims, labels: [], aliases: null });
  const [statement] = found.statements("P3");
  for (const values of [found, statement.qualifiers, statement.references[0]]) {
    for (const property of ["P2", "P9", "constructor"]) {
      assert.deepEqual([values.values(property), values.first(property)], [[], undefined]);
    }
  }
  assert.equal(found.first("P1").value, undefined);
  assert.deepEqual([found.type, found.aliases("en"), found.forms], ["item", [], []]);
  assert.ok(!(found.label("en") ?? found.description("en") ?? found.sitelink("enwiki")));
});

Deno.test("values are the preferred ones, else the normal ones, and never deprecated", () => {
  const ranked = (rank) => ({ main: string(rank), rank, reference: { P4: [item(4)] } });
  const [normal, preferred, deprecated] = ["normal", "preferred", "deprecated"].map(ranked);
  const found = toEntity(
    entity("Q1", { P1: [normal, preferred], P2: [deprecated, normal], P3: [deprecated] }),
  );
  const firsts = found.properties.map((property) => found.first(property)?.value);
  assert.deepEqual(firsts, ["preferred", "normal", undefined]);
  assert.equal(found.statements("P3")[0].references[0].first("P4").value, "Q4");
});

Deno.test("labels and aliases fall back to mul", () => {
  const aliases = { mul: [{ value: "A" }] };
  const found = toEntity(entity("Q1", {}, { mul: "Ada", fr: "Adèle" }, { aliases }));
  assert.deepEqual([found.label("en"), found.label("fr")], ["Ada", "Adèle"]);
  assert.deepEqual(found.aliases("en"), ["A"]);
});

Deno.test("values lose nothing", () => {
  const digits = "12345678901234567890.10";
  const gregorian = (time, precision) => ({ time, precision, calendar: "gregorian" });
  for (
    const [stored, expected] of [
      [item(5, true), "Q5"],
      [{ type: "wikibase-entityid", value: { id: "L1-F2" } }, "L1-F2"],
      [text("chat", "fr"), { text: "chat", language: "fr" }],
      [quantity(`+${digits}`), { amount: digits }],
      [
        quantity("-5", uri("Q3"), { lowerBound: "-6", upperBound: "+0" }),
        { amount: "-5", unit: "Q3", lowerBound: "-6", upperBound: "0" },
      ],
      [time("+00000001990-01-01", 9), gregorian("1990", 9)],
      [time("+1990-05-00", 10), gregorian("1990-05", 10)],
      [time("-13798000000-00-00", 3), gregorian("-13798000000", 3)],
      [time("-0044-03-15", 11, JULIAN), { time: "-0044-03-15", precision: 11, calendar: "julian" }],
      [place(1.5, -2, "Q405"), { latitude: 1.5, longitude: -2, globe: "Q405" }],
      ["somevalue", { snaktype: "somevalue" }],
      ["novalue", { snaktype: "novalue" }],
    ]
  ) assert.deepEqual(plainValue(read(stored)), expected);
});

Deno.test("unknown and malformed values pass through", () => {
  for (
    const stored of [{ type: "edtf", value: [1] }, { type: "time", value: null, error: "bad" }]
  ) {
    assert.deepEqual(plainValue(read(stored)), stored);
  }
});

Deno.test("Solr's dates are Gregorian, have a year 0, and exist", () => {
  for (
    const [stored, expected] of [
      [time("+1990-00-00", 9), "1990-01-01"],
      [time("-0044-00-00", 9, JULIAN), "-0043-01-01"],
      [time("-0001-12-31", 11), "0000-12-31"],
      [time("+0050-02-00", 10), "0050-02-01"],
      [time("+1582-10-05", 11, JULIAN), "1582-10-15"],
      [time("+1700-02-29", 11, JULIAN), "1700-03-11"],
      [time("+1917-12-25", 11, JULIAN), "1918-01-07"],
      [time("-0044-03-15", 11, JULIAN), "-0043-03-13"],
      [time("+10000-00-00", 9), "+10000-01-01"],
      [time("-66000000-00-00", 3), "-65999999-01-01"],
      [time("-13798000000-00-00", 3)],
      [time("+1700-02-29", 11)],
      [time("+1712-02-30", 11, JULIAN)],
      [time("+1990-00-00", 11)],
      [time("+0000-00-00", 9)],
      [time("+1400-01-01", 11, "Q28892")],
    ]
  ) assert.equal(solrDate(read(stored)), expected && `${expected}T00:00:00Z`);
});
