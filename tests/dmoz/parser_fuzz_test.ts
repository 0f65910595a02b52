import { categoriesFor } from "../../lib/dmoz/curlie/categories.ts";
import { CurlieParser } from "../../lib/dmoz/curlie/parser.ts";
import { addUsualPages, PAGE_COLUMNS } from "../../lib/dmoz/commands/pages.ts";
import { RdfParser } from "../../lib/dmoz/parse/parser.ts";
import { PageRecord } from "../../lib/dmoz/parse/records.ts";
import { DamageError } from "../../lib/errors.ts";
import { findInputs } from "../../lib/input/find_inputs.ts";
import { newEncoder } from "../../lib/output/formats.ts";
import { parseRows } from "../../lib/output/row_encoder.ts";
import { assert } from "../_deps.ts";
import { encode, tempFolder } from "../_helpers.ts";
import { mutations } from "../_mutate.ts";
import { bytesOf, CURLIE, page, parse, rdf, SAMPLE, writeCurlie } from "./_dumps.ts";

Deno.test("mutated RDF gives records or damage, and the same wherever it is cut", () => {
  let failures = 0;
  for (const bytes of mutations(bytesOf(SAMPLE), { seed: 4, count: 1000 })) {
    for (const records of ["pages", "topics"]) {
      const [whole, ...cut] = [undefined, 1, 333].map((pieceSize) => {
        const { rows, skipped, failure } = parse(bytes, { records, pieceSize });
        return { rows, skipped: skipped.length, failed: failure !== undefined };
      });
      for (const result of cut) assert.deepEqual(result, whole, new TextDecoder().decode(bytes));
      if (whole.failed) failures++;
    }
  }
  assert.ok(failures > 0);
});

Deno.test("what strict reading accepts of mutated RDF needs no repair", () => {
  const sample = SAMPLE.replace("R&D, <b>", "").replace("</b>", "")
    .replace(/(?<!<\/topic>\n)<\/ExternalPage>/g, "<topic>Top</topic>$&");
  let accepted = 0;
  for (const bytes of mutations(bytesOf(sample), { seed: 5, count: 1000 })) {
    const strict = parse(bytes, { strict: true });
    if (strict.failure || strict.skipped.length > 0) continue;
    assert.deepEqual(parse(bytes), { ...strict, counts: {} });
    accepted++;
  }
  assert.ok(accepted > 0);
});

Deno.test("pages that bypass the parser give the rows that it would have", () => {
  const pages = ["Plain words", "தமிழ்", " a", "b ", "", "a &amp; b", "long ".repeat(500) + "x"]
    .flatMap((title) => [page("http://a.example/", { title }), page("http://b.example/")]);
  let bypassed = 0;
  function jsonOf(bytes, takesShortcut) {
    const rows = newEncoder({ format: "jsonl" }, { columns: PAGE_COLUMNS });
    const piece = { bytes, input: "dump", offset: 0, context: "", last: true };
    const shortcut = (source, at) => {
      const end = takesShortcut ? addUsualPages(rows, source, at) : at;
      bypassed += end - at;
      return end;
    };
    const parser = new RdfParser(piece, { records: "pages", strict: false, count() {}, shortcut });
    for (let item; (item = parser.next());) {
      if (item instanceof PageRecord) rows.add(item);
      else rows.push(item.message);
    }
    return rows.take().bytes;
  }
  const body = rdf(...pages).replace(/^.*\n.*\n/, "");
  for (const bytes of mutations(bytesOf(body), { seed: 7, count: 1000 })) {
    assert.deepEqual(jsonOf(bytes, true), jsonOf(bytes, false));
  }
  assert.ok(bypassed > 0);
});

Deno.test("mutated Curlie files give damage, or records that are written as they were read", async () => {
  using folder = tempFolder();
  writeCurlie(folder);
  for (const [name, records] of [["rdf-Arts-c.tsv", "pages"], ["rdf-Arts-s.tsv", "topics"]]) {
    const input = folder.path("curlie-rdf", name);
    const categories = await categoriesFor(await findInputs(input), records);
    for (const bytes of mutations(encode(CURLIE[name].repeat(3)), { seed: 6, count: 500 })) {
      const piece = { bytes, input, offset: 1, context: null, last: true };
      const parser = new CurlieParser(piece, { records, strict: false, count() {} }, categories);
      for (let item; (item = parser.next());) {
        if (item instanceof PageRecord) {
          const rows = newEncoder({ format: "jsonl" }, { columns: PAGE_COLUMNS });
          rows.add(item);
          assert.deepEqual([...parseRows(rows.take())], [item.toPage()]);
        } else if (!(item instanceof DamageError)) assert.match(item.id, /^Top/);
      }
    }
  }
});
