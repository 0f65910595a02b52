// A run's report: one page that loads nothing and runs nothing.

import { type Bar, barChart, escapeMarkup, formatNumber } from "../../html/charts.ts";
import { languageName } from "../../language/names.ts";
import { readableUrl } from "../../html/readable_url.ts";
import { type Reason, REASONS } from "../reasons.ts";
import type { Operation } from "../commands/operations.ts";
import type { CorpusSpec } from "../spec.ts";
import type { Dropped, Sample, Sampled, SourceYield, Statistics } from "./statistics.ts";

const CHART_ROWS = 20;
const KEPT_SAMPLES = 8, DROPPED_SAMPLES = 3;
/** Sources that kept under this share of their pages are shown unfolded, up to a number. */
const LOW_YIELD = 0.5, UNFOLDED_SOURCES = 10;
const RIGHT_TO_LEFT = /[\p{sc=Arab}\p{sc=Hebr}\p{sc=Thaa}\p{sc=Nkoo}\p{sc=Syrc}]/gu;
const ROW_NAMES: Record<Operation, string> = {
  extract_arts: "articles",
  extract_sents: "sentences",
  extract_paragraphs: "paragraphs",
  extract_genres: "labelled articles",
};

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.6 system-ui, "Noto Sans", sans-serif }
body { max-width: 74rem; margin: 2rem auto; padding: 0 1rem }
h1, h2, h3 { line-height: 1.3; margin: 1.4em 0 .4em }
h2 { font-size: 1.2rem } h3 { font-size: 1rem }
.figures { display: flex; flex-wrap: wrap; gap: 1rem 3rem; margin: 1.5rem 0 0 }
.figures b { display: block; font-size: 1.9rem; line-height: 1.2 }
.grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(28rem, 100%), 1fr)); gap: 0 3rem }
blockquote { margin: .6rem 0; padding: 0 .9rem; border-left: 3px solid #2f7fb8; overflow-wrap: anywhere }
blockquote p { margin: 0; white-space: pre-line }
.dropped blockquote { border-color: #c9772b }
small, .quiet { opacity: .7; font-weight: normal }
summary { cursor: pointer; overflow-wrap: anywhere } details { padding: .3rem 0; border-bottom: 1px solid #8884 }`;

const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);
const byCount = (a: Sampled, b: Sampled): number => b.count - a.count;
const byValue = (bars: Bar[]): Bar[] => bars.toSorted((a, b) => b.value - a.value);
const chart = (title: string, bars: Bar[]): string =>
  `<section><h2>${title}</h2>${barChart(title, bars)}</section>`;
const share = ({ passed, read }: SourceYield): number => passed / read;
const keptOf = ({ passed, read }: SourceYield): string =>
  `${formatNumber(passed)} of ${formatNumber(read)}`;

/** Samples from each source in turn, so that a large one does not give them all. */
function spread(all: Sampled[], most: number): Sample[] {
  return Array.from(
    { length: most },
    (_, turn) => all.flatMap(({ samples }) => samples[turn] ?? []),
  )
    .flat().sort((a, b) => +!a.text - +!b.text).slice(0, most);
}

function droppedInAll(sources: SourceYield[]): Dropped[] {
  const groups = Map.groupBy(
    sources.flatMap(({ dropped }) => dropped),
    (it) => it.kind + it.reason,
  );
  return [...groups.values()].map((group) => ({
    ...group[0],
    count: sum(group.map(({ count }) => count)),
    samples: spread(group, DROPPED_SAMPLES),
  })).sort(byCount);
}

function lengthBars(lengths: number[]): Bar[] {
  return lengths.map((value, n) => ({
    label: `${formatNumber(2 ** n)} to ${formatNumber(2 ** (n + 1) - 1)}`,
    value,
  }))
    .slice(lengths.findIndex(Boolean), lengths.findLastIndex(Boolean) + 1);
}

/** By most of its letters: `dir="auto"` would go by the first, which may be a Latin name's. */
function directionOf(text: string): string {
  const count = (pattern: RegExp) => text.match(pattern)?.length ?? 0;
  return count(RIGHT_TO_LEFT) * 2 > count(/\p{L}/gu) ? "rtl" : "ltr";
}

/** Addresses are shown and not linked: they are the sites' own text. */
function quotes(samples: Sample[]): string {
  return samples.map(({ url, text }) =>
    `<blockquote><p dir="${directionOf(text)}">${escapeMarkup(text)}</p>` +
    `<small>${escapeMarkup(readableUrl(url ?? ""))}</small></blockquote>`
  ).join("\n");
}

const labelOf = ({ kind, reason }: Dropped): string =>
  /page|article/.test(kind) ? reason : `${reason} (lines)`;

/** Pages and their lines have different limits, so each reason names its own. */
function meaningOf({ kind, reason }: Dropped, { article, line }: CorpusSpec): string {
  const { minLength, minScript } = /page|article/.test(kind) ? article : line!;
  if (reason === "too short") return `it is under ${minLength} characters`;
  if (reason === "wrong script") {
    return `under ${minScript * 100}% of its letters are of the script`;
  }
  return Object.hasOwn(REASONS, reason) ? REASONS[reason as Reason] : "your step dropped it";
}

function droppedSection(dropped: Dropped, spec: CorpusSpec, most: number): string {
  const { kind, reason, count, samples } = dropped;
  const amount = `${formatNumber(count)} ${kind}${count === 1 ? "" : "s"}`;
  return `<section><h3>${escapeMarkup(reason)} <small>${amount}: ${
    meaningOf(dropped, spec)
  }</small>` +
    `</h3>${quotes(samples.slice(0, most))}</section>`;
}

function sourceSection(source: SourceYield, rank: number, spec: CorpusSpec): string {
  const dropped = source.dropped.toSorted(byCount);
  const reasons = dropped.map((it) => `${formatNumber(it.count)} ${labelOf(it)}`).join(", ");
  const isOpen = rank < UNFOLDED_SOURCES && share(source) < LOW_YIELD;
  return `<details${isOpen ? " open" : ""}><summary><b><bdi>${
    escapeMarkup(source.name)
  }</bdi></b> ` +
    `kept ${keptOf(source)}, with ${formatNumber(source.characters)} characters` +
    `${reasons && `<span class="quiet">; dropped ${escapeMarkup(reasons)}</span>`}</summary>` +
    `<div class="grid dropped">${dropped.map((it) => droppedSection(it, spec, 1)).join("")}</div>` +
    `</details>`;
}

function commandLine(spec: CorpusSpec): string {
  const { operation, language, mode, dedupe } = spec,
    { minLength, minScript } = spec.line ?? spec.article;
  const options = {
    lang: language.codes.join() || "any",
    "min-lang-score": spec.minLangScore,
    charset: spec.charset,
    mode,
    "min-length": minLength,
    "min-script": minScript,
    "block-urls": spec.blockUrls?.name,
    "respect-opt-outs": spec.respectOptOuts,
    quality: spec.quality,
    redact: spec.redact,
    dedupe,
    "dedupe-index": spec.dedupeIndex,
    unique: spec.unique,
  };
  const flags = Object.entries(options).filter(([, value]) =>
    value !== undefined && value !== false
  )
    .map(([name, value]) => value === true ? `--${name}` : `--${name} ${value}`);
  return ["process", operation, ...flags].join(" ");
}

export function reportPage(spec: CorpusSpec, statistics: Statistics): string {
  const rows = ROW_NAMES[spec.operation];
  const title = escapeMarkup(`Corpus of ${rows} in ${spec.language.name}`);
  const sources = [...statistics.sources.values()].sort((a, b) => b.read - a.read);
  const dropped = droppedInAll(sources), kept = sources.map(({ kept }) => kept);
  const total = (key: "read" | "passed" | "characters") => sum(sources.map((it) => it[key]));
  const figures = {
    "pages read": total("read"),
    "pages dropped": total("read") - total("passed"),
    [`${rows} kept`]: sum(kept.map(({ count }) => count)),
    "characters kept": total("characters"),
  };
  const languages = [...statistics.languages].map(([code, value]) => ({
    label: code ? languageName(code) : "unknown",
    value,
  }));
  const yields = sources.slice(0, CHART_ROWS)
    .map((it) => ({ label: it.name, value: it.passed, of: it.read, note: keptOf(it) }));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<h1>${title}</h1>
<p class="quiet">${escapeMarkup(commandLine(spec))}</p>
<div class="figures">${
    Object.entries(figures).map(([name, value]) =>
      `<div><b>${formatNumber(value)}</b>${name}</div>`
    ).join("")
  }</div>
<div class="grid">
${chart("Pages kept, by source", yields)}
${chart("Dropped, by reason", dropped.map((each) => ({ label: labelOf(each), value: each.count })))}
${chart(`Kept ${rows}, by length in characters`, lengthBars(statistics.lengths))}
${chart("Pages with text, by detected language", byValue(languages).slice(0, CHART_ROWS))}
</div>
<h2>Samples of what was kept</h2>
<div class="grid">${quotes(spread(kept, KEPT_SAMPLES)) || "None"}</div>
<h2>Samples of what was dropped</h2>
<div class="grid dropped">${
    dropped.map((it) => droppedSection(it, spec, DROPPED_SAMPLES)).join("\n") || "None"
  }</div>
<h2>Each source, from the one that gave least</h2>
${
    sources.toSorted((a, b) => share(a) - share(b)).map((it, rank) => sourceSection(it, rank, spec))
      .join("\n")
  }
</html>
`;
}
