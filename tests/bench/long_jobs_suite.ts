// What checkpoints cost, and what a second worker process gains.

import { hasRedis, startRedis } from "../cli/_redis.ts";
import { IMAGE_LINKS } from "../mediawiki/_dumps.ts";
import { packed, plainDump, repeatedFile } from "./_dumps.ts";
import { compare, quote, scratch, shell, tool } from "./_measure.ts";

const output = (name) => `-q --force -o ${quote(scratch(`long-jobs.${name}`))}`;

async function checkpoints() {
  const dumps = quote(await repeatedFile(await packed(await plainDump("articles"), "bz2"), 2));
  const job = `${tool("wikidump-map")} pages ${dumps} ${output("jsonl")} 2>/dev/null`;
  await compare("Checkpoints: `pages` on 400 MB of articles, from .bz2 to a file", {
    "none": `${job} --checkpoint-seconds 1e9`,
    "every 2 s, the default": job,
    "every 0.1 s": `${job} --checkpoint-seconds 0.1`,
  });
}

async function queue() {
  const dumps = quote(await repeatedFile(await packed(await plainDump("history"), "bz2"), 6));
  const job = `${tool("wikidump-map")} ${quote(IMAGE_LINKS)} ${dumps} ${output("tsv")} 2>/dev/null`;
  await using workers = new AsyncDisposableStack();
  const commands = {};
  for (const cores of [[0], [0, 1]]) {
    const redis = workers.use(await startRedis());
    for (const core of cores) {
      const { pid } = workers.use(await redis.worker("wikidump-map"));
      await shell(`taskset --all-tasks --pid --cpu-list ${core} ${pid}`);
    }
    commands[`${cores.length} worker(s), with a core each`] = `${job} --queue ${redis.url}`;
  }
  await compare(
    "The queue: image links in six .bz2 files of 200 MB of history (CPU is the submitter's)",
    { ...commands, "no queue, on two cores": `${job} -j2` },
  );
}

await checkpoints();
if (hasRedis) await queue();
for (const name of ["jsonl", "tsv"]) await shell(`rm -f ${quote(scratch(`long-jobs.${name}`))}`);
