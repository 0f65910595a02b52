import { DatabaseSync } from "node:sqlite";
import { assert } from "../../_deps.ts";
import { tempFolder } from "../../_helpers.ts";
import { articles, hang, startSite, storedPages, storedPaths, until } from "../_site.ts";
import { clientOf, serve } from "./_server.ts";

const project = "webcorpus";
const TIME = /^\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{6}$/;

Deno.test("the project, its spiders and its version are listed, and errors are scrapyd's", async () => {
  using folder = tempFolder();
  await using server = await serve(folder.root);
  const { node_name, ...projects } = await server.get("listprojects.json");
  assert.deepEqual([node_name, projects], [Deno.hostname(), { status: "ok", projects: [project] }]);
  const { spiders } = await server.get("listspiders.json", { project });
  assert.deepEqual(spiders, ["recursive-spider", "sitemap-spider"]);
  assert.equal((await server.get("listversions.json", { project })).versions.length, 1);
  assert.equal((await server.get("status.json", { job: "none" })).currstate, null);
  assert.equal((await server.cancel("none")).prevstate, null);
  const home_url = "http://127.0.0.1:1/";
  folder.write("notes", "");
  const errors = [
    [server.post("schedule.json", { project }), /^'spider' parameter is required$/],
    [server.post("schedule.json"), /^'project' parameter is required$/],
    [server.post("cancel.json", { project }), /^'job' parameter is required$/],
    [server.get("status.json"), /^'job' parameter is required$/],
    [server.get("listspiders.json"), /^'project' parameter is required$/],
    [server.get("listjobs.json", { project: "x" }), /^project 'x' not found$/],
    [server.get("schedule.json"), /expected POST/],
    [server.post("listjobs.json"), /expected GET/],
    [server.trySchedule({ spider: "x" }), /^spider 'x' not found$/],
    [server.trySchedule({}), /'home_url' parameter is required/],
    [server.trySchedule({ home_url: "file:///a" }), /not an http or https URL/],
    [server.trySchedule({ home_url, priority: "high" }), /^priority is invalid/],
    [server.trySchedule({ home_url, jobid: "../a" }), /^jobid is invalid/],
    [server.trySchedule({ home_url, lang: "tamil" }), /its code is ta/],
    [server.trySchedule({ home_url, setting: "DEPTH_LIMIT=deep" }), /^DEPTH_LIMIT is invalid/],
    [
      server.trySchedule({ home_url, setting: "DOWNLOAD_TIMEOUT=0" }),
      /^DOWNLOAD_TIMEOUT .*above 0/,
    ],
    [server.trySchedule({ home_url, setting: "DEPTH_LIMIT = deep" }), /^DEPTH_LIMIT is invalid/],
    [server.trySchedule({ home_url: [home_url, `${home_url}b`] }), /^'home_url' is given 2 values/],
    ...["source_name", "html_path", "log_path"]
      .map((key) => [server.trySchedule({ home_url, [key]: "notes" }), /is a file, not a folder/]),
    ...["addversion", "delversion", "delproject"]
      .map((name) => [server.post(`${name}.json`, { project }), /deploys no Python code/]),
  ];
  for (const [reply, message] of errors) {
    assert.equal((await reply).status, "error");
    assert.match((await reply).message, message);
  }
  for (const [path, status] of [["schedule.json", 200], ["x.json", 404], ["logs/x.log", 404]]) {
    const response = await fetch(server.url + path);
    assert.deepEqual([response.status, (await response.json()).status], [status, "error"]);
  }
});

Deno.test("a job writes webcorpus's files and two logs, and heeds Scrapy's settings", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(100));
  await using server = await serve(folder.root);
  const job = await server.schedule({
    home_url: site.url(),
    source_name: "bbc",
    lang: "ta",
    html_path: folder.path("html"),
    log_path: folder.path("logs"),
    setting: ["DOWNLOAD_DELAY=0", "CLOSESPIDER_PAGECOUNT=7", "USER_AGENT=Mine/1 (a=b)", "ODD=1"],
  });
  assert.match(job, /^[\da-f]{32}$/);
  assert.equal((await server.ended(job)).outcome, "page limit");
  const pages = storedPages(folder.path("html", "bbc"));
  assert.equal(pages.length, 7);
  assert.deepEqual(Object.keys(pages[0]), ["html", "source", "url", "timestamp"]);
  assert.equal(site.requests[0].headers.get("user-agent"), "Mine/1 (a=b)");
  const log = await server.log(job);
  assert.deepEqual(log.match(/ignored: .*/g), ["ignored: the setting ODD has no effect here"]);
  assert.equal(Deno.readTextFileSync(folder.path("logs", `bbc-${job}.log`)), log);

  await server.post("api/resume", { job });
  assert.equal((await server.ended(job)).pages, 14);
  const setting = ["DOWNLOAD_DELAY=0", "DEPTH_LIMIT=1", "CLOSESPIDER_PAGECOUNT=0"];
  const shallow = await server.schedule({ home_url: site.url(), source_name: "w", setting });
  assert.equal((await server.ended(shallow)).pages, 6);
  assert.ok(Deno.statSync(folder.path("w", "w-00001.warc.gz")).isFile);
});

Deno.test("the sitemap spider stores what the sitemap lists", async () => {
  using folder = tempFolder();
  const pages = articles(30);
  await using site = startSite((path) => path === "/map" ? site.url("/article/2") : pages(path));
  await using server = await serve(folder.root);
  const form = {
    home_url: site.url(),
    sitemap_url: site.url("/map"),
    source_name: "s",
    lang: "ta",
  };
  await server.ended(await server.schedule({ spider: "sitemap-spider", ...form }));
  assert.deepEqual(storedPaths(folder.path("ta", "s")), ["/article/2"]);
});

Deno.test("jobs queue by priority, are listed and cancelled, and outlast a restart", async () => {
  using folder = tempFolder();
  await using site = startSite(hang);
  const ids = (jobs) => jobs.map(({ id }) => id);
  {
    await using server = await serve(folder.root, { maxJobs: 1 });
    for (const [jobid, priority] of [["first", 0], ["low", -1], ["plain", 0], ["high", 2.5]]) {
      await server.schedule({ home_url: site.url(), source_name: jobid, jobid, priority });
    }
    assert.match((await server.trySchedule({ jobid: "low" })).message, /is taken/);
    const { pending, running: [running] } = await server.get("listjobs.json");
    assert.deepEqual(ids(pending), ["high", "plain", "low"]);
    assert.deepEqual(pending[0], {
      ...{ id: "high", project, spider: "recursive-spider", version: null },
      settings: { DOWNLOAD_DELAY: "0" },
      args: { home_url: site.url(), source_name: "high" },
    });
    assert.match(running.start_time, TIME);
    assert.equal(running.pid, Deno.pid);
    assert.equal(running.log_url, "/logs/webcorpus/recursive-spider/first.log");
    assert.equal((await server.cancel("plain")).prevstate, "pending");
    assert.equal((await server.cancel("first")).prevstate, "running");
    assert.equal((await server.ended("first")).outcome, "cancelled");
    await assert.rejects(serve(folder.root), /another server is using/);
  }
  await using server = await serve(folder.root, { maxJobs: 1 });
  const { pending, running, finished } = await server.get("listjobs.json", { project });
  assert.deepEqual([pending, running, finished].map(ids), [["low"], ["high"], ["first"]]);
  assert.match(finished[0].end_time, TIME);
  const counts = await server.get("daemonstatus.json");
  assert.deepEqual([counts.pending, counts.running, counts.finished], [1, 1, 1]);
});

Deno.test("jobs share a host's limit, and those of one folder take turns", async () => {
  using folder = tempFolder();
  const pages = articles(8);
  let active = 0, most = 0;
  await using site = startSite(async (path) => {
    most = Math.max(most, ++active);
    await new Promise((resolve) => setTimeout(resolve, 5));
    active--;
    return pages(path);
  });
  await using server = await serve(folder.root);
  const setting = ["DOWNLOAD_DELAY=0", "CONCURRENT_REQUESTS_PER_DOMAIN=1"];
  const jobs = await Array.fromAsync(
    ["a", "b", "a"],
    (source_name) => server.schedule({ home_url: site.url(), source_name, setting }),
  );
  const outcomes = await Array.fromAsync(jobs, async (job) => (await server.ended(job)).outcome);
  assert.deepEqual([outcomes, most], [["finished", "finished", "already finished"], 1]);
});

Deno.test("a job that failed says why", async () => {
  using folder = tempFolder();
  await using site = startSite({});
  await using server = await serve(folder.root);
  const job = await server.schedule({ home_url: site.url() });
  const { outcome, problem } = await server.ended(job);
  assert.deepEqual([outcome, problem], ["failed", `${site.url()}: HTTP 404`]);
  await until(async () => /job: failed: .*HTTP 404/.test(await server.log(job)));
});

Deno.test("repeated patterns add up", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(4));
  await using server = await serve(folder.root);
  const form = { home_url: site.url(), source_name: "s", exclude: ["/1$", "/2$"] };
  await server.ended(await server.schedule(form));
  assert.deepEqual(storedPaths(folder.path("s")), ["/", "/article/3"]);
});

Deno.test("a cancelled job's delay holds up no other job", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(4));
  await using server = await serve(folder.root);
  const home_url = site.url();
  const mistaken = await server.schedule({ home_url, setting: "DOWNLOAD_DELAY=3000" });
  await until(() => site.requests.length > 0);
  const beside = await server.schedule({ home_url, source_name: "beside" });
  await server.cancel(mistaken);
  const again = await server.schedule({ home_url });
  for (const job of [beside, again]) assert.equal((await server.ended(job)).pages, 4);
});

Deno.test("a job keeps its chart and errors through its end, a restart and a resume", async () => {
  using folder = tempFolder();
  const charted = Promise.withResolvers();
  await using site = startSite(() => charted.promise);
  const detailsOn = async (server) => {
    await server.ended("j");
    return await server.get("api/job", { job: "j" });
  };
  let details;
  {
    await using server = await serve(folder.root);
    await server.schedule({ home_url: site.url("/செய்தி/"), jobid: "j" });
    await until(async () => /UTC/.test((await server.get("api/job", { job: "j" })).rateChart));
    charted.resolve(undefined);
    details = await detailsOn(server);
    assert.match(details.rateChart, /UTC/);
    assert.equal(details.errors.length, 1);
  }
  await using server = await serve(folder.root);
  assert.deepEqual(await detailsOn(server), details);
  await server.post("api/resume", { job: "j" });
  const resumed = await detailsOn(server);
  assert.deepEqual(resumed.errors, details.errors);
  assert.equal(resumed.log.match(/failed: http\S+செய்தி\/: HTTP 404/g).length, 4);
  const found = async (search) => (await server.get("api/jobs", { search })).found;
  assert.deepEqual([await found("செய்தி"), await found("மழை")], [1, 0]);
});

Deno.test("scrapyd-client may double the slash, and a jobid may be any line without one", async () => {
  using folder = tempFolder();
  await using site = startSite(articles(2));
  await using server = await serve(folder.root);
  const client = clientOf(`${server.url}/`);
  for (const jobid of ["2027-01-02T05:48:07", "செய்தி 100% #1?", ".."]) {
    assert.equal(await client.schedule({ home_url: site.url(), jobid, log_path: "logs" }), jobid);
    await client.ended(jobid);
    const { log_url } = (await client.get("listjobs.json", { project })).finished.at(-1);
    assert.match(await (await fetch(server.url + log_url)).text(), /job: .*finished/);
  }
  assert.match(await client.log("2027-01-02T05:48:07"), /stored: /);
  assert.equal([...Deno.readDirSync(folder.path("logs"))].length, 3);
});

Deno.test("a history from a newer release is refused", async () => {
  using folder = tempFolder();
  const db = new DatabaseSync(folder.write(".server/jobs.sqlite", ""));
  db.exec("PRAGMA user_version = 3");
  db.close();
  await assert.rejects(serve(folder.root), /newer release/);
});

Deno.test("a server that cannot start leaves no timer and no lock", async () => {
  using folder = tempFolder();
  await assert.rejects(serve(folder.root, { workers: 0 }), /workers is 0/);
  await using _first = await serve(folder.root);
  const { setInterval } = globalThis, timers = [];
  globalThis.setInterval = (...args) => timers[timers.push(setInterval(...args)) - 1];
  using _restore = { [Symbol.dispose]: () => globalThis.setInterval = setInterval };
  await assert.rejects(serve(folder.root), /another server is using/);
  assert.equal(timers.length, 0);
});
