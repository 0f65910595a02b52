// Parquet beside the other ways to a small typed file, and the memory of datasets with many parts.

import { join } from "node:path";
import { plainDump } from "./_dumps.ts";
import { wikibaseExport } from "./_exports.ts";
import { compare, quote, scratch, script, tool } from "./_measure.ts";

const folder = scratch("datasets");
const to = (name) => quote(join(folder, name));
const DUCKDB = script("_to_parquet.ts");

async function compareFormats(title, job) {
  const write = (name) => `${job} -j 2 --force -o ${to(name)}`;
  await compare(title, {
    ".jsonl.gz": write("rows.jsonl.gz"),
    ".jsonl, then DuckDB": `${write("rows.jsonl")} && ${DUCKDB} ${to("rows.jsonl")} ${
      to("duckdb.parquet")
    }`,
    ".jsonl.zst": write("rows.jsonl.zst"),
    ".parquet": write("rows.parquet"),
  });
  const sizes = ["rows.jsonl", "rows.jsonl.gz", "rows.jsonl.zst", "duckdb.parquet", "rows.parquet"]
    .map((name) => `${name} ${(Deno.statSync(join(folder, name)).size / 1e6).toFixed(1)} MB`);
  console.log(`  ${sizes.join(", ")}`);
}

const wikidump = tool("wikidump-map"), articles = quote(await plainDump("articles"));
await compareFormats("pages, 200 MB of articles", `${wikidump} pages ${articles}`);
await compareFormats(
  "revisions --fields, 200 MB of stubs",
  `${wikidump} revisions ${
    quote(await plainDump("stubs"))
  } --fields id,timestamp,user.text,minor,comment,page.title`,
);
await compareFormats(
  "values, of Wikidata",
  `${tool("wikibase-claims")} values P31,P17,P569,P625,P646 ${
    quote(await wikibaseExport("wikidata"))
  }`,
);

const mapper = scratch("parts_mapper.js");
Deno.writeTextFileSync(
  mapper,
  `export const columns = { part: "integer", id: "integer", text: "string" };
  export async function* page(page) {
    for await (const { id, text } of page) yield { part: page.id % 200, id, text };
  }`,
);
for (const megabytes of [200, 1000]) {
  const dump = quote(await plainDump("articles", megabytes));
  const write = (job, name) => `${wikidump} ${job} ${dump} -j 2 --force -o ${to(name)}`;
  await compare(`memory, ${megabytes} MB of articles`, {
    "one .parquet": write("pages", "rows.parquet"),
    "200 parts, .parquet": write(quote(mapper), "{part}/{shard}.parquet"),
    "200 parts, .jsonl.gz": write(quote(mapper), "{part}/{shard}.jsonl.gz"),
  }, { runs: 1 });
}

// The parts take turns, so all of their groups fill at the same time.
Deno.writeTextFileSync(
  mapper,
  `export const columns = { part: "integer", text: "string" };
  export function* dump() {
    for (let n = 0; n < 2e6; n++) yield { part: n % 200, text: \`\${n} \`.repeat(150) };
  }`,
);
await compare("memory, 2 GB of rows that take turns", {
  "200 parts, .parquet": `${wikidump} ${quote(mapper)} ${articles} -j 2 --force -o ${
    to("{part}/{shard}.parquet")
  }`,
}, { runs: 1 });
Deno.removeSync(folder, { recursive: true });
