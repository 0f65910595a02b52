// The decoders alone, on one thread, beside the C programs, on inputs that they were not tuned to.

import { Buffer } from "node:buffer";
import { assert } from "../_deps.ts";
import { noise, prose, repeated } from "../codecs/_samples.ts";
import { packed, plainDump, readSample } from "./_dumps.ts";
import { benchInput, compare, quote, script, shell } from "./_measure.ts";

const PEERS = {
  bz2: "lbzip2 -dc -n1",
  gz: "gzip -dc",
  "7z": "7z e -so -mmt=1",
  xz: "xz -dc -T1",
  zst: "zstd -dc",
};
const SLUICE = script("_decompress.ts");

async function time(title, path, size) {
  const peer = PEERS[path.split(".").pop()];
  const sluice = `${SLUICE} ${quote(path)}`;
  assert.equal(Number(await shell(`NO_COLOR=1 ${sluice}`)), size);
  await compare(title, { [peer]: `${peer} ${quote(path)}`, sluice }, { runs: 3 });
}

async function timeEachForm(title, plain) {
  for (const extension of Object.keys(PEERS)) {
    await time(
      `${title}, .${extension}`,
      await packed(plain, extension),
      Deno.statSync(plain).size,
    );
  }
}

const written = (name, make) =>
  benchInput(name, async (path) => Deno.writeFile(path, await make()));
const pagesOf = async (sample) => Buffer.from((await readSample(`current/${sample}`)).pages);

const CONTENTS = {
  "1-kB": () => prose(1000),
  "noise-20-MB": () => noise(20e6),
  "one-byte-200-MB": () => new Uint8Array(200e6),
  "period-3-50-MB": () => repeated("abc", 50e6),
  "period-1000-50-MB": () => repeated(noise(1000), 50e6),
  "japanese-20-MB": async () => repeated(await pagesOf("jawiki-wp2txt.xml.bz2"), 20e6),
};
for (const [name, make] of Object.entries(CONTENTS)) {
  await timeEachForm(name, await written(`bytes-${name}`, make));
}

const COPIES = 100_000, COPY_BYTES = 200;
const line = await written("bytes-line", () => prose(COPY_BYTES));
for (const extension of ["bz2", "gz"]) {
  const one = Deno.readFileSync(await packed(line, extension));
  const path = await written(`bytes-lines.${extension}`, () => repeated(one, COPIES * one.length));
  await time(`${COPIES} streams of ${COPY_BYTES} bytes, .${extension}`, path, COPIES * COPY_BYTES);
}

const history = await plainDump("history");
const { size } = Deno.statSync(history);
await timeEachForm("history, 200 MB", history);

const larger = await plainDump("history", 1000);
for (const extension of ["7z", "xz", "zst"]) {
  await time(
    `history, 1 GB, .${extension}`,
    await packed(larger, extension),
    Deno.statSync(larger).size,
  );
}
const articles = await plainDump("articles");
for (const extension of ["xz", "zst"]) {
  await time(
    `articles, 200 MB, .${extension}`,
    await packed(articles, extension),
    Deno.statSync(articles).size,
  );
}

const farReaching = await benchInput(
  "history-200-far.7z",
  (path) => shell(`7z a -t7z -mx=3 -m0=lzma2:d=256m ${quote(path)} ${quote(history)}`),
);
await time("history, 200 MB, .7z with a dictionary of 256 MB", farReaching, size);
