import { ByteText, indexOfTag } from "../../lib/xml/search.ts";
import { assert } from "../_deps.ts";
import { seededRandom } from "../_mutate.ts";

const PARTS = ["<", "<!", "</page", "</pare", "<pag", "!", "=", "\xbc\xa1", "\0", "a".repeat(70)];

Deno.test("bytes are searched as their Latin-1 string would be", () => {
  for (let seed = 1; seed <= 300; seed++) {
    const below = seededRandom(seed);
    const part = () => below(4) ? "x".repeat(below(seed * 3)) : PARTS[below(PARTS.length)];
    const text = Array.from({ length: below(40) }, part).join("");
    // What lies around the bytes must not be found.
    const bytes = Uint8Array.from(`<${text}!page<`, (letter) => letter.charCodeAt(0))
      .subarray(1, text.length + 1);
    const view = new DataView(bytes.buffer, 1, bytes.length);
    const searched = new ByteText(bytes, new ByteText(bytes.subarray(0, below(text.length + 1))));
    for (const at of [0, text.length, below(text.length + 1), below(text.length + 1)]) {
      assert.equal(indexOfTag(view, at, text.length), `${text}<`.indexOf("<", at));
      for (const wanted of ["<", "<!", "</page"]) {
        assert.equal(searched.indexOf(wanted, at), text.indexOf(wanted, at));
        assert.equal(searched.lastIndexOf(wanted, at), text.lastIndexOf(wanted, at));
      }
    }
  }
});
