import { LanguageFilter, loadLanguageModel } from "../../lib/language/mod.ts";
import { parseLanguages } from "../../lib/language/languages.ts";
import { assert } from "../_deps.ts";
import { TEXTS } from "./_texts.ts";

const model = await loadLanguageModel();
const filterOf = (list, minScore) => new LanguageFilter(model, parseLanguages(list), minScore);
const RAJASTHANI =
  "म्हारो नाम रमेश है अर म्हैं जोधपुर में रैवूं हूं। म्हारै गांव में घणा लोग खेती करै है अर टाबर स्कूल जावै।";

function keptBy(filter) {
  return Object.values(TEXTS).map((text) => filter.judge(text)).filter(({ isWanted }) => isWanted)
    .map(({ lang }) => lang);
}

Deno.test("each language keeps its own text and no other, whatever the least score", () => {
  for (const code of Object.keys(TEXTS).filter((code) => !code.startsWith("zh"))) {
    for (const minScore of [undefined, 0]) {
      assert.deepEqual(keptBy(filterOf(code, minScore)), [code]);
    }
  }
});

Deno.test("a list keeps all of its languages, and a macrolanguage its varieties", () => {
  assert.deepEqual(keptBy(filterOf("mai,hi")), ["hi", "mai"]);
  assert.deepEqual(keptBy(filterOf("zh")), ["zh-Hans", "zh-Hant", "yue"]);
  assert.deepEqual(keptBy(filterOf("any")), Object.keys(TEXTS));
});

Deno.test("any drops text only under a least score that was given", () => {
  assert.equal(filterOf("any").judge("xqzt vbnk wrtp").isWanted, true);
  assert.equal(filterOf("any", 0.5).judge("xqzt vbnk wrtp").isWanted, false);
});

Deno.test("a language that the model lacks keeps its script, but for what is surely another", () => {
  const filter = filterOf("raj"), verdict = filter.judge(RAJASTHANI);
  assert.deepEqual(verdict, { lang: null, score: 0, isWanted: true });
  assert.equal(filter.keepsLine("आज पानी नहीं है।", verdict), true);
  assert.equal(filter.keepsLine(TEXTS.en, verdict), false);
  for (const code of ["hi", "en", "ta"]) assert.equal(filter.judge(TEXTS[code]).isWanted, false);
  assert.equal(filterOf("br").judge(TEXTS.en).isWanted, false);
  assert.equal(filterOf("chr").judge("ᏣᎳᎩ ᎦᏬᏂᎯᏍᏗ").isWanted, true);
});

Deno.test("a short line leans on its article, and a clear one does not", () => {
  const filter = filterOf("hi"),
    [hindi, marathi] = [TEXTS.hi, TEXTS.mr].map((t) => filter.judge(t));
  assert.equal(filter.keepsLine("भारत सरकार", hindi), true);
  assert.equal(filter.keepsLine("भारत सरकार", marathi), false);
  assert.equal(filter.keepsLine(TEXTS.mr, hindi), false);
  assert.equal(filter.keepsLine(TEXTS.hi, marathi), true);
  assert.equal(filter.keepsLine("Read more", hindi), false);
});

Deno.test("a text may be wanted unless it is surely something else", () => {
  const texts = ["भारत सरकार", TEXTS.hi, TEXTS.mr, TEXTS.en];
  assert.deepEqual(texts.map((text) => filterOf("hi").mayBeWanted(text)), [
    true,
    true,
    false,
    false,
  ]);
});

Deno.test("a worker identifies with the tables of the thread that loaded them", async () => {
  const source = `import { LanguageFilter } from "${
    import.meta.resolve("../../lib/language/mod.ts")
  }";
    onmessage = ({ data: [model, wanted, text] }) =>
      postMessage(new LanguageFilter(model, wanted).judge(text));`;
  const url = `data:text/javascript,${encodeURIComponent(source)}`;
  const worker = new Worker(url, { type: "module" });
  const reply = new Promise((resolve) => worker.onmessage = resolve);
  worker.postMessage([model, parseLanguages("sw"), TEXTS.sw]);
  const { data } = await reply;
  worker.terminate();
  assert.ok(model instanceof SharedArrayBuffer);
  assert.deepEqual(data, filterOf("sw").judge(TEXTS.sw));
});

Deno.test("the model's file is at most 6 MB", () => {
  const { size } = Deno.statSync(new URL("../../lib/language/language.model.txt", import.meta.url));
  assert.ok(size <= 6e6);
});
