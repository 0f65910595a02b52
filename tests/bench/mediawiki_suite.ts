// The image-link job beside C programs that only decompress or only check.

import { join } from "node:path";
import { assert } from "../_deps.ts";
import { ROOT } from "../_helpers.ts";
import { packed, plainDump, SAMPLES } from "./_dumps.ts";
import { compare, quote, shell, tool } from "./_measure.ts";

const imageLinks = (dump, flags = "") =>
  `${tool("wikidump-map")} ${quote(join(ROOT, "examples/image-links.ts"))} ${
    quote(dump)
  } -q --format tsv ${flags}`;

const expected = Deno.readTextFileSync(join(SAMPLES, "expected/chwiki.image-deltas.tsv"));

// At 200 MB, starting up and compiling are still a third of the time that plain XML takes.
const SIZES = (Deno.env.get("SLUICE_BENCH_MB") ?? "200,1000").split(",").map(Number);
const INPUTS = SIZES.flatMap((megabytes) => [["articles", megabytes], ["history", megabytes]]);

for (const [kind, megabytes] of INPUTS) {
  const plain = await plainDump(kind, megabytes);
  const answer = await shell(imageLinks(plain));
  // The history starts with the wiki whose answer is published.
  assert.ok(kind === "history" ? answer.startsWith(expected) : answer.length > 0);
  const title = (form) =>
    `Image links: ${kind}, ${Math.round(Deno.statSync(plain).size / 1e6)} MB, ${form}`;
  await compare(title("plain"), { xmlwf: `xmlwf ${quote(plain)}`, sluice: imageLinks(plain) });

  const peers = {
    bz2: "lbzip2 -dc",
    ...megabytes === 200 && { gz: "gzip -dc" },
    ...kind === "history" && { "7z": "7z e -so" },
  };
  for (const [extension, peer] of Object.entries(peers)) {
    const dump = await packed(plain, extension);
    assert.equal(await shell(imageLinks(dump)), answer);
    await compare(title(`.${extension}`), {
      [peer]: `${peer} ${quote(dump)}`,
      sluice: imageLinks(dump),
      ...extension === "bz2" && megabytes <= 1000 && { "sluice -j 1": imageLinks(dump, "-j 1") },
    });
  }
}
