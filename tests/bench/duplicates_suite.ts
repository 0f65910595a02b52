// What a duplicate's look-up costs at two sizes ten times apart: in the index alone, and in the whole
// command on articles so short that the index weighs most. It needs 10 GB in the temporary folder.

import { benchInput, quote, scratch, script, shell, timeOnce } from "./_measure.ts";
import { run } from "./_pages.ts";

console.log(
  "\nThe index alone: --dedupe near has 16 keys for an article, and --unique 1 for a line",
);
for (const sizes of ["1000000 16", "10000000 16", "10000000 1", "100000000 1"]) {
  console.log(`  ${(await shell(`${script("_add_keys.ts")} ${sizes}`)).trim()}`);
}

console.log("\nextract_paragraphs --dedupe near, on articles of 12 words");
const output = scratch("duplicates-output.txt");
for (const count of [1e6, 1e7]) {
  const article =
    `{"url":"http://a.example/&","text":"The ferry & left the old pier & at noon on &"}`;
  const input = await benchInput(
    `short-articles-${count}.jsonl`,
    (path) => shell(`seq ${count} | sed ${quote(`s|.*|${article}|`)} > ${quote(path)}`),
  );
  const { cpu, megabytes } = await timeOnce(
    run("extract_paragraphs", input, `--dedupe near --force -o ${quote(output)}`),
  );
  console.log(
    `  ${count} articles: ${(cpu / count * 1e6).toFixed(1)} µs CPU for each, in ${
      Math.round(megabytes)
    } MB`,
  );
}
Deno.removeSync(output);
