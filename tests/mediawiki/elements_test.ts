// One page in several <page> elements, and the revision before each.

import { DumpCutter } from "../../lib/mediawiki/parse/cutter.ts";
import { openDump, queryDump, RevisionParseStream } from "../../mod.ts";
import { assert } from "../_deps.ts";
import { tempFolder } from "../_helpers.ts";
import { seededRandom } from "../_mutate.ts";
import { dumpOf, HEADER, pageOf, revisionOf } from "./_dumps.ts";
import { rowsOf } from "./_map.ts";

const encode = (text) => new TextEncoder().encode(text);
const streamOf = (xml) => new Blob([xml]).stream();

const IDS_MAPPER = `export async function* page(page) {
  yield [page.id, ...(await Array.fromAsync(page)).map((it) => [it.id, it.previous?.id ?? null])];
}`;

/** A dump whose pages are divided at random, and the rows of `IDS_MAPPER`. */
function dividedDump(pages) {
  const below = seededRandom(3), elements = [], rows = [];
  for (let page = 1, id = 0; page <= pages; page++) {
    const row = [page];
    for (let count = 1 + below(2) * below(8); count > 0; count--) {
      const revisions = Array.from({ length: 1 + below(2) }, () => {
        row.push([++id, row.length > 1 ? id - 1 : null]);
        return revisionOf(id, "word ".repeat(below(400)));
      });
      elements.push(pageOf(page, ...revisions) + (below(40) ? "" : "<!-- <page> -->"));
    }
    rows.push(row);
  }
  return { xml: dumpOf(...elements), rows };
}

Deno.test("adjacent elements of one page are one page, however the dump is divided", async () => {
  using folder = tempFolder();
  const { xml, rows } = dividedDump(150), path = folder.write("dump.xml", xml);
  for (const [workers, chunkSize] of [[1, 300], [2, 5000], [3, 40_000], [2, undefined]]) {
    assert.deepEqual(await rowsOf(IDS_MAPPER, path, { workers, chunkSize }), rows);
  }
  await using dump = await openDump(path);
  const pages = await Array.fromAsync(dump.pages, (page) => page.id);
  assert.deepEqual(pages, rows.map(([id]) => id));
  const revisions = await Array.fromAsync(streamOf(xml).pipeThrough(new RevisionParseStream()));
  assert.deepEqual(
    revisions.map(({ id, previous }) => [id, previous?.id ?? null]),
    rows.flatMap((row) => row.slice(1)),
  );
});

Deno.test("elements that differ in id or title are two pages", async () => {
  const xml = dumpOf(
    pageOf(1),
    pageOf(1).replace("Page 1", "Moved"),
    pageOf(2).replace("Page 2", "Moved"),
  );
  const rows = await Array.fromAsync(queryDump(streamOf(xml), { command: "pages" }));
  assert.deepEqual(rows.map(({ id, title }) => [id, title]), [[1, "Page 1"], [1, "Moved"], [
    2,
    "Moved",
  ]]);
});

Deno.test("a guess from a window is the true cut, unless its page started before the window", () => {
  const text = dividedDump(40).xml.replaceAll("<!-- <page> -->", ""), bytes = encode(text);
  const first = new DumpCutter();
  first.cut(encode(HEADER + pageOf(1)));
  let guesses = 0;
  for (let start = 1000; start + 8000 < bytes.length; start += 997) {
    const guess = new DumpCutter(first.context).guess(bytes.subarray(start, start + 8000));
    if (!guess || guess.continues || text.lastIndexOf("<page>", start + guess.end) < start) {
      continue;
    }
    const { hints: _, ...cut } = new DumpCutter().cut(bytes.subarray(0, start + 8000));
    assert.deepEqual(cut, { end: start + guess.end });
    guesses++;
  }
  assert.ok(guesses > 50);
  const window = "ext></revision></page>";
  assert.deepEqual(new DumpCutter(first.context).guess(encode(window + pageOf(9).slice(0, -7))), {
    end: window.length,
  });
});

Deno.test("previous and changes reach past the dates and past deleted text, and no further", async () => {
  const long = "word ".repeat(200), day = (n) => `2020-01-0${n}T00:00:00Z`;
  const xml = dumpOf(
    pageOf(1, revisionOf(1, `${long}a`, day(1)), revisionOf(2, `${long}b`, day(2))),
    pageOf(1, revisionOf(3, "", day(3)).replace("<text>", '<text deleted="deleted">')),
    pageOf(1, revisionOf(4, `${long}c`, day(4)), revisionOf(5, `${long}d`, day(5))),
  );
  const mapper = `export async function* page(page) {
    for (const revision of await Array.fromAsync(page)) {
      const ids = [];
      for (let it = revision; it; it = it.previous) ids.push(it.id);
      yield [ids, revision.changes, "previous" in { ...revision }];
    }
  }`;
  for (const chunkSize of [100, undefined]) {
    assert.deepEqual(await rowsOf(mapper, streamOf(xml), { since: "2020-01-04", chunkSize }), [
      [[4, 3, 2], [{ at: 1000, removed: "b", added: "c" }], false],
      [[5, 4], [{ at: 1000, removed: "c", added: "d" }], false],
    ]);
  }
});
