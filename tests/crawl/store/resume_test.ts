import { appendFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { assert } from "../../_deps.ts";
import { tempFolder } from "../../_helpers.ts";
import { articles, crawlSite, failure, page, startSite, storedPaths } from "../_site.ts";

Deno.test("a torn record is cut off, and a file that has lost pages is noticed", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(12));
  const warc = folder.path("site", "site-00001.warc.gz");
  assert.equal((await crawlSite(site, folder, { maxPages: 5 })).sites[0].outcome, "page limit");
  appendFileSync(warc, Deno.readFileSync(warc).subarray(0, 50));
  await crawlSite(site, folder);
  assert.equal(storedPaths(folder.path("site")).length, 12);
  assert.equal(site.paths().length, 12);
  Deno.truncateSync(warc, 100);
  await assert.rejects(crawlSite(site, folder), /has lost pages/);
});

Deno.test("a frontier from a newer release is refused", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(1));
  await crawlSite(site, folder);
  const db = new DatabaseSync(folder.path("site", ".crawl", "frontier.sqlite"));
  db.exec("PRAGMA user_version = 3");
  db.close();
  await assert.rejects(crawlSite(site, folder), /newer release/);
});

Deno.test("refresh revisits the start page and its links, then follows only new URLs", async () => {
  using folder = tempFolder();
  const routes = {
    "/": page(["/news"]),
    "/news": page(["/", "/old"]),
    "/old": page(),
    "/new": page(["/old"]),
  };
  await using site = startSite(routes);
  await crawlSite(site, folder);
  routes["/news"] = page(["/", "/old", "/new"]);
  assert.equal((await crawlSite(site, folder)).sites[0].outcome, "already finished");
  await crawlSite(site, folder, { refresh: true });
  assert.deepEqual(site.paths().slice(3), ["/", "/news", "/new"]);
  assert.deepEqual(storedPaths(folder.path("site")), ["/", "/new", "/news", "/old"]);
});

Deno.test("failed URLs are listed, and tried again only with retryFailed", async () => {
  using folder = tempFolder();
  const routes = { "/": page(["/a"]) };
  await using site = startSite(routes);
  await crawlSite(site, folder);
  routes["/a"] = page();
  const [{ failedList }] = (await crawlSite(site, folder)).sites;
  assert.deepEqual(JSON.parse(Deno.readTextFileSync(failedList)), {
    url: site.url("/a"),
    reason: "HTTP 404",
  });
  assert.equal((await crawlSite(site, folder, { retryFailed: true })).pages, 1);
  assert.throws(() => Deno.statSync(failedList));
});

Deno.test("a host that goes down keeps its queue for the next run", async () => {
  using folder = tempFolder();
  let isDown = false;
  await using site = startSite((path) =>
    isDown && path !== "/robots.txt" ? failure(500) : articles(60)(path)
  );
  await crawlSite(site, folder, { maxPages: 10 });
  isDown = true;
  const [{ outcome, failed }] =
    (await crawlSite(site, folder, { timeout: 0.4, hostConcurrency: 8 })).sites;
  assert.deepEqual([outcome, failed], ["unavailable", 0]);
  isDown = false;
  assert.equal((await crawlSite(site, folder)).sites[0].totalPages, 60);
});

Deno.test("a WARC file that was moved away is never written again", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(5));
  await crawlSite(site, folder, { maxPages: 2 });
  Deno.renameSync(folder.path("site", "site-00001.warc.gz"), folder.path("moved"));
  await crawlSite(site, folder);
  assert.ok(Deno.statSync(folder.path("site", "site-00002.warc.gz")).isFile);
  assert.equal(storedPaths(folder.path("site")).length, 3);
});

Deno.test("a page's file is synced before it is named, and then its name", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(5));
  const pages = folder.path("site"), file = Deno.FsFile.prototype, { sync, syncData } = file;
  const named = () => readdirSync(pages).filter((name) => name !== ".crawl");
  const inodeOf = (name) => Deno.statSync(join(pages, name)).ino;
  const syncedUnnamed = new Set();
  let syncedNames = [];
  file.syncData = function () {
    const { ino } = this.statSync();
    if (!named().map(inodeOf).includes(ino)) syncedUnnamed.add(ino);
    return syncData.call(this);
  };
  file.sync = function () {
    if (this.statSync().ino === inodeOf(".")) syncedNames = named();
    return sync.call(this);
  };
  try {
    await crawlSite(site, folder, { store: "files" });
  } finally {
    Object.assign(file, { sync, syncData });
  }
  assert.equal(named().filter((name) => syncedUnnamed.has(inodeOf(name))).length, 5);
  assert.deepEqual(syncedNames, named());
});
