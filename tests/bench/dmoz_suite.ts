// dmoz2json beside xmlwf, which only checks that the XML is well-formed.

import { join } from "node:path";
import { assert } from "../_deps.ts";
import { DATA } from "../_helpers.ts";
import { curlieFolder, rdfDump } from "./_directories.ts";
import { packed, repeatedFile } from "./_dumps.ts";
import { compare, quote, scratch, shell, tool } from "./_measure.ts";
import { libraryJobs, toolJobs } from "./_record_jobs.ts";

const JSONL = "--format jsonl", TOPICS = "--records topics";

const run = (dump, flags = "") => `${tool("dmoz2json")} ${quote(dump)} -q ${flags}`;
const jobs = (dump, flags) => toolJobs("dmoz2json", quote(dump), flags);
const xmlwf = (dump) => `xmlwf ${quote(dump)}`;

const english = await rdfDump("english");
const output = quote(scratch("dmoz-output.jsonl"));

for (const kind of ["english", "worldwide"]) {
  const dump = await rdfDump(kind);
  const pages = await shell(`grep -c '<ExternalPage' ${quote(dump)}`);
  assert.equal(await shell(`${run(dump)} | wc -l`), pages);
  await compare(`DMOZ: ${kind}, 200 MB, ${pages.trim()} pages`, {
    xmlwf: xmlwf(dump),
    JSONL: run(dump),
    "JSONL to a file": run(dump, `--force -o ${output}`),
    CSV: run(dump, "--format csv"),
  });
}

const gzipped = await packed(english, "gz");
await compare("DMOZ: english, .gz", {
  "gzip -dc | xmlwf": `gzip -dc ${quote(gzipped)} | xmlwf`,
  JSONL: run(gzipped),
});

await compare("DMOZ: english, options and the library", {
  xmlwf: xmlwf(english),
  "one page in fifty damaged": run(await rdfDump("damaged")),
  ...jobs(english, [
    "--format json",
    "--format tsv",
    "--topic Arts",
    "--unique",
    "--sources",
    "--strict",
  ]),
  ...libraryJobs(english, ["readDmoz", "handler", "JSONWriter", "CSVWriter", "DmozParseStream"]),
}, { runs: 3 });

const structure = await rdfDump("structure");
await compare("DMOZ: structure, 200 MB", {
  xmlwf: xmlwf(structure),
  ...jobs(structure, [TOPICS, `${TOPICS} --format csv`]),
  ...libraryJobs(structure, ["DmozParseStream of topics"]),
}, { runs: 3 });

await compare(
  "Curlie: 2,824,000 sites in 542,000 categories",
  jobs(await curlieFolder(), [JSONL, "--unique", TOPICS]),
  { runs: 3 },
);

await compare("DMOZ: other sizes, to JSONL", {
  "one file of 4 kB": run(join(DATA, "dmoz", "content-2013-sample.rdf.u8")),
  "10,000 such files": run(await rdfDump("files")),
  "2 GB": run(await repeatedFile(english, 10)),
}, { runs: 1 });

for (const shape of ["giant-topic", "giant-text", "giant-damaged"]) {
  for (const megabytes of [50, 100]) {
    const dump = await rdfDump(shape, megabytes);
    const isTopic = shape === "giant-topic";
    await compare(`DMOZ: ${shape}, ${megabytes} MB`, {
      ...jobs(dump, [JSONL, isTopic ? TOPICS : "--format csv"]),
      ...libraryJobs(dump, [isTopic ? "DmozParseStream of topics" : "DmozParseStream"]),
    }, { runs: 1 });
  }
}

Deno.removeSync(scratch("dmoz-output.jsonl"));
