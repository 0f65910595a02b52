// MediaWiki dumps of 200 MB and more, made by repeating the pages of the public samples.

import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { DATA } from "../_helpers.ts";
import { benchInput, quote, shell } from "./_measure.ts";

export const SAMPLES = join(DATA, "mediawiki");

const KINDS = {
  articles: [
    "current/enwiki-gensim.xml.bz2",
    "current/enwiki-wp2txt.xml.bz2",
    "current/jawiki-wp2txt.xml.bz2",
    "current/elwikivoyage-mwbzutils.xml.bz2",
    "current/ltgwiki-pages-articles.xml.bz2",
    "current/enwiktionary-wikitextprocessor.xml.bz2",
  ],
  history: [
    "history/chwiki-pages-meta-history.xml.7z",
    "history/aawiki-20260101-pages-meta-history.xml.7z",
  ],
  "small-pages": ["current/itwiki-categories.xml.gz"],
  stubs: ["stub/stub-history-sample.xml.gz", "stub/stub-articles-sample.xml.gz"],
  wikidata: ["current/wikidatawiki-wikibrain.xml.bz2"],
  logs: ["logging/simplewiki-pages-logging-excerpt.xml"],
};

const UNPACK = { xml: "cat", bz2: "lbzip2 -dc", gz: "gzip -dc", "7z": "7z e -so" };

/** A sample's header and its whole pages or log items. */
export async function readSample(name) {
  const xml = await shell(`${UNPACK[name.split(".").pop()]} ${quote(join(SAMPLES, name))}`);
  const record = xml.includes("<page>") ? "page" : "logitem";
  const start = xml.indexOf(`<${record}>`);
  return {
    header: xml.slice(0, start),
    pages: `${xml.slice(start, xml.lastIndexOf(`</${record}>`))}</${record}>\n`,
  };
}

/** Writes `body` between `head` and `tail` until there are `megabytes`. */
export function writeRepeated(path, [head, body, tail], megabytes) {
  const bytes = Buffer.from(body);
  Deno.writeFileSync(path, Buffer.from(head));
  for (let size = 0; size < megabytes * 1e6; size += bytes.length) {
    Deno.writeFileSync(path, bytes, { append: true });
  }
  Deno.writeFileSync(path, Buffer.from(tail), { append: true });
}

export function plainDump(kind, megabytes = 200) {
  return benchInput(`${kind}-${megabytes}.xml`, async (path) => {
    const samples = await Promise.all(KINDS[kind].map(readSample));
    const pages = samples.map((sample) => sample.pages).join("");
    writeRepeated(path, [samples[0].header, pages, "</mediawiki>\n"], megabytes);
  });
}

/** One page that holds all the revisions of the history sample, over and over. */
export function onePageDump(megabytes) {
  return benchInput(`one-page-${megabytes}.xml`, async (path) => {
    const { header, pages } = await readSample(KINDS.history[0]);
    const revisions = pages.match(/<revision>.*?<\/revision>/gs).join("\n");
    const head = `${header}<page><title>All</title><ns>0</ns><id>1</id>`;
    writeRepeated(path, [head, revisions, "</page></mediawiki>\n"], megabytes);
  });
}

// One bzip2 stream at level 9, and LZMA with a 4 MiB dictionary, as Wikimedia makes them.
const PACK = {
  bz2: (from, to) => `lbzip2 -9 -c ${from} > ${to}`,
  gz: (from, to) => `gzip -c ${from} > ${to}`,
  xz: (from, to) => `xz -2 -T1 -c ${from} > ${to}`,
  zst: (from, to) => `zstd -q -c ${from} > ${to}`,
  "7z": (from, to) => `7z a -t7z -mx=4 -m0=lzma:d=4m -si ${to} < ${from}`,
};

export function packed(plain, extension) {
  const name = `${basename(plain)}.${extension}`;
  return benchInput(name, (path) => shell(PACK[extension](quote(plain), quote(path))));
}

/** A folder in which a large file stands several times. A tool refuses a path that is named twice. */
export function repeatedFile(file, count) {
  return benchInput(`${basename(file)}-x${count}`, (folder) => {
    Deno.mkdirSync(folder, { recursive: true });
    for (let i = 0; i < count; i++) Deno.linkSync(file, join(folder, `${i}-${basename(file)}`));
  });
}

/** A folder of copies of one small file. */
export function manyFiles(file, count) {
  return benchInput(`${basename(file)}-${count}`, (folder) => {
    Deno.mkdirSync(folder, { recursive: true });
    for (let i = 0; i < count; i++) Deno.copyFileSync(file, join(folder, `${i}.xml`));
  });
}
