// The same jobs through the command line, an offline executable and the library, on a small and a
// large input. SLUICE_BENCH_ONLY keeps the jobs whose titles match it.

import { basename, dirname, join } from "node:path";
import { assert } from "../_deps.ts";
import { DATA, encode, ROOT, tempFolder } from "../_helpers.ts";
import { task } from "../shipping/_outside.ts";
import { rdfDump } from "./_directories.ts";
import { packed, plainDump } from "./_dumps.ts";
import { wikibaseExport } from "./_exports.ts";
import { benchInput, compare, isChosen, quote, RUNS, script, shell, tool } from "./_measure.ts";
import { realPages, textsOf, warcOf } from "./_pages.ts";
import { newsPage, serve, times } from "./_sites.ts";

using folder = tempFolder();
const built = await task(["compile", "--offline", "-o", folder.root]);
assert.equal(built.code, 0, built.stderr);

const example = (name) => join(ROOT, "examples", name);
const sitemapSite = (count) => {
  const sitemap = times(count, (n) => `<url><loc>/news/story-${n + 1}</loc></url>`).join("");
  return serve((id) => id ? newsPage(id, count) : encode(`<urlset>${sitemap}</urlset>`));
};
await using smallSite = sitemapSite(10);
await using largeSite = sitemapSite(1000);

const archived = (extension, pack) => (path) =>
  benchInput(
    `${basename(path)}.${extension}`,
    (to) => shell(`cd ${quote(dirname(path))} && ${pack} ${quote(to)} ${quote(basename(path))}`),
  );
const converted = (inputs, convert) => async () => Promise.all((await inputs()).map(convert));

// Each gives the small input and the large.
const articles = async () => [example("sample-articles.xml"), await plainDump("articles", 40)];
const history = async () => [example("sample-history.xml"), await plainDump("history", 40)];
const entities = async () => [example("sample-cities.json"), await wikibaseExport("wikidata")];
const rdf =
  async () => [join(DATA, "dmoz", "content-2013-sample.rdf.u8"), await rdfDump("english")];
const texts = async () => [example("sample-texts.jsonl"), await textsOf("en", 20)];
const pages = async () => [
  await warcOf("pages-10", realPages().take(10)),
  await warcOf("pages-300", realPages().take(300)),
];
const sites = () => [smallSite.url, largeSite.url];
const inParquet = (path) =>
  benchInput(
    `${basename(path)}.parquet`,
    (to) =>
      shell(`${tool("process")} extract_arts ${quote(path)} --format parquet -q -o ${quote(to)}`),
  );

/** Each job's inputs and options. `to` is its output, and `also` another way to the same result. */
const JOBS = {
  "wikidump-map": [
    [articles, { command: "text" }, { also: "parseWikitext" }],
    ...["links", "categories", "images", "external-links", "templates"]
      .map((command) => [articles, { command }]),
    [history, { command: "edits" }],
    [history, { command: "diffs" }, { also: "diffWords" }],
    [history, { command: "grep", pattern: "==.*", changes: true }],
    [history, { command: "revisions", sample: 0.1 }],
    [articles, { command: "pages" }, { to: "rows.parquet" }],
    [articles, { command: "pages" }, { to: "rows.jsonl.zst" }],
    [articles, { command: "pages", card: true }, { to: "{split}/{shard}.parquet" }],
    ...["zst", "xz"].map((extension) => [
      converted(history, (path) => packed(path, extension)),
      { command: "pages" },
      { from: extension, also: "DecompressStream" },
    ]),
    ...Object.entries({ tar: "tar -cf", zip: "zip -q1" }).map(([extension, pack]) => [
      converted(history, archived(extension, pack)),
      { command: "pages" },
      { from: extension },
    ]),
  ],
  "dmoz2json": [[rdf, { select: "url,topic", sample: 0.1 }], [rdf, {}, { to: "rows.parquet" }]],
  "wikibase-claims": [
    [entities, { command: "table", columns: ["id", "label.en", "P17.label.en"] }],
    [entities, { command: "keys", claim: "P31/P279*:Q515" }],
    [entities, { command: "filter", truthy: true, claim: "P31:Q5" }],
    [entities, { command: "index" }, { to: "labels.index" }],
  ],
  "process": [
    [texts, { command: "extract_arts" }, { also: "identifyLanguage" }],
    [converted(texts, inParquet), { command: "extract_sents" }, { from: "parquet" }],
    [texts, { command: "extract_arts", quality: true, redact: true }],
    [texts, { command: "extract_arts", step: example("no-adverts.ts") }],
    [texts, { command: "extract_arts", dedupeIndex: folder.path("out", "seen") }, {
      to: "a.jsonl",
    }],
    [pages, {
      command: "extract_arts",
      markdown: true,
      respectOptOuts: true,
      blockUrls: folder.write("blocked.txt", "blocked.example\n"),
    }],
  ],
  "crawl": [
    [sites, {
      sitemapOnly: true,
      since: "2020-01-01",
      delay: 0,
      hostConcurrency: 16,
      allowPrivate: true,
    }, {
      to: "site",
    }],
  ],
};

const wordsOf = ({ command = [], ...options }) =>
  Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`;
    return value === true ? flag : [flag, `${value}`];
  }).toSpliced(0, 0, command).flat();

const out = quote(folder.path("out")), gaps = [];

/** The shell command of each way to run a job. */
function waysOf(name, input, options, { to, also }) {
  const output = folder.path("out", to ?? "rows.jsonl");
  const words = [...wordsOf(options), input, "-q", "-o", output].map(quote).join(" ");
  const job = quote(JSON.stringify({ tool: name, input, output, options }));
  const ways = name === "crawl" ? ["crawl()"] : ["writeTo()", ...to ? [] : ["a loop", "stream()"]];
  return Object.fromEntries(
    [
      ["command line", `${tool(name)} ${words}`],
      ["executable", `${quote(folder.path(name))} ${words}`],
      ...ways.concat(also ?? []).map((way) => [way, `${script("_run_job.ts")} '${way}' ${job}`]),
    ].map(([way, command]) => [way, `rm -rf ${out}; mkdir ${out}; ${command}`]),
  );
}

/** Checks that the ways which write give one result. That also unpacks and compiles them. */
async function assertAlike(name, ways) {
  const result = name === "crawl"
    ? `gzip -dc ${out}/*/*/*.warc.gz | grep -a ^WARC-Target-URI | sort`
    : `find ${out} -type f ! -name README.md ! -path '*/seen/*' | sort | xargs -d '\\n' cat`;
  const [first, ...others] = await Array.fromAsync(
    Object.values(ways).slice(0, 3),
    (command) => shell(`${command} && ${result} | cksum`),
  );
  assert.deepEqual(others, [first, first]);
}

for (const [name, jobs] of Object.entries(JOBS)) {
  for (const [inputs, options, { from, to, also } = {}] of jobs) {
    const words = wordsOf(options).filter((word) => !word.startsWith("/"));
    const title = [name, ...words, from && `from .${from}`, to && `to ${to}`].filter(Boolean);
    if (!isChosen(title.join(" "))) continue;
    for (const [at, input] of (await inputs()).entries()) {
      const sized = `${title.join(" ")}, ${at ? "large" : "small"}`;
      const ways = waysOf(name, input, options, { to, also });
      if (at === 0) await assertAlike(name, ways);
      const [first, ...others] = await compare(sized, ways, { runs: Math.min(RUNS, 3) });
      gaps.push(...others.map(({ name, cpu }) => [cpu / first.cpu, `${name}: ${sized}`]));
    }
  }
}

console.log("\nThe widest gaps, in CPU time as a multiple of the command line's");
for (const [ratio, name] of gaps.sort(([a], [b]) => b - a).slice(0, 15)) {
  console.log(`  ${ratio.toFixed(2)}x  ${name}`);
}
