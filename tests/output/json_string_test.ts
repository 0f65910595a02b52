import { writeJsonString } from "../../lib/output/text/json_string.ts";
import { ByteWriter } from "../../lib/platform/byte_writer.ts";
import { assert } from "../_deps.ts";

Deno.test("every character is written as JSON.stringify does it", () => {
  const texts = Array.from({ length: 0x10000 }, (_, code) => `é${String.fromCharCode(code)}\n`);
  texts.push("", "a😀", '"語\\'.repeat(42), "語".repeat(128), "語".repeat(50_000));
  const writer = new ByteWriter();
  for (const text of texts) writeJsonString(writer, text);
  assert.equal(writer.toString(), texts.map((text) => JSON.stringify(text)).join(""));
});
