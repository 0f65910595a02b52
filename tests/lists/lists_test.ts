import { SeenIds } from "../../lib/engine/seen_ids.ts";
import { readListFiles } from "../../lib/lists/read_list.ts";
import { packList, SharedSet } from "../../lib/lists/shared_set.ts";
import { PAGE_IDS, TITLES } from "../../lib/mediawiki/select/page_lists.ts";
import { Spill } from "../../lib/platform/spill.ts";
import { queryDump } from "../../mod.ts";
import { assert } from "../_deps.ts";
import { tempFolder } from "../_helpers.ts";
import { dumpOf, pageOf, revisionOf } from "../mediawiki/_dumps.ts";

async function read(text, kind) {
  using folder = tempFolder();
  return await readListFiles([folder.write("list", text)], kind);
}

Deno.test("titles are read in every form of list, with their commas and quotes", async () => {
  for (
    const text of [
      'Paris, Texas\nTalk:"Café" noir\n',
      '\ufeff# mine\r\n\r\n Paris,_Texas \r\nTalk:"Cafe\u0301"  noir#Top',
      'Title\nParis, Texas\nTalk:"Café" noir',
      '"Paris, Texas"\n"Talk:""Café"" noir"',
      '"Paris, Texas","Talk:""Café"" noir"',
      'My pages\n\nid,page_title\n1,"Paris, Texas"\n,\n2,"Talk:""Café"" noir"',
      'TITLE;n\nParis, Texas;1\nTalk:"Café" noir;2',
      'n\tarticle\n1\tParis, Texas\n2\tTalk:"Café" noir',
      'Paris, Texas|Talk:"Café" noir',
      '[[Paris, Texas]], [[Talk:"Café" noir]]',
      JSON.stringify(["Paris, Texas", 'Talk:"Café" noir']),
      JSON.stringify(["Paris, Texas", 'Talk:"Café" noir'], null, 2),
      '{"id":1,"title":"Paris, Texas"}\n{"id":2,"title":"Talk:\\"Café\\" noir"}\n',
      "https://example.org/wiki/Paris,_Texas <https://example.org/w/index.php?title=Talk:%22Caf%C3%A9%22_noir>",
    ]
  ) assert.deepEqual(await read(text, TITLES), ["Paris, Texas", 'Talk:"Café" noir'], text);
  assert.deepEqual(await read("Weir\nTitle\nPage", TITLES), ["Weir", "Title", "Page"]);
  await assert.rejects(read("Weir\t12\nDam\t3", TITLES), /row 1: .* no column named title/);
});

Deno.test("page ids are read in every form of list, and a doubtful one is refused", async () => {
  for (
    const text of [
      "12\n7",
      "12, 7",
      "[12,7]",
      "mine\n12.0\n007\n",
      "id,page_id,size\n1,12,40\n2,7,41",
      "id\n12\n7",
      ",id\n0,12\n1,7",
      "ID;Title;size\n12;Weir;40\n7;Dam;41",
      "Weir\t12\nDam\t7",
      "https://example.org/?curid=12\nhttps://example.org/w/index.php?curid=7&x=1",
    ]
  ) assert.deepEqual(await read(text, PAGE_IDS), ["12", "7"], text);
  await assert.rejects(read("page,size\n12,40", PAGE_IDS), /row 2: .* several page ids/);
  await assert.rejects(
    read("id,timestamp\n12,2020-01-01", PAGE_IDS),
    /row 1: beside "timestamp", "id" may not be a page id; if it is, name the column page_id/,
  );
  await assert.rejects(read('{"id":12,"title":"Weir","user":"Jo"}', PAGE_IDS), /beside "user"/);
  await assert.rejects(read("12\nWeir", PAGE_IDS), /row 2: "Weir" holds no page id/);
  await assert.rejects(read("\n", PAGE_IDS), /holds no page id/);
});

Deno.test("lists and namespaces take English names and small first letters", async () => {
  const picture = pageOf(3).replace("Page 3</title><ns>0", "Bestand:Weir.png</title><ns>6");
  const xml = dumpOf(pageOf(1), pageOf(2), picture).replace(">File<", ">Bestand<"), warnings = [];
  const ids = (filter) =>
    Array.fromAsync(
      queryDump(new Blob([xml]).stream(), {
        command: "pages",
        onWarning: (it) => warnings.push(it),
        ...filter,
      }),
      (row) => row.id,
    );
  assert.deepEqual(await ids({ titles: ["page_2", "file:weir.png"] }), [2, 3]);
  assert.deepEqual(await ids({ namespaces: ["Image", "category_talk"] }), [3]);
  assert.deepEqual(await ids({ pageIdList: [] }), []);
  assert.deepEqual(warnings, []);
  assert.deepEqual(await ids({ pageIdList: [1, 9] }), [1]);
  assert.match(warnings[0], /^1 of the 2 listed pages/);
});

Deno.test("a shared set has just its items, also when opened from its buffer", () => {
  const items = Array.from({ length: 5000 }, (_, index) => `é${index * 2}`);
  const set = new SharedSet(new SharedSet(packList([...items, items[0]])).buffer);
  for (let index = 0; index < 10_000; index++) assert.equal(set.has(`é${index}`), index % 2 === 0);
  assert.deepEqual([set.has(""), set.has("é"), new SharedSet(packList([])).has("a")], [
    false,
    false,
    false,
  ]);
});

Deno.test("a spill gives back what went to disk, in any order", () => {
  using spill = new Spill();
  const value = (index) => ({ index, text: "é😀".repeat(index % 97) });
  for (let index = 0; index < 5000; index++) spill.push(value(index), 1 << 16);
  for (const step of [1, 4999, 1237]) {
    for (let count = 0; count < 5000; count++) {
      assert.deepEqual(spill.at(count * step % 5000), value(count * step % 5000));
    }
  }
});

Deno.test("seen ids resume from a checkpoint, without what came after it", () => {
  using folder = tempFolder();
  const first = new SeenIds(folder.root);
  assert.equal(first.add([1, 2 ** 45 + 3, 1]), 1);
  const saved = first.save();
  first.add([4]);
  first.save();
  const second = new SeenIds(folder.root, saved);
  assert.equal(second.add([2 ** 45 + 3, 9000]), 1);
  assert.deepEqual([1, 4, 9000].map((id) => new SeenIds(folder.root, second.save()).add([id])), [
    1,
    0,
    1,
  ]);
});

Deno.test("an earlier result lists its own pages, or is refused", async () => {
  using folder = tempFolder();
  const titles = ["-ing", "=", "'Tis", String.raw`AC\DC`];
  const pages = titles.map((title, at) =>
    pageOf(at + 1, revisionOf(at + 2, "text")).replace(`Page ${at + 1}`, title)
  );
  const dump = folder.write("dump.xml", dumpOf(...pages));
  async function listed(command, extension, kind) {
    const path = folder.path(`${command}.${extension}`);
    await queryDump(dump, { command, workers: 1 }).writeTo(path, { force: true });
    return await readListFiles([path], kind);
  }
  for (const extension of ["csv", "tsv", "jsonl"]) {
    assert.deepEqual(await listed("pages", extension, TITLES), titles);
    assert.deepEqual(await listed("edits", extension, PAGE_IDS), ["1", "2", "3", "4"]);
    await assert.rejects(listed("revisions", extension, PAGE_IDS), /"id" may not be a page id/);
  }
  for (const command of ["pages", "text"]) {
    assert.deepEqual(await listed(command, "csv", PAGE_IDS), ["1", "2", "3", "4"]);
  }
  await assert.rejects(listed("pages", "parquet", TITLES), /pages.parquet is not text/);
});

Deno.test("a title in TSV keeps its own quotes, and loses those of a spreadsheet", async () => {
  using folder = tempFolder();
  const titles = ['"Heroes"', '"Weird Al', "Paris, Texas"];
  for (
    const rows of [
      ["id\ttitle", '1\t"Heroes"', '2\t"Weird Al', "3\tParis, Texas"],
      ["id\ttitle", '1\t"""Heroes"""', '2\t"""Weird Al"', '3\t"Paris, Texas"'],
      ['"id"\t"title"', '1\t"""Heroes"""', '2\t"""Weird Al"', '3\t"Paris, Texas"'],
    ]
  ) {
    const path = folder.write("list.tsv", rows.join("\n"));
    assert.deepEqual(await readListFiles([path], TITLES), titles);
  }
});
