// wikibase-claims beside wikibase-dump-filter, jq and lbzip2, on real Wikidata entities, and
// then on exports of other shapes.
// SLUICE_BENCH_ONLY keeps the comparisons whose titles match it.

import { join } from "node:path";
import { ROOT } from "../_helpers.ts";
import { packed, repeatedFile } from "./_dumps.ts";
import { wikibaseExport } from "./_exports.ts";
import { benchInput, compare, isChosen, quote, scratch, shell, tool } from "./_measure.ts";
import { libraryJobs, toolJobs } from "./_record_jobs.ts";

const ours = tool("wikibase-claims");
const wikidata = await wikibaseExport("wikidata");
const dump = quote(wikidata);
const bzip2 = quote(await packed(wikidata, "bz2"));
const oneLine = quote(await wikibaseExport("one-line"));

const peerFolder = await benchInput(
  "wikibase-dump-filter",
  (path) => shell(`npm install --silent --prefix ${quote(path)} wikibase-dump-filter@6.1.1`),
);
const peer = `node ${quote(join(peerFolder, "node_modules/.bin/wikibase-dump-filter"))} -q`;

const longList = scratch("25000-values.txt");
const others = Array.from({ length: 24_999 }, (_, index) => `Q${900_000_000 + index}`);
Deno.writeTextFileSync(longList, `P31:Q5,${others}`);

const beside = (options) => ({
  "wikibase-dump-filter": `${peer} ${options} < ${dump}`,
  "wikibase-claims": `${ours} filter ${options} ${dump}`,
});

const LABELS = "values P31 --labels en";
const jobs = (input, commands) => toolJobs("wikibase-claims", input, commands);
const lookup = (input) => ({
  "map, with lookup": `${ours} map ${quote(join(ROOT, "examples/authors.ts"))} ${input}`,
});

const index = await benchInput(
  "wikidata.index",
  (path) => shell(`${ours} index ${dump} --languages en,ta -o ${quote(path)}`),
);
const table = `${ours} table ${dump} --index ${quote(index)} ` +
  "--columns id,label.ta,P17.label.en,P1082.first,sitelink.tawiki";

const COMPARISONS = {
  "a table of cities": {
    "filter --claim P31:Q515": `${ours} filter --claim P31:Q515 ${dump}`,
    "table --claim P31:Q515": `${table} --claim P31:Q515`,
    "table --claim P31/P279*:Q515": `${table} --claim 'P31/P279*:Q515'`,
  },
  "a table of all": { "filter --simplify": `${ours} filter --simplify ${dump}`, table },
  "filter --claim P31:Q5": {
    ...beside("--claim P31:Q5"),
    "wikibase-claims, 25,000 values": `${ours} filter --claim ${quote(longList)} ${dump}`,
    "wikibase-claims, on one line": `${ours} filter --claim P31:Q5 ${oneLine}`,
  },
  "filter --simplify": beside("--simplify"),
  "keys": {
    "jq, a line at a time": `sed '1d;$d;s/,$//' ${dump} | jq -c '[.id, (.claims | keys_unsorted)]'`,
    "wikibase-claims": `${ours} ${dump}`,
  },
  "bzip2": {
    "lbzip2 -dc": `lbzip2 -dc ${bzip2}`,
    "wikibase-claims filter --claim P31:Q5": `${ours} filter --claim P31:Q5 ${bzip2}`,
    "wikibase-claims keys": `${ours} ${bzip2}`,
  },
  "other commands": {
    ...jobs(dump, ["values P31", "values P31,P569 --format csv", LABELS, "stats", "solr"]),
    ...jobs(dump, ["filter", "filter --format csv", "filter --languages en,fr --simplify"]),
    ...lookup(dump),
    index: `${ours} index ${dump} --languages en,ta --force -o ${quote(scratch("new.index"))}`,
    ...libraryJobs(wikidata, ["queryEntities", "EntityParseStream"]),
  },
};

/** Each of these runs once. */
const SHAPES = {
  "2 GB": jobs(quote(await repeatedFile(wikidata, 10)), ["keys", "filter --simplify", LABELS]),
  "a small export": jobs(quote(join(ROOT, "examples/sample-export.json")), ["keys", "solr"]),
  "five million tiny entities": jobs(quote(await wikibaseExport("tiny")), ["keys", LABELS]),
};
for (const shape of ["recent", "sorted-keys", "indented", "worldwide", "escaped", "files"]) {
  const input = quote(await wikibaseExport(shape));
  SHAPES[shape] = jobs(input, ["keys", "filter --simplify", "stats", "solr"]);
  if (shape === "worldwide") {
    Object.assign(SHAPES[shape], jobs(input, ["values P856 --sources"]), lookup(input));
  }
}
for (const shape of ["giant-claims", "giant-string"]) {
  for (const megabytes of [50, 100]) {
    const path = await wikibaseExport(shape, megabytes);
    SHAPES[`${shape}, ${megabytes} MB`] = {
      ...jobs(quote(path), ["keys", "filter", "solr"]),
      ...libraryJobs(path, ["EntityParseStream"]),
    };
  }
}

for (const [title, commands] of Object.entries({ ...COMPARISONS, ...SHAPES })) {
  if (isChosen(title)) {
    await compare(`Wikibase: ${title}`, commands, { runs: title in SHAPES ? 1 : 3 });
  }
}

// The larger dump takes 4 GB, so these run only when they are asked for.
for (const millions of Deno.env.get("SLUICE_BENCH_ONLY") === "subclasses" ? [2, 20] : []) {
  const path = "table --claim 'P31/P279*:Q1' --columns id,label.en,P31.label.en -j2";
  const input = quote(await wikibaseExport("classes", millions));
  await compare(`Wikibase: subclasses, ${millions} million entities`, jobs(input, [path]), {
    runs: 1,
  });
}
