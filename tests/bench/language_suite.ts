// Language identification and sentence splitting on one thread, in MB of UTF-8 per CPU second.

import { Buffer } from "node:buffer";
import { cpuUsage } from "node:process";
import { LanguageFilter, loadLanguageModel } from "../../lib/language/mod.ts";
import { parseLanguages } from "../../lib/language/languages.ts";
import { splitSentences } from "../../lib/language/sentences.ts";
import { readGold } from "../../scripts/train/extractor/gold.ts";

const BYTES = 20e6;

const start = performance.now();
const model = await loadLanguageModel();
console.log(`The language model loads in ${Math.round(performance.now() - start)} ms.`);

function speedOf(articles, work) {
  const bytes = articles.reduce((sum, { text }) => sum + Buffer.byteLength(text), 0);
  const rounds = Math.ceil(BYTES / bytes);
  articles.forEach(work);
  const before = cpuUsage();
  for (let round = 0; round < rounds; round++) articles.forEach(work);
  const { user, system } = cpuUsage(before);
  return Math.round(bytes * rounds / (user + system));
}

const rows = {};
for (const set of ["zyte", "fundus", "indic-news", "magic-html"]) {
  const articles = readGold(set).filter(({ text }) => text).map(({ text, lang = "en" }) => {
    const filter = new LanguageFilter(model, parseLanguages(lang));
    return { text, filter, verdict: filter.judge(text), lines: splitSentences(text) };
  });
  rows[set] = {
    "judge articles": speedOf(articles, ({ filter, text }) => filter.judge(text)),
    "judge sentences": speedOf(
      articles,
      ({ filter, lines, verdict }) => lines.forEach((line) => filter.keepsLine(line, verdict)),
    ),
    "split sentences": speedOf(articles, ({ text }) => splitSentences(text)),
  };
}
console.table(rows);
