// What the library's entry points and streams have in common.

import { Buffer } from "node:buffer";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import {
  DecompressStream,
  DmozParseStream,
  EntityParseStream,
  openDump,
  queryDump,
  readDmoz,
  RevisionParseStream,
  UsageError,
  WarcParseStream,
} from "../../mod.ts";
import { assert } from "../_deps.ts";
import {
  decode,
  encode,
  inTime,
  parseLines,
  ROOT,
  runTool,
  streamOf,
  tempFolder,
} from "../_helpers.ts";
import { page, rdf } from "../dmoz/_dumps.ts";
import { dumpOf, HEADER, pageOf, randomDump, revisionOf, SAMPLE } from "../mediawiki/_dumps.ts";
import { response } from "../warc/_warc.ts";
import { entity } from "../wikibase/_entities.ts";

Deno.test("a command gives the tool's rows in a loop, as a stream and as a file", async () => {
  using folder = tempFolder();
  const args = ["count", SAMPLE, "--pattern", "file:", "-i", "--namespace", "0"];
  const query = { command: "count", pattern: "file:", ignoreCase: true, namespaces: [0] };
  const expected = parseLines((await runTool("wikidump-map", args)).stdout);
  assert.ok(expected.length > 3);
  assert.deepEqual(await Array.fromAsync(queryDump(SAMPLE, query)), expected);
  assert.deepEqual(await Array.fromAsync(queryDump(SAMPLE, query).stream()), expected);
  const { rows, counts } = await queryDump(SAMPLE, query).writeTo(folder.path("a.csv"));
  const { stdout } = await runTool("wikidump-map", [...args, "--format", "csv"]);
  assert.deepEqual([Deno.readTextFileSync(folder.path("a.csv")), rows], [stdout, expected.length]);
  assert.ok(counts.pages > 0);
});

Deno.test("a stream goes on where next() left off, and fails only after the rows before the damage", async () => {
  using folder = tempFolder();
  const { xml } = randomDump({ pages: 200 }), query = { command: "pages", chunkSize: 20_000 };
  const expected = await Array.fromAsync(queryDump(folder.write("whole.xml", xml), query));
  const source = queryDump(folder.write("cut.xml", xml.replace("</mediawiki>", "<page>")), query);
  const rows = [(await source.next()).value];
  await assert.rejects(async () => {
    for await (const row of source.stream()) rows.push(row);
  }, /truncated/);
  assert.deepEqual(rows, expected);
});

Deno.test("ending the rows ends the job behind their stream", async () => {
  using folder = tempFolder();
  const dump = folder.write("a.xml", randomDump({ pages: 200 }).xml);
  const source = queryDump(dump, { command: "pages", chunkSize: 2000 }), stream = source.stream();
  let count = 0;
  for await (const _ of stream) if (++count === 1) await source.return();
  assert.ok(count < 100, `${count} rows`);
});

Deno.test("writeTo goes on where an interrupted run stopped", async () => {
  using folder = tempFolder();
  const dump = folder.write("a.xml", randomDump({ pages: 1500 }).xml);
  const write = (name, options) =>
    queryDump(dump, { command: "revisions", chunkSize: 20_000, checkpointSeconds: 0 }).writeTo(
      folder.path(name),
      options,
    );
  const stop = new AbortController(), warnings = [];
  const onProgress = ({ rows }) => rows > 500 && stop.abort();
  await assert.rejects(write("b.jsonl.gz", { signal: stop.signal, onProgress }));
  await write("b.jsonl.gz", { onWarning: (message) => warnings.push(message) });
  await write("c.jsonl.gz");
  assert.match(warnings[0], /resuming .* after [1-9]/);
  assert.deepEqual(
    Deno.readFileSync(folder.path("b.jsonl.gz")),
    Deno.readFileSync(folder.path("c.jsonl.gz")),
  );
});

Deno.test("a wrong command or option is refused by name", async () => {
  for (
    const [query, message] of [
      [{ command: "page" }, /must be one of .*pages/],
      [{ command: "count" }, /pattern must be text/],
      [
        { command: "count", pattern: "a", changes: "yes" },
        /changes must be true or false, not "yes"/,
      ],
      [{ command: "pages", workers: 0 }, /workers must be a whole number of 1 or more, not 0/],
    ]
  ) {
    await assert.rejects(
      Array.fromAsync(queryDump(SAMPLE, query)),
      (error) => error instanceof UsageError && message.test(error.message),
    );
  }
});

Deno.test("DecompressStream reads gzip of many members, and passes plain bytes through", async () => {
  for (const bytes of [Buffer.concat([gzipSync("one, "), gzipSync("two")]), encode("one, two")]) {
    assert.equal(
      await new Response(streamOf(bytes, 3).pipeThrough(new DecompressStream())).text(),
      "one, two",
    );
  }
});

const line = (id) => `${JSON.stringify(entity(id, {}))}\n`;

Deno.test(
  "each parse stream gives a record as soon as it has arrived",
  inTime(async () => {
    for (
      const [stream, start] of [
        [new RevisionParseStream(), HEADER + pageOf(1, revisionOf(1, "a"))],
        [new DmozParseStream(), `<RDF>${page("http://e.example/")}`],
        [new EntityParseStream(), line("Q1")],
        [new WarcParseStream(), decode(response("http://e.example/", "<p>a"))],
      ]
    ) {
      const open = new ReadableStream({ start: (controller) => controller.enqueue(encode(start)) });
      const reader = open.pipeThrough(stream).getReader();
      assert.equal((await reader.read()).done, false);
      await reader.cancel();
    }
  }),
);

Deno.test("each parse stream takes its tool's filters, and can skip damage", async () => {
  const pages = [1, 2, 3].map((id) => pageOf(id, revisionOf(id, "a"))).with(
    0,
    "<page><title>A</b></page>",
  );
  const listings = ["A", "B"].map((name) =>
    page(`http://${name}.example/`, { topic: `Top/${name}` })
  );
  for (
    const [Stream, text, filter, read, expected] of [
      [RevisionParseStream, dumpOf(...pages), { pageIds: { from: 3 } }, (it) => it.id, [3]],
      [
        DmozParseStream,
        rdf(page("x", { title: "<i>" }), ...listings),
        { topics: ["B"], strict: true },
        (it) => it.topic,
        ["Top/B"],
      ],
      [
        EntityParseStream,
        `${line("Q1")}{"id":"Q3","type":"item",,}\n${line("Q2")}`,
        {
          ids: ["Q2", "Q3"],
        },
        (it) => it.id,
        ["Q2"],
      ],
    ]
  ) {
    const skipped = [], options = { ...filter, onError: "skip", onSkip: (it) => skipped.push(it) };
    const records = await Array.fromAsync(streamOf(encode(text)).pipeThrough(new Stream(options)));
    assert.deepEqual([records.map(read), skipped.length], [expected, 1]);
  }
});

Deno.test("pipes type-check, into CompressionStream and into a stream of plain records", async () => {
  using folder = tempFolder();
  const program = folder.write(
    "pipes.ts",
    `import * as sluice from "${pathToFileURL(join(ROOT, "mod.ts"))}";
    const bytes = () => new Blob([]).stream().pipeThrough(new sluice.DecompressStream());
    const sink = () => new WritableStream<Record<string, unknown>>();
    bytes().pipeThrough(new sluice.Bzip2DecompressionStream()).pipeThrough(new CompressionStream("gzip"));
    bytes().pipeThrough(new CompressionStream("gzip"));
    bytes().pipeThrough(new sluice.RevisionParseStream()).pipeTo(sink());
    bytes().pipeThrough(new sluice.DmozParseStream()).pipeTo(sink());
    bytes().pipeThrough(new sluice.EntityParseStream()).pipeTo(sink());
    bytes().pipeThrough(new sluice.WarcParseStream()).pipeTo(sink());
    sluice.readDmoz("a").stream().pipeTo(sink());
    sluice.processCorpus("extract_arts", "a").stream().pipeTo(sink());
    sluice.queryDump("a", { command: "count", pattern: "a" }).stream().pipeTo(sink());
    // @ts-expect-error The command needs a pattern.
    sluice.queryDump("a", { command: "count" });
    // @ts-expect-error There is no such command.
    sluice.queryEntities("a", { command: "count" });`,
  );
  const { success, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["check", program],
    cwd: ROOT,
  }).output();
  assert.ok(success, decode(stderr));
});

Deno.test("an option that is named after its flag is refused, and never ignored", async () => {
  const pages = (options) => queryDump(SAMPLE, { command: "pages", ...options });
  for (
    const [rows, message] of [
      [pages({ namespace: [0] }), /no option namespace; in code, --namespace <list> is namespaces/],
      [pages({ noRedirects: true }), /no option noRedirects/],
      [readDmoz(SAMPLE, { topic: "Top/Arts" }), /--topic <prefix> is topics/],
    ]
  ) await assert.rejects(Array.fromAsync(rows), { name: "UsageError", message });
  assert.throws(() => new RevisionParseStream({ namespace: [0] }), /no option namespace/);
  assert.throws(() => new DmozParseStream({ topic: "Top/Arts" }), /no option topic/);
  assert.throws(() => new EntityParseStream({ type: "item" }), /no option type/);
  await assert.rejects(openDump(SAMPLE, { namespace: [0] }), /no option namespace/);
});
