import { gzipSync } from "node:zlib";
import { assert } from "../../_deps.ts";
import { encode, tempFolder } from "../../_helpers.ts";
import {
  articles,
  crawlSite,
  ENGLISH,
  html,
  page,
  redirect,
  startSite,
  storedPages,
  storedPaths,
  TAMIL,
} from "../_site.ts";

const urlset = (urls) =>
  `<urlset>${urls.map((url) => `<url><loc>${url}</loc></url>`).join("")}</urlset>`;

Deno.test("links are followed in scope, by <base>, and not past nofollow", async () => {
  using folder = tempFolder();
  await using site = startSite({
    "/ta":
      page(["/tamil", "/ta/a#x", "/ta/a?utm_medium=y", "/ta/த", "/ta/b?x=1&amp;y=2", "/ta/p.jpg"]) +
      `<a rel="ugc nofollow" href="/ta/no">x</a><script>"<a href='/ta/no'>"</script>`,
    "/ta/a": page(["c"], ENGLISH, '<base href="/ta/deep/"><meta name="ROBOTS" content="noindex">'),
    "/ta/deep/c": () => html(page(["/ta/no"]), { "x-robots-tag": "nofollow" }),
    "/ta/%E0%AE%A4": page(),
    "/ta/b?x=1&y=2": page(),
  });
  await crawlSite(site, folder, { start: "/ta" });
  const stored = ["/ta", "/ta/%E0%AE%A4", "/ta/b?x=1&y=2", "/ta/deep/c"];
  assert.deepEqual(storedPaths(folder.path("site")), stored);
  assert.deepEqual(site.paths().sort(), [...stored, "/ta/a"].sort());
});

Deno.test("every redirect hop is checked, and a target is stored once", async () => {
  using folder = tempFolder();
  await using site = startSite({
    "/robots.txt": () => new Response("User-agent: *\nDisallow: /in/secret"),
    "/in/": page(["out", "1", "2", "loop", "hidden"]),
    "/in/out": () => redirect("/in/on"),
    "/in/on": () => redirect("/outside"),
    "/in/1": () => redirect("/in/\xE0\xAE\xA4"),
    "/in/2": () => redirect("/in/%E0%AE%A4"),
    "/in/%E0%AE%A4": page(),
    "/in/loop": () => redirect("/in/loop"),
    "/in/hidden": () => redirect("/in/secret"),
  });
  const report = await crawlSite(site, folder, { start: "/in/" });
  assert.deepEqual(storedPaths(folder.path("site")), ["/in/", "/in/%E0%AE%A4"]);
  assert.ok(!site.paths().includes("/outside") && !site.paths().includes("/in/secret"));
  assert.match(Deno.readTextFileSync(report.sites[0].failedList), /loop.*more than 10 redirects/);
});

Deno.test("a charset only in <meta>, or misspelt, is decoded by the page's own", async () => {
  using folder = tempFolder();
  const latin = Uint8Array.from(
    '<meta charset="windows-1252"><a href="/b">caf\xE9</a>',
    (c) => c.charCodeAt(0),
  );
  await using site = startSite({
    "/": () => html(latin),
    "/b": () =>
      html(gzipSync(TAMIL), {
        "content-type": "text/html; charset=uft-8",
        "content-encoding": "gzip",
      }),
  });
  await crawlSite(site, folder, { store: "files" });
  const pages = storedPages(folder.path("site")).sort((a, b) => a.url.length - b.url.length);
  assert.deepEqual(Object.keys(pages[0]), ["html", "source", "url", "timestamp", "charset"]);
  assert.equal(pages[0].charset, "windows-1252");
  assert.deepEqual(Object.keys(pages[1]), ["html", "source", "url", "timestamp"]);
  assert.match(pages[0].html, /café/);
  assert.equal(pages[1].html, TAMIL);
});

Deno.test("sitemaps are read through robots.txt and indexes, even if gzipped twice", async () => {
  using folder = tempFolder();
  await using site = startSite({
    "/robots.txt": () => new Response(`Sitemap: ${site.url("/index.xml")}`),
    "/index.xml":
      "<?xml version='1.0'?><sitemapindex><sitemap><loc><![CDATA[/a.xml.gz]]></loc></sitemap></sitemapindex>",
    "/a.xml.gz": () =>
      new Response(
        gzipSync(gzipSync(encode(urlset([site.url("/a?b&amp;c"), "http://127.0.0.2:1/"])))),
        {
          headers: { "content-encoding": "gzip" },
        },
      ),
    "/": page(),
    "/a?b&c": page(["/linked"]),
    "/linked": page(),
  });
  const report = await crawlSite(site, folder, { sitemap: true });
  assert.deepEqual(storedPaths(folder.path("site")), ["/", "/a?b&c", "/linked"]);
  assert.equal(report.failed, 0);
  const source = { name: "listed", sitemap: site.url("/a.xml.gz"), sitemapOnly: true };
  await crawlSite(site, folder, { start: "/elsewhere", source });
  assert.deepEqual(storedPaths(folder.path("listed")), ["/a?b&c"]);
});

Deno.test("all of a long sitemap is queued, in its order", async () => {
  using folder = tempFolder();
  const paths = Array.from({ length: 12_000 }, (_, n) => `/article/${n + 1}`);
  await using site = startSite((path) => path === "/map" ? urlset(paths) : page());
  const source = { sitemap: site.url("/map"), sitemapOnly: true };
  const { queued } = await crawlSite(site, folder, { source, maxPages: 2 });
  assert.deepEqual([storedPaths(folder.path("site")), queued], [paths.slice(0, 2), 11_998]);
});

Deno.test("an endless path and a calendar are cut off, and the log says so", async () => {
  using folder = tempFolder();
  await using site = startSite((path) => {
    if (path === "/") return page(["/loop/", "/events/2020/1"]);
    if (path.startsWith("/loop/")) return page(["more/"]);
    const [year, month] = path.split("/").slice(2).map(Number);
    const link = (step) => new Date(Date.UTC(year, month - 1 + step)).toISOString().slice(0, 7);
    if (year) return page([-1, 1].map((step) => `/events/${link(step).replace("-", "/")}`), path);
  });
  const traps = [];
  const onEvent = ({ type, message }) => type === "trap" && traps.push(message);
  const report = await crawlSite(site, folder, { onEvent, maxPages: 1000 });
  assert.equal(report.sites[0].outcome, "finished");
  assert.match(traps.join("\n"), /repeats.*\n.*events\/N\/N gave nothing new$/);
});

Deno.test("calendars with no date in the URL are cut off, but no chain of real pages", async () => {
  using folder = tempFolder();
  const wordsOf = (id) => String(id).replace(/\d/g, (digit) => "abcdefghij"[digit]);
  await using site = startSite((path) => {
    if (path === "/") return page(["/agenda?m=1", "/view/1z", "/node/1", "/article/1"]);
    const id = Number(/\d+/.exec(path)?.[0]);
    const next = [path.replace(id, id + 1)];
    if (/agenda|view/.test(path)) return page(next, `No events in ${wordsOf(id % 12)} ${id}`);
    if (id) return page(id < 400 ? next : [], path.includes("node") ? wordsOf(id) : ENGLISH);
  });
  const report = await crawlSite(site, folder, { hostConcurrency: 4, maxPages: 2000 });
  assert.equal(report.sites[0].outcome, "finished");
  assert.equal(site.paths().filter((path) => /node|article/.test(path)).length, 800);
});

Deno.test("numbered articles are no trap, nor are dated ones with words of their own", async () => {
  using folder = tempFolder();
  const numbered = articles(700);
  await using site = startSite((path) => {
    const id = Number(/^\/2020\/05\/0(\d+)$/.exec(path)?.[1]);
    if (path === "/") return numbered(path) + page(["/2020/05/01"]);
    const words = String(id).replace(/\d/g, (digit) => "abcdefghij"[digit]);
    return id ? page(id < 400 ? [`/2020/05/0${id + 1}`] : [], words) : numbered(path);
  });
  assert.equal((await crawlSite(site, folder, { hostConcurrency: 8 })).pages, 1100);
});

Deno.test("patterns and depth bound a crawl, and a run with looser ones goes on", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(40));
  await crawlSite(site, folder, { maxDepth: 1, include: ["/article/"], exclude: ["/[345]$"] });
  assert.deepEqual(storedPaths(folder.path("site")), ["/", "/article/1", "/article/2"]);
  assert.equal((await crawlSite(site, folder)).pages, 37);
  assert.equal(site.paths().length, 40);
});

Deno.test("a language steers the page budget to at least three times as many pages", async () => {
  using folder = tempFolder();
  const isTamil = (id) => id % 10 === 7;
  await using site = startSite((path) => {
    const id = Number(path.slice(1));
    const anywhere = (n) => (id * 7919 + n * 104_729 + 1) % 3000;
    const target = (n) => isTamil(id) && n < 8 ? anywhere(n) * 10 % 3000 + 7 : anywhere(n);
    const links = Array.from({ length: 10 }, (_, n) => `/${target(n)}`);
    return page(links, isTamil(id) ? TAMIL : ENGLISH);
  });
  const tamilPages = async (name, lang) => {
    await crawlSite(site, folder, { source: { name }, lang, maxPages: 200 });
    const pages = storedPages(folder.path(name));
    assert.equal(pages.length, 200);
    return pages.filter(({ html }) => html.includes(TAMIL)).length;
  };
  const [plain, steered] = [await tamilPages("plain"), await tamilPages("steered", "ta")];
  assert.ok(plain > 10 && steered >= 3 * plain, `${steered} against ${plain}`);
});

Deno.test("a long archive of bare links to dated articles is no trap", async () => {
  using folder = tempFolder();
  const day = (n) => `/${new Date(Date.UTC(2020, 0, n)).toISOString().slice(0, 10)}/`;
  const routes = { "/": page([day(1)]) };
  for (let n = 1; n <= 330; n++) {
    routes[day(n)] = page([day(n + 1), `${n}.html`]);
    routes[`${day(n)}${n}.html`] = page([], "la ".repeat(n));
  }
  await using site = startSite(routes);
  assert.equal((await crawlSite(site, folder)).pages, 661);
});
