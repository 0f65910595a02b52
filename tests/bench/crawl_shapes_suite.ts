// The crawler on sites of unusual shapes, each at two sizes, of which the second is ten times the
// first. SLUICE_BENCH_ONLY keeps the shapes whose titles match it.

import { encode } from "../_helpers.ts";
import { page } from "../crawl/_site.ts";
import { compare, isChosen, quote, shell } from "./_measure.ts";
import { BODIES, crawl, expectPages, fresh, OUTPUT, serve, tamil, times } from "./_sites.ts";

const MB = 1e6;
const FEW_PAGES = 10;
const SLUGS = times(64, () => tamil(8).replaceAll(" ", "-"));

/** Text of `megabytes` that `make(n)` gives piece by piece. */
function filled(megabytes, make) {
  const pieces = [];
  for (let size = 0; size < megabytes * MB;) {
    pieces.push(make(pieces.length + 1));
    size += encode(pieces.at(-1)).length;
  }
  return pieces.join("");
}

/** A site with one unusual start page, of which a few pages are fetched. */
function startingWith(body, pages = FEW_PAGES, flags = "") {
  const bytes = encode(body);
  return { answer: (id) => id ? page() : bytes, pages, flags: `--max-pages ${pages} ${flags}` };
}

/** A site of small pages with 100 links each, 70 of which differ from page to page. */
function linked(pages, pathOf, text = undefined) {
  const targets = (id) => times(100, (n) => (n < 30 ? n : id * 70 + n - 29) % pages);
  return { pages, answer: (id) => page(targets(id).map((n) => n ? pathOf(n) : "/"), text) };
}

/** `extra` is what each entry has beside its address. */
const sitemap = (extra) => (megabytes, home) => {
  const entry = (n) => `<url><loc>${home}news/story-${n}</loc>${extra}</url>\n`;
  return startingWith(`<urlset>${filled(megabytes, entry)}</urlset>`, FEW_PAGES, "--sitemap");
};
const NEWS = `<news:news><news:title>${tamil(25)}</news:title></news:news>` +
  `<image:image><image:loc>/a.jpg</image:loc><image:caption>${
    tamil(25)
  }</image:caption></image:image>`;

const SHAPES = {
  "One page of prose, in MB": [1, (size) => startingWith(filled(size, () => BODIES[0]), 1)],
  "One page of links, in MB": [
    1,
    (size) => startingWith(filled(size, (n) => `<a href="/story-${n}">${n}</a>\n`)),
  ],
  "Pages of 5 MB": [10, (pages) => {
    const bytes = encode(page(times(pages, (n) => n ? `/${n}` : "/"), filled(5, () => BODIES[0])));
    return { pages, answer: () => bytes };
  }],
  "One sitemap of news, in MB": [5, sitemap(NEWS)],
  "One sitemap of bare addresses, in MB": [5, sitemap("<lastmod>2020-01-02</lastmod>")],
  "Small pages": [2000, (pages) => linked(pages, (n) => `/news/story-${n}`)],
  "Small pages with Tamil URLs": [
    2000,
    (pages) => linked(pages, (n) => `/செய்தி/${SLUGS[n % SLUGS.length]}-${n}`, tamil(100)),
  ],
};

for (const [title, [least, make]] of Object.entries(SHAPES)) {
  if (!isChosen(title)) continue;
  for (const size of [least, least * 10]) {
    await using site = serve((id) => answer(id));
    const { answer, pages, flags = "" } = make(size, site.url);
    const words = `${site.url} --name site --lang ta --delay 0 --host-concurrency 16 ${flags}`;
    await compare(`${title}: ${size}`, { crawl: fresh(crawl(words)) }, { runs: 1 });
    const warc = `gzip -dc ${quote(OUTPUT)}/site/*.warc.gz`;
    expectPages(Number(await shell(`${warc} | grep -ac '^WARC-Type: response'`)), pages);
  }
}
await shell(`rm -rf ${quote(OUTPUT)}`);
