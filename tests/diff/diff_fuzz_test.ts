import { applyChanges, diffWords } from "../../lib/diff/mod.ts";
import { diffParts, joinParts, Part } from "../../lib/diff/parts.ts";
import { diffSequences } from "../../lib/diff/sequences.ts";
import { assert } from "../_deps.ts";
import { seededRandom } from "../_mutate.ts";

const ROUNDS = 400 * Number(Deno.env.get("SLUICE_FUZZ") ?? 1);

/** Written apart from `applyChanges`, on a list of code points. */
function patched(before, changes) {
  const points = [...before];
  for (const { at, removed, added } of changes.toReversed()) {
    assert.equal(points.splice(at, [...removed].length, added).join(""), removed);
  }
  return points.join("");
}

const PIECES = [
  "a",
  "b",
  "mill",
  " ",
  " ",
  "\n",
  "\n",
  "[[",
  "é",
  "e\u0301",
  "😀",
  "😁",
  "𐌰",
  "東京",
  "は",
  "ไทย",
  "தமிழ்",
];

Deno.test("the changes turn one text into the other, and never cut a word", () => {
  const below = seededRandom(1);
  const pieces = (count) => Array.from({ length: count }, () => PIECES[below(PIECES.length)]);
  for (let round = 0; round < ROUNDS; round++) {
    const old = pieces(below(round % 10 ? 40 : 3000)), edited = [...old];
    for (let edits = below(round % 3 ? 4 : 400); edits > 0; edits--) {
      edited.splice(below(edited.length + 1), below(4), ...pieces(below(4)));
    }
    const [before, after] = [old.join(""), edited.join("")], changes = diffWords(before, after);
    assert.equal(patched(before, changes), after);
    assert.equal(applyChanges(before, changes), after);
    const points = [...before];
    for (const { at, removed, added } of changes) {
      assert.ok(removed !== added && removed.isWellFormed() && added.isWellFormed());
      for (const edge of [at, at + [...removed].length]) {
        assert.doesNotMatch(
          points.slice(Math.max(edge - 1, 0), edge + 1).join(""),
          /^[a-zé𐌰த-்]{2}$/u,
        );
      }
    }
  }
});

Deno.test("texts in parts get the changes that whole ones do, even if they repeat themselves", () => {
  const below = seededRandom(3);
  for (let round = 0; round < ROUNDS * 5; round++) {
    const piece = () => PIECES[below(round % 2 ? PIECES.length : 1)];
    const part = () => new Part(`${Array.from({ length: below(3) }, piece).join("")} `);
    const parts = (most) => Array.from({ length: below(most) }, part);
    const before = parts(12), after = before.toSpliced(below(12), below(3), ...parts(4));
    assert.deepEqual(diffParts(before, after), diffWords(joinParts(before), joinParts(after)));
  }
});

Deno.test("short lists get the fewest edits", () => {
  const below = seededRandom(2);
  for (let round = 0; round < ROUNDS; round++) {
    const [a, b] = [0, 0].map(() => Int32Array.from({ length: below(14) }, () => below(3)));
    let common = Array(b.length + 1).fill(0);
    for (const item of a) {
      const row = [0];
      b.forEach((other, j) =>
        row.push(item === other ? common[j] + 1 : Math.max(row[j], common[j + 1]))
      );
      common = row;
    }
    const edits = diffSequences(a, b).reduce((sum, it) => sum + it.aEnd - it.a + it.bEnd - it.b, 0);
    assert.equal(edits, a.length + b.length - 2 * common.at(-1));
  }
});

Deno.test("a changed word is one change, in scripts with and without spaces", () => {
  for (
    const [start, removed, added, end] of [
      ["The ", "walker", "talker", " came. "],
      ["😀 அவர் ", "வந்தார்", "வந்தான்", " இன்று. "],
      ["私は", "東京", "京都", "に住んでいます"],
      ["我们在", "北京", "南京", "学习"],
      ["ฉันชอบกิน", "ข้าว", "ขนม", "มาก"],
    ]
  ) {
    const filler = (start + removed + end).repeat(3000), at = [...filler + start].length;
    const [before, after] = [removed, added].map((word) => filler + start + word + end + filler);
    assert.deepEqual(diffWords(before, after), [{ at, removed, added }]);
  }
});

Deno.test("words that changed far apart stay small changes, beside a large one", () => {
  const words = Array.from({ length: 20_000 }, (_, index) => `w${index}`);
  for (const gap of [" ", "\n"]) {
    const edited = words.with(5, "first").with(19_990, "last").toSpliced(8000, 6000);
    const changes = diffWords(words.join(gap), edited.join(gap));
    assert.deepEqual(changes.map(({ added }) => added), ["first", "", "last"]);
  }
});

Deno.test("tokens that share a hash are still told apart", () => {
  for (
    const [before, after] of [["x costarring y", "z liquid w"], ["x.costarring.y", "z.liquid.w"]]
  ) {
    assert.equal(patched(before, diffWords(before, after)), after);
  }
});
