// Each command, output format and library interface of wikidump-map, on each shape of dump.

import { join } from "node:path";
import { assert } from "../_deps.ts";
import { fileServer } from "../input/_file_server.ts";
import { packed, plainDump, SAMPLES } from "./_dumps.ts";
import { benchInput, compare, quote, scratch, script, shell, tool } from "./_measure.ts";

const library = (way, dump) => `${script("_read_dump.ts")} ${way} ${quote(dump)}`;
const commands = (dump, list) =>
  Object.fromEntries(
    list.map((words) => [words, `${tool("wikidump-map")} ${words} ${quote(dump)} -q`]),
  );

const MAIN = ["revisions", "revisions --fields id,timestamp"];
const OTHERS = [
  "revisions --format json",
  "revisions --format csv",
  "revisions --fields id,text --format tsv",
  "pages",
  "reverts",
  "count --pattern '\\[\\['",
  "verify",
  "info",
];

for (const kind of ["articles", "history", "small-pages", "stubs", "wikidata"]) {
  const dump = await plainDump(kind);
  assert.equal(await shell(library("openDump", dump)), await shell(library("map", dump)));
  await compare(`Commands: ${kind}, 200 MB`, {
    xmlwf: `xmlwf ${quote(dump)}`,
    ...commands(dump, kind === "history" ? [...MAIN, ...OTHERS] : MAIN),
    "map()": library("map", dump),
    "openDump(), one thread": library("openDump", dump),
    "RevisionParseStream, one thread": library("stream", dump),
  });
}

for (const kind of ["articles", "history"]) {
  const dump = await plainDump(kind, 1000);
  await compare(`Commands: ${kind}, 1 GB`, {
    xmlwf: `xmlwf ${quote(dump)}`,
    ...commands(dump, MAIN),
  });
}

const bzip2 = await packed(await plainDump("history"), "bz2");
await compare("Library: history, 200 MB, .bz2, one thread", {
  "lbzip2 -dc -n1": `lbzip2 -dc -n1 ${quote(bzip2)}`,
  "openDump()": library("openDump", bzip2),
  "Bzip2DecompressionStream, RevisionParseStream": library("stream", bzip2),
}, { runs: 1 });

const logs = await plainDump("logs");
await compare("Commands: log items, 200 MB", {
  xmlwf: `xmlwf ${quote(logs)}`,
  ...commands(logs, ["logs", "logs --format csv"]),
});

const articles = await plainDump("articles");
const pages = `${tool("wikidump-map")} pages -q`;
await using server = await fileServer({ bytes: Deno.readFileSync(articles) });
await compare("Ways in and out: pages of articles, 200 MB", {
  "a file, to stdout": `${pages} ${quote(articles)}`,
  "from stdin": `cat ${quote(articles)} | ${pages} -`,
  "from a URL on loopback": `${pages} ${server.url()}`,
  ...Object.fromEntries(["jsonl", "jsonl.gz"].map((extension) => [
    `to a .${extension} file`,
    `${pages} ${quote(articles)} -o ${quote(scratch(`pages.${extension}`))} --force`,
  ])),
  "to stdout, through gzip": `${pages} ${quote(articles)} | gzip`,
}, { runs: 1 });

const multistream = join(SAMPLES, "multistream/elwikivoyage-multistream");
const lines = await shell(`lbzip2 -dc ${quote(`${multistream}-index.txt.bz2`)}`);
const [, offset, title] = /(\d+):\d+:(.*)\n$/.exec(lines);
const index = await packed(
  await benchInput("index.txt", (path) => {
    const first = lines.slice(0, lines.indexOf("\n") + 1);
    const filler = Array.from({ length: 5e6 }, (_, i) => `${offset}:${1e6 + i}:Lock ${i ** 2}\n`);
    Deno.writeTextFileSync(path, first + filler.join("") + lines);
  }),
  "bz2",
);
await compare("get: the last of five million titles", {
  "lbzip2 -dc": `lbzip2 -dc ${quote(index)}`,
  get: `${tool("wikidump-map")} get ${quote(title)} ${quote(`${multistream}.xml.bz2`)} -q --index ${
    quote(index)
  }`,
}, { runs: 1 });
