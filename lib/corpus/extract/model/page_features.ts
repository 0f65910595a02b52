// The numbers that tell a listing from an article, one row per page. A listing's text comes in
// teasers, each under a link to another page. Changing any of them needs `deno task train`.

import type { Page } from "../parse/page.ts";
import { INSIDE, TAG } from "../parse/tags.ts";
import { type Features, ROW_LENGTH } from "./features.ts";
import { indexOfMax, isMostOf, sumByGroup } from "./outline.ts";
import { addressFeatures, statedFeatures } from "./page_hints.ts";
import { float64s, int32s } from "./scratch.ts";
import { ELLIPSIS, SHAPE, STOP } from "./text_shape.ts";

const AROUND_PAGE = INSIDE.nav | INSIDE.aside | INSIDE.footer;
const PARAGRAPH_LENGTH = 150;

function largest(values: Float64Array): number {
  return values[indexOfMax(values)] ?? 0;
}

/** Where a title leads: to another site, or to another page of this one. */
const AWAY = 1, WITHIN = 2;
/** A page's first links are its menu. */
const MENU_LINKS = 40;

const addressOf = ({ html, blocks }: Page, n: number): string =>
  html.slice(blocks[n].hrefStart, blocks[n].hrefEnd);
const hostOf = (address: string): string =>
  /^(?:https?:)?\/\/(?:www\.)?([^/?#]*)/.exec(address)?.[1] ?? "";

/** The host that the menu links to most. This is known even of a page without an address. */
function ownHost(page: Page): string {
  const counts = new Map<string, number>();
  let own = "";
  for (let n = 0, seen = 0; n < page.blocks.length && seen < MENU_LINKS; n++) {
    if (page.blocks[n].linkKind < 2) continue;
    const host = hostOf(addressOf(page, n)), count = (counts.get(host) ?? 0) + 1;
    counts.set(host, count);
    if (count > (counts.get(own) ?? 0)) own = host;
    seen++;
  }
  return own;
}

/** By block: `AWAY` or `WITHIN` for a title, and 0 for any other block or the page's own title. */
function titleKinds({ page, teasers, outline }: Features, url: URL | null): Int32Array {
  const kinds = int32s(page.blocks.length);
  const site = ownHost(page), path = url ? url.pathname + url.search : "";
  for (let n = 0; n < kinds.length; n++) {
    if (!teasers.isTitle[n]) continue;
    const address = addressOf(page, n), host = hostOf(address), { text } = page.blocks[n];
    if (path.length > 3 && address.endsWith(path)) continue;
    if (text === outline.headlineText || isMostOf(text, page.metadata.title)) continue;
    kinds[n] = !host || host === site || url?.hostname.endsWith(host) ? WITHIN : AWAY;
  }
  return kinds;
}

/** What the text is like, where each block counts by its weight. */
function textFeatures(
  features: Features,
  kinds: Int32Array,
  weightOf: (block: number) => number,
): number[] {
  const { rows, outline, teasers, page: { blocks } } = features, { length } = outline;
  const sums = float64s(16), byContainer = float64s(outline.parent.length);
  let total = 1, free = 0, run = 0, longestRun = 0;
  for (let n = 0; n < blocks.length; n++) {
    const weight = weightOf(n), block = blocks[n], row = n * ROW_LENGTH;
    if (kinds[n] || block.images > 0 && length[n] < PARAGRAPH_LENGTH) run = 0;
    if (weight < 0.5) continue;
    const card = teasers.cardTitle[n], heading = teasers.headingTitle[n];
    const cardKind = card < 0 ? 0 : kinds[card], headingKind = heading < 0 ? 0 : kinds[heading];
    const title = card < 0 ? heading : card,
      isTeaser = cardKind === WITHIN || headingKind === WITHIN;
    const isCut = rows[row + SHAPE.last] === ELLIPSIS ||
      block.endsInLink && /…|\.\.\./.test(block.text.slice(-40));
    total += weight;
    let at = 0;
    sums[at++] += weight * block.linked;
    sums[at++] += weight * Math.min(length[n], 600);
    sums[at++] += weight * +(rows[row + SHAPE.last] === STOP);
    sums[at++] += weight * +isCut;
    sums[at++] += weight * +(cardKind === WITHIN);
    sums[at++] += weight * +(headingKind === WITHIN);
    sums[at++] += weight * +(cardKind === AWAY || headingKind === AWAY);
    sums[at++] += weight *
      +(title >= 0 && title !== n &&
        (teasers.target[n] === teasers.target[title] ||
          teasers.target[n + 1] === teasers.target[title]));
    sums[at++] += weight * +((block.element.inside & INSIDE.heading) !== 0);
    sums[at++] += weight * +(block.element.box.tag === TAG.p);
    sums[at++] += weight * +((block.element.inside & INSIDE.item) !== 0);
    sums[at++] += weight * +(block.images > 0);
    sums[at++] += weight * +(rows[row + SHAPE.money] > 0);
    sums[at++] += weight * rows[row + SHAPE.digits];
    sums[at++] += weight * +(n > outline.headline);
    sums[at++] += weight * +(n > 0 && length[n - 1] > PARAGRAPH_LENGTH);
    if (isTeaser || isCut || length[n] < PARAGRAPH_LENGTH / 2) continue;
    const prose = weight * (1 - block.linked);
    free += prose;
    byContainer[outline.container(n)] += prose;
    longestRun = Math.max(longestRun, run += prose);
  }
  const richest = largest(byContainer);
  return [
    ...sums.map((sum) => sum / total),
    total,
    total / (outline.textLength[0] + 1),
    free,
    free / total,
    richest,
    richest / total,
    longestRun,
    longestRun / total,
  ];
}

/** How many titles there are, and what comes between the headline and the first of them. */
function titleFeatures(features: Features, kinds: Int32Array, chances: Float32Array): number[] {
  const { outline, sameStyle, rows, page: { blocks } } = features, { headline, length } = outline;
  let titles = 0, headings = 0, headingLength = 0, likely = 0, pictured = 0, prices = 0, h1s = 0;
  let lead = 0, leadBlocks = -1, opening = 0, isLead = true;
  for (let n = 0; n < blocks.length; n++) {
    const { element: { inside }, linked, images } = blocks[n];
    if (inside & INSIDE.h1) h1s++;
    if (inside & AROUND_PAGE) continue;
    if (rows[n * ROW_LENGTH + SHAPE.money] > 0 && length[n] < 40) prices++;
    const isAfter = n > headline, prose = length[n] > 60 ? length[n] * (1 - linked) : 0;
    if (kinds[n] === WITHIN) {
      titles++;
      likely += chances[n];
      pictured += +(images > 0);
      if (inside & INSIDE.heading) headings++, headingLength += length[n];
      if (isAfter && isLead && (inside & INSIDE.heading || images > 0)) {
        isLead = false, leadBlocks = n - headline;
      }
    }
    if (isAfter && isLead) lead += prose;
    if (isAfter && n < headline + 20) opening += prose;
  }
  const alike = largest(
    sumByGroup(
      sameStyle,
      (n) => +(kinds[n] === WITHIN && !(blocks[n].element.inside & AROUND_PAGE)),
    ),
  );
  const headlineLength = headline < 0 ? 0 : length[headline];
  return [
    titles,
    titles / blocks.length,
    headings,
    likely,
    pictured,
    prices,
    h1s,
    lead,
    leadBlocks,
    opening,
    alike,
    headlineLength,
    headlineLength / (headingLength / headings || 50),
    blocks[headline]?.linked ?? -1,
    blocks.length,
  ];
}

/** `chances` is, by block, the chance that it is content. */
export function pageFeatures(
  features: Features,
  chances: Float32Array,
  address?: string | null,
): Float32Array {
  const { outline: { length }, page: { blocks } } = features;
  const url = address?.startsWith("http") ? URL.parse(address) : null,
    kinds = titleKinds(features, url);
  return new Float32Array([
    ...textFeatures(features, kinds, (n) => chances[n] * length[n]),
    ...textFeatures(features, kinds, (n) => blocks[n].element.inside & AROUND_PAGE ? 0 : length[n]),
    ...titleFeatures(features, kinds, chances),
    ...statedFeatures(features),
    ...addressFeatures(url),
  ]);
}
