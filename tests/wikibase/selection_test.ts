import { toEntity } from "../../lib/wikibase/entity.ts";
import { parseExpression } from "../../lib/wikibase/select/expression.ts";
import { readList } from "../../lib/lists/read_list.ts";
import { ID_LIST } from "../../lib/wikibase/select/options.ts";
import { selectionOf } from "../../lib/wikibase/select/entity_filter.ts";
import { rejecter, selector } from "../../lib/wikibase/select/selection.ts";
import { assert, fc } from "../_deps.ts";
import { parseLines } from "../_helpers.ts";
import { anyContainer, anyEntities, contain, entity, item, runHere, string } from "./_entities.ts";

const SAMPLE = entity("Q1", {
  P1: [item(5, true), { main: item(6), rank: "deprecated" }],
  P2: [{ main: string("é, & |"), qualifiers: { P3: [item(7)] } }],
  P4: [],
  P5: ["novalue"],
});
const claimSpec = (source) => ({ claim: parseExpression(source, "claim") });

Deno.test("expressions match every rank, but no qualifier, and | binds tighter than &", () => {
  const matches = (source) => selector(claimSpec(source))(toEntity(SAMPLE));
  for (
    const source of ["P1:Q5", "p1 : q9, q6", "P5", "~P4", "~P1:Q7", 'P2:"é, & |"', "P1|(P9&P8)"]
  ) {
    assert.ok(matches(source), source);
  }
  for (const source of ["P3", "P4", "P2:Q7", "~P1:Q5,Q9", "P1|P9&P8", "~(P1|P9)", "P1:Q55"]) {
    assert.ok(!matches(source), source);
  }
});

Deno.test("a wrong expression says what was expected", () => {
  for (const source of ["", "P31:", "P31=Q5", "(P31", "Q5", "P1 P2", "P1:five", "(".repeat(1e5)]) {
    assert.throws(() => claimSpec(source), {
      name: "UsageError",
      message: /expected .* but found/,
    });
  }
});

Deno.test("the shortcut rejects lines without the property or without the value", () => {
  const rejects = (source) => rejecter(claimSpec(source))(JSON.stringify(SAMPLE));
  assert.deepEqual(["P9", "P1:Q9", "P1:Q5", "~P1"].map(rejects), [true, true, false, false]);
});

const anyExpression = (...tests) =>
  fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...tests),
      fc.constantFrom(...tests),
      tie("any").map((inner) => `~${inner}`),
      fc.tuple(tie("any"), fc.constantFrom("&", "|"), tie("any")).map((it) => `(${it.join("")})`),
    ),
  })).any;

const anyFilter = fc.oneof(
  fc.record({
    claim: anyExpression("P1", "P11", "P1:Q1", "P2:Q2,Q3", 'P1:"é","a/b"', 'P2:"1990"'),
  }),
  fc.record({ sitelink: anyExpression("enwiki", "frwiki") }),
  fc.record({ ids: fc.subarray(["Q1", "q2", "Q3"]) }),
);

Deno.test("the raw-line shortcut never changes a result", () =>
  fc.assert(
    fc.asyncProperty(anyEntities, anyContainer, anyFilter, async (entities, container, filter) => {
      const query = { command: "values", properties: ["P1"], ...filter };
      const selects = selector(selectionOf(query));
      const selected = entities.map(toEntity).filter((it) => selects(it));
      const idsOf = async (query) =>
        parseLines((await runHere(contain(entities, container), query)).jsonl).map(({ id }) => id);
      assert.deepEqual(await idsOf({ ...query, command: "keys" }), selected.map(({ id }) => id));
      assert.deepEqual(
        await idsOf(query),
        selected.flatMap((it) => it.statements("P1").map(() => it.id)),
      );
    }),
    { seed: 11, numRuns: 800 },
  ));

Deno.test("id lists are read as people save them", () => {
  for (
    const text of [
      "Q1\r\n\r\nQ2\r\n",
      "Q1, Q2",
      '["Q1","Q2"]',
      "# mine\nwd:Q1\nhttps://www.wikidata.org/wiki/Q2",
      'My list\n\nitem;label\n"http://www.wikidata.org/entity/Q1";a b\nQ2;c\n;\n',
      'item,label\nQ1,"of\nQ7 and Q8"\n" Q2 ",b',
      "item,label\nQ1,Q1\nQ2,b",
    ]
  ) assert.deepEqual([...new Set(readList(text, "ids", ID_LIST))], ["Q1", "Q2"], text);
});

Deno.test("an id list that is ambiguous, mistyped or empty is refused", () => {
  assert.throws(() => readList("item,class\nQ1,Q5", "ids", ID_LIST), /row 2: .* several ids/);
  assert.throws(() => readList("Q1\n42", "ids", ID_LIST), /row 2: "42" holds no id/);
  assert.throws(() => readList("\n", "ids", ID_LIST), /holds no id/);
});

Deno.test("the REST API's form and simplified ones are refused, also under a filter", async () => {
  const value = { type: "value", content: "Q5" };
  const statements = { P31: [{ id: "Q1$1", rank: "normal", property: { id: "P31" }, value }] };
  const sitelinks = { enwiki: "Lock" };
  for (
    const [members, filter, message] of [
      [{ labels: { en: "Lock" }, statements }, { claim: "P31:Q5" }, /form of the REST API/],
      [{ statements }, { claim: "P31:Q5" }, /form of the REST API/],
      [{ statements }, {}, /form of the REST API/],
      [{ claims: { P31: ["Q5"] } }, { claim: "P31:Q5" }, /simplified/],
      [{ claims: { P31: [{ value: "Q5", qualifiers: {} }] } }, { claim: "P31:Q5" }, /simplified/],
      [{ claims: { P569: [{ time: "1990" }] } }, { claim: 'P569:"1990"' }, /simplified/],
      [{ sitelinks }, { sitelink: "enwiki" }, /simplified/],
      [{ aliases: { en: ["sluice"] } }, {}, /simplified/],
    ]
  ) {
    const line = `${JSON.stringify({ type: "item", id: "Q1", ...members })}\n`;
    for (const input of [line, line + line]) {
      const { damage } = await runHere(input, { command: "filter", ...filter }, { skips: true });
      assert.equal(damage.length, input.length / line.length, input);
      assert.match(damage[0].message, message);
    }
  }
});

Deno.test("--languages keeps the wikis of a language, whatever their names", async () => {
  const wikis = {
    nb: ["nowiki", "nowikisource"],
    nn: ["nnwiki"],
    yue: ["zh_yuewiki", "yuewiktionary"],
    "be-tarask": ["be_x_oldwiki"],
    be: ["bewiki"],
    "nan-hani": ["zh_min_nanwiki"],
    "zh-classical": ["zh_classicalwiki"],
    "zh-hant": ["zhwiki"],
    gsw: ["alswiki"],
    "nds-nl": ["nds_nlwiki"],
    nds: ["ndswiki"],
  };
  const sitelinks = Object.fromEntries(
    Object.values(wikis).flat().map((site) => [site, { site, title: "A", badges: [] }]),
  );
  for (const container of [["dump", 0], ["pretty", 0]]) {
    const input = contain([entity("Q1", {}, {}, { sitelinks })], container);
    for (const [language, sites] of Object.entries(wikis)) {
      const { jsonl } = await runHere(input, { command: "filter", languages: [language] });
      assert.deepEqual(Object.keys(JSON.parse(jsonl).sitelinks), sites);
    }
  }
});
