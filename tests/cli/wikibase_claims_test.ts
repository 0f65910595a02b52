import { join } from "node:path";
import { assert } from "../_deps.ts";
import { parseLines, ROOT, runTool, spawnTool, tempFolder } from "../_helpers.ts";
import { CONTAINERS, entity, item, string } from "../wikibase/_entities.ts";
import { assertSameTree, checkpointOf, savedRows, startTool, succeed } from "./_long_jobs.ts";

const SAMPLE = join(ROOT, "examples", "sample-export.json");
const run = (args, options) => runTool("wikibase-claims", args, options);

Deno.test("keys is the default, and gives a line for each entity", async () => {
  const { code, stdout } = await run([SAMPLE, "--limit", "2"]);
  assert.deepEqual([code, stdout], [0, 'Q1 []\nQ2 ["P31", "P50", "P571", "P2048", "P1476"]\n']);
});

Deno.test("filters come from flags and files, and must all hold", async () => {
  using folder = tempFolder();
  const ids = folder.write("ids.txt", "\ufeffq3\r\nQ2\r\nQ4\r\n");
  const claim = folder.write("claim.txt", "P31:Q9,\r\nQ1\r\n");
  const filters = ["--ids", ids, "--claim", claim, "--claim", "P50", "--sitelink", "~enwiki"];
  const { stdout } = await run([SAMPLE, ...filters, "--type", "Item", "--format", "jsonl"]);
  assert.deepEqual(parseLines(stdout), [{ id: "Q3", properties: ["P31", "P50", "P571"] }]);
  const empty = await run([SAMPLE, "--claim", folder.write("empty.txt", "\n")]);
  assert.match(empty.stderr, /empty\.txt is empty/);
});

Deno.test("values in CSV are scalars beside their details, and deprecated rows are counted", async () => {
  const { stdout, stderr } = await run(["values", "P571,P2048", SAMPLE, "--format", "csv"]);
  assert.deepEqual(stdout.split("\n").slice(0, 3), [
    "id,property,rank,value,precision,calendar,unit,language,qualifiers,type,lowerBound,upperBound,globe",
    "Q2,P571,normal,1471,9,julian,,,{},time,,,",
    "Q2,P2048,normal,21.50,,,Q7,,{},quantity,,,",
  ]);
  assert.match(stderr, /4 rows, 8 entities, 1 deprecated/);
  const raw = parseLines((await run(["values", "P571", SAMPLE, "--truthy", "--raw"])).stdout);
  assert.deepEqual(raw.map(({ statement }) => statement.rank), ["normal", "preferred"]);
});

Deno.test("labels are found in stdin, those that it lacks are counted, and no file is left", async () => {
  using folder = tempFolder();
  const input = CONTAINERS.dump([
    entity("Q1", { P1: [item(2), item(3)] }, { en: "one" }),
    entity("Q2", {}, { mul: "two" }),
  ]);
  const env = { TMPDIR: folder.root };
  const { stdout, stderr } = await run(["values", "P1", "-", "--labels", "en"], { input, env });
  const labels = parseLines(stdout).map(({ label, valueLabel }) => [label, valueLabel]);
  assert.deepEqual(labels, [["one", "two"], ["one", null]]);
  assert.match(stderr, /1 value whose en label the input lacks/);
  assert.deepEqual(folder.list(), []);
});

Deno.test("filter keeps, narrows and simplifies", async () => {
  const flags = ["--keep", "id,labels,claims,sitelinks", "--languages", "fr", "--simplify"];
  const { stdout } = await run(["filter", SAMPLE, "--claim", "P569|P50:Q4", ...flags]);
  const [book, author] = parseLines(stdout);
  assert.deepEqual([book.labels, book.sitelinks, book.claims.P50], [{}, {}, ["Q4", "Q5"]]);
  assert.deepEqual(author, {
    id: "Q4",
    labels: { mul: "Aleid van Sluys" },
    claims: { P569: [{ time: "1430-05-12", precision: 11, calendar: "julian" }] },
  });
});

Deno.test("solr writes a JSON array, and the example mapper looks authors up", async () => {
  assert.equal(JSON.parse((await run(["solr", SAMPLE])).stdout).length, 8);
  const { stdout } = await run([
    "map",
    join(ROOT, "examples/authors.ts"),
    SAMPLE,
    "--format",
    "tsv",
  ]);
  assert.equal(stdout.split("\n")[1], "The Book of Waters\tAleid van Sluys\t1430-05-12");
});

Deno.test("--sources lists each web address once, and none that is deprecated or that a crawl refuses", async () => {
  const [a, b] = ["https://www.a.example/", "http://b.example/x"].map(string);
  const input = CONTAINERS.dump([
    entity("Q1", {
      P856: [a, "novalue", string("ftp://c.example"), { main: b, rank: "deprecated" }],
    }),
    entity("Q2", {
      P856: ["https://WWW.a.example#top", "http://me:pw@d.example/", "Ada.jpg"].map(string),
    }),
  ]);
  assert.equal(
    (await run(["values", "P856", "-", "--sources"], { input })).stdout,
    "name,home_url,sitemap_url,use_sitemap,active\na.example,https://www.a.example/,,False,True\n",
  );
});

Deno.test("bad input exits with 1, wrong usage with 2 and skipped damage with 3", async () => {
  const dump = Deno.readTextFileSync(SAMPLE);
  for (
    const [args, input, code, message] of [
      [[], '{"error":{"code":"no-such-entity"}}', 1, /stdin: this is an API error/],
      [[], dump.slice(0, -3), 1, /stdin, byte \d+: the input is truncated/],
      [[], '[{"name":"x"}]', 1, /not Wikibase JSON/],
      [["--claim", "P31=Q5"], dump, 2, /expected & or \|, but found '='/],
      [["--type", "itme"], dump, 2, /"itme" is not a type/],
      [["--on-error", "skip"], dump.replace('"scribe"', "scribe"), 3, /7 rows.*1 skipped/],
    ]
  ) {
    const result = await run(["-", ...args], { input });
    assert.equal(result.code, code);
    assert.match(result.stderr, message);
  }
});

Deno.test("a killed job resumes byte for byte with the index that it had, and tidies up", async () => {
  using folder = tempFolder();
  const count = 300;
  const entities = Array.from(
    { length: count },
    (_, index) => entity(`Q${index + 1}`, { P1: [item(count - index)] }, { en: `n${index}` }),
  );
  const index = folder.path(".out.jsonl.state", "entities.1.index");
  const gate = folder.write("gate", "");
  const mapper = folder.write(
    "mapper.js",
    `import { existsSync } from "node:fs";
    export async function* entity(entity, { lookup }) {
      if (entity.id === "Q200" && existsSync(${JSON.stringify(gate)})) await new Promise(() => {});
      yield [entity.id, lookup(entity.first("P1")).label("en")];
      if (entity.id === "Q300") console.log("index", +Deno.statSync(${
      JSON.stringify(index)
    }).mtime);
    }`,
  );
  const input = folder.write("in.json", CONTAINERS.dump(entities));
  const args = ["map", mapper, input, "-o", folder.path("out.jsonl"), "--chunk-size", "2000"];
  const child = spawnTool("wikibase-claims", [...args, "--checkpoint-seconds", "0"]);
  while (savedRows(folder.path("out.jsonl")) === 0) {
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
  child.kill("SIGKILL");
  await child.output();
  Deno.removeSync(gate);
  const built = Deno.statSync(index).mtime.getTime();

  const { stderr } = await run(args);
  assert.match(stderr, new RegExp(`resuming[^]*index ${built}`));
  const rows = entities.map(({ id }, index) => `["${id}","n${count - 1 - index}"]\n`);
  assert.equal(Deno.readTextFileSync(folder.path("out.jsonl")), rows.join(""));
  assert.deepEqual(folder.list(), ["in.json", "mapper.js", "out.jsonl"]);
});

Deno.test("filter's table has a column for each part, whichever the first entity has", async () => {
  const flags = ["--keep", "id,sitelinks", "--simplify", "--format", "tsv", "--limit", "2"];
  const { stdout } = await run(["filter", SAMPLE, ...flags]);
  assert.match(stdout, /^id\tsitelinks\nQ1\t\nQ2\t\{"enwiki"/);
});

Deno.test("a mapper that touches process before it logs keeps its worker", async () => {
  using folder = tempFolder();
  const mapper = folder.write(
    "mapper.js",
    `export function* entity({ id }) { console.log(typeof process.pid, id); yield id; }`,
  );
  const { code, stdout, stderr } = await run(["map", mapper, SAMPLE]);
  assert.deepEqual([code, parseLines(stdout).length], [0, 8]);
  assert.match(stderr, /^number Q1$/m);
});

const CHAIN = Array.from({ length: 8000 }, (_, at) => {
  return entity(`Q${at + 1}`, { P279: [item(at + 2)] }, { en: `n${at}` });
});

const passOf = (output) => Object.values(checkpointOf(output)?.passes ?? {})[0];

for (
  const [args, name, progressOf] of [
    [["index"], "out.index", checkpointOf],
    [["table", "--columns", "id,P279.label.en", "--claim", "P279*:Q7000"], "out.csv", passOf],
    [["map", "mapper.js"], "out.jsonl", passOf],
  ]
) {
  Deno.test(`${args[0]} goes on building its index after a kill, and reads nothing twice`, async () => {
    using folder = tempFolder();
    const lookUp = 'yield lookup(it.first("P279"))?.label("en") ?? "";';
    folder.write("mapper.js", `export function* entity(it, { lookup }) { ${lookUp} }`);
    const write = (dump) => Deno.utimeSync(folder.write("in.json", dump), 0, 0);
    const dump = CONTAINERS.dump(CHAIN), output = folder.path(name), options = { cwd: folder.root };
    const job = [...args, "in.json", "-j1"];
    write(dump);
    await succeed("wikibase-claims", [...job, "-o", `whole-${name}`], options);

    const killed = [...job, "-o", name, "--chunk-size", "2000", "--checkpoint-seconds", "0"];
    await using run = startTool("wikibase-claims", killed, options);
    await run.reach(() => progressOf(output)?.position.within?.offset > 1000);
    await run.stop();
    // A run that read the second entity again would give this label.
    write(dump.replace('"n1"', '"XX"'));
    const { stderr } = await succeed("wikibase-claims", [...job, "-o", name], options);
    assert.match(stderr, /resuming/);
    assertSameTree(output, folder.path(`whole-${name}`));
    assert.deepEqual(folder.list(), ["in.json", "mapper.js", name, `whole-${name}`]);
  });
}
