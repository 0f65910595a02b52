// Run as `_run_job.ts WAY JOB`: runs a job, given as JSON, through one of the library's interfaces.

import * as sluice from "../../mod.ts";

const [way, json] = Deno.args;
const { tool, input, output, options: { command, ...options } } = JSON.parse(json);

const job = {
  "wikidump-map": () => sluice.queryDump(input, { command, ...options }),
  "dmoz2json": () => sluice.readDmoz(input, options),
  "wikibase-claims": () => sluice.queryEntities(input, { command, ...options }),
  "process": () => sluice.processCorpus(command, input, options),
}[tool];

async function drain(rows, use = (_row) => {}) {
  for await (const row of rows) use(row);
}
const bytes = () => Deno.openSync(input).readable;
const revisions = () => bytes().pipeThrough(new sluice.RevisionParseStream({ namespaces: [0] }));
let before = "";

await {
  "a loop": () => drain(job()),
  "stream()": () => drain(job().stream()),
  "writeTo()": () => job().writeTo(output),
  "crawl()": () => sluice.crawl(input, { ...options, output }),
  parseWikitext: () => drain(revisions(), ({ text = "" }) => sluice.parseWikitext(text).text),
  diffWords: () => drain(revisions(), ({ text = "" }) => sluice.diffWords(before, before = text)),
  identifyLanguage: () =>
    Deno.readTextFileSync(input).trimEnd().split("\n")
      .forEach((line) => sluice.identifyLanguage(JSON.parse(line).text)),
  DecompressStream: () =>
    drain(
      bytes().pipeThrough(new sluice.DecompressStream())
        .pipeThrough(new sluice.RevisionParseStream()),
    ),
}[way]();
