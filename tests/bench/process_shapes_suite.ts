// Inputs that process was not tuned to. Each huge record comes in two sizes, ten times apart, so that
// time or memory that grows faster than the input shows.

import { Buffer } from "node:buffer";
import { readDocuments } from "../../scripts/train/data.ts";
import { benchInput, compare, quote, scratch, script } from "./_measure.ts";
import { run, tamilPages, warcOf } from "./_pages.ts";

const [ENGLISH, HINDI] = ["en", "hi"].map((code) =>
  readDocuments(`ntrex/${code}`).flat().join(" ")
);
const PROSE = `<p>${ENGLISH.slice(0, 700)}`;

/** The start of each page, and its part that repeats. */
const PAGES = {
  "one paragraph": ["<p>", () => ENGLISH],
  "one paragraph of wrapped lines": ["<p>", () => "word\n  and\t"],
  "one paragraph of entities": ["<p>", () => "&#2325;&amp;&nbsp;ab "],
  "one paragraph of stray brackets": ["<p>", () => "word < "],
  "a table": ["<table>", (n) => `${n % 4 ? "" : "<tr>"}<td>${n} ${ENGLISH.slice(0, 700)}`],
  "a list in Hindi": ["<ul>", (n) => `<li>${n} ${HINDI.slice(0, 300)}`],
  "deep nesting": [PROSE, (n) => `<div class="${"ab ".repeat(22)}">${n % 10 ? "" : n}`],
  "stray end tags": [PROSE, (n) => `</x${n}>`],
  "one attribute": [`${PROSE}<div class="`, () => "ab cd "],
  "one script": [`${PROSE}<script type="application/ld+json">`, () => '{"a":"<b>"},'],
};
const BODIES = {
  "Hindi prose": HINDI,
  "no sentence end": HINDI.replace(/[.।?!|]/g, ""),
  "short lines": "यह एक छोटा वाक्य है।\n",
  "initials alone": "ए. ",
};

function repeat(part, megabytes) {
  const parts = [];
  for (let bytes = 0; bytes < megabytes * 1e6; bytes += Buffer.byteLength(parts.at(-1))) {
    parts.push(part(parts.length));
  }
  return parts.join("");
}

const input = (name, text) =>
  benchInput(name.replaceAll(" ", "-"), (path) => Deno.writeTextFileSync(path, text()));

const pages = {}, articles = {};
for (const [shape, [start, part]] of Object.entries(PAGES)) {
  for (const size of [3, 30]) {
    const path = await input(`${shape} ${size}.html`, () => start + repeat(part, size));
    pages[`${shape}, ${size} MB`] = run("extract_arts", path, "--dedupe near");
  }
}
for (const [shape, text] of Object.entries(BODIES)) {
  for (const size of [3, 30]) {
    const json = () => JSON.stringify({ body: repeat(() => text, size) });
    const path = await input(`${shape} ${size}.jsonl`, json);
    articles[`${shape}, ${size} MB`] = run("extract_sents", path, "--lang hi --unique");
  }
}
await compare("extract_arts --dedupe near, on one huge page", pages, { runs: 1 });
await compare("extract_sents --unique, on one huge article", articles, { runs: 1 });

const warc = await warcOf("tamil-20000", tamilPages(20_000));
const formats = (operation, names) =>
  names.map((format) => [`${operation}, ${format}`, run(operation, warc, `--format ${format}`)]);
const library = (name) => `${script("_read_pages.ts")} ${name} ${quote(warc)}`;
await compare(
  "Each format and library function, on 20,000 small Tamil pages",
  Object.fromEntries([
    ...formats("extract_arts", ["jsonl", "json", "csv", "tsv"]),
    [
      "extract_arts, .gz",
      run("extract_arts", warc, `--force -o ${quote(scratch("arts.jsonl.gz"))}`),
    ],
    ...formats("extract_sents", ["jsonl", "csv"]),
    ...["extract_sents", "extract_paragraphs", "extract_genres"]
      .map((operation) => [operation, run(operation, warc)]),
    ...["processCorpus", "WarcParseStream", "extractArticle", "splitSentences", "detectLanguage"]
      .map((name) => [name, library(name)]),
    [
      "extract_arts, on one page alone",
      run("extract_arts", await warcOf("tamil-1", tamilPages(1))),
    ],
  ]),
  { runs: 1 },
);
