import { existsSync, readdirSync } from "node:fs";
import { assert } from "../_deps.ts";
import { findProgram, runTool, tempFolder } from "../_helpers.ts";
import { runProgram } from "../codecs/_samples.ts";
import { LAYOUTS, STORIES } from "../corpus/_stories.ts";
import { fileServer } from "../input/_file_server.ts";
import { dumpOf, pageOf, randomDump, revisionOf } from "../mediawiki/_dumps.ts";
import {
  assertSameTree,
  checkpointOf,
  figuresOf,
  newsPages,
  startTool,
  succeed,
  writePacked,
} from "./_long_jobs.ts";
import { hasRedis, SOON_MISSED, startRedis } from "./_redis.ts";

const ignore = !hasRedis;
const TOOL = "wikidump-map";
/** Makes a unit or a few of each file. */
const SMALL = ["--chunk-size", "4000"];

/** A folder with four dumps, and a mapper that waits at page 250 for as long as `gate` exists. */
function dumps() {
  const folder = tempFolder();
  for (let n = 0; n < 4; n++) {
    const { xml } = randomDump({ seed: n, firstId: n * 100 + 1, textBytes: 300 });
    writePacked(folder, `in/${n}.xml${n === 1 ? ".gz" : ""}`, xml);
  }
  folder.write(
    "m.ts",
    `import { appendFileSync, existsSync } from "node:fs";
    export async function* page(page, { path }) {
      if (page.id === 250 && existsSync("gate")) appendFileSync("gate", "x");
      while (page.id === 250 && existsSync("gate")) await new Promise((go) => setTimeout(go, 10));
      for await (const { id, text } of page) yield { path, id, text };
    }`,
  );
  for (const name of ["alone", "queued"]) Deno.mkdirSync(folder.path(name));
  return Object.assign(folder, {
    options: { cwd: folder.root },
    arrivals: () => Deno.statSync(folder.path("gate")).size,
    assertSame: () => assertSameTree(folder.path("queued"), folder.path("alone")),
  });
}

/** Runs a job on one machine and on the queue. `argsIn(place)` gives its arguments. */
async function assertSameOnQueue(tool, folder, redis, argsIn) {
  const alone = await runTool(tool, argsIn("alone"), folder.options);
  const args = [...argsIn("queued"), ...SMALL, "--queue", redis.url];
  const queued = await runTool(tool, args, folder.options);
  assert.equal(queued.code, alone.code, queued.stderr);
  folder.assertSame();
  assert.deepEqual(redis.units(), []);
  return [alone.stderr, queued.stderr];
}

Deno.test("workers give the bytes that one machine would", { ignore }, async () => {
  using folder = dumps();
  await using redis = await startRedis();
  await using _first = await redis.worker(TOOL);
  await using _second = await redis.worker(TOOL);
  await using server = await fileServer({ bytes: Deno.readFileSync(folder.path("in/0.xml")) });
  const same = (args, name) =>
    assertSameOnQueue(TOOL, folder, redis, (place) => [...args, "-o", `${place}/${name}`]);

  const [alone, queued] = await same(["m.ts", "in", server.url()], "rows.csv.gz");
  assert.equal(figuresOf(queued), figuresOf(alone));
  await same(["pages", "in", "--limit", "150"], "rows.json");
  const parted = ["--sample", "0.8", "--test-share", "0.2", "--shard-size", "20kB", "--card"];
  await same(["m.ts", "in", ...parted], "set/{path}/{split}-{shard}.parquet");

  for (const part of [1, 2]) {
    const xml = dumpOf(pageOf(7, revisionOf(part, "text ".repeat(20_000))));
    folder.write(`parts/w-p7r${part}r${part}.xml`, xml);
  }
  folder.write(
    "m.ts",
    "export async function* page(p) { yield (await Array.fromAsync(p)).length; }",
  );
  await same(["m.ts", "parts"], "parts.jsonl");
  assert.equal(Deno.readTextFileSync(folder.path("queued/parts.jsonl")), "2\n");

  folder.write(
    "m.ts",
    "export function* page({ id }) { yield id < 350 ? { id } : { other: id }; }",
  );
  const failing = ["--checkpoint-seconds=1e9", "in"];
  assert.match((await same(["m.ts", ...failing], "new-key.csv"))[1], /a row has the key "other"/);

  Deno.truncateSync(folder.path("in/2.xml"), 30_000);
  const messages = await same(["pages", ...failing], "damaged.tsv");
  assert.equal(messages[1], messages[0]);
});

Deno.test("workers that are killed twice, or frozen, lose and double nothing", {
  ignore,
}, async () => {
  using folder = dumps();
  await succeed(TOOL, ["m.ts", "in", "-o", "alone/rows.tsv"], folder.options);
  folder.write("gate", "");
  await using redis = await startRedis();
  const args = ["m.ts", "in", "-o", "queued/rows.tsv", ...SMALL, "--queue", redis.url];
  await using job = startTool(TOOL, args, folder.options);
  for (const arrivals of [1, 2]) {
    await using _killed = await redis.worker(TOOL, SOON_MISSED);
    await job.reach(() => folder.arrivals() >= arrivals);
  }
  await using frozen = await redis.worker(TOOL, SOON_MISSED);
  await job.reach(() => folder.arrivals() >= 3);
  frozen.signal("SIGSTOP");
  await using _last = await redis.worker(TOOL, SOON_MISSED);
  await job.reach(() => folder.arrivals() >= 4);
  Deno.removeSync(folder.path("gate"));
  frozen.signal("SIGCONT");
  assert.equal((await job.ended).code, 0, job.log);
  folder.assertSame();
});

Deno.test("the submitter can be killed or interrupted, and Redis restarted", {
  ignore,
}, async () => {
  using folder = dumps();
  await succeed(TOOL, ["m.ts", "in", "-o", "alone/rows.jsonl.gz"], folder.options);
  folder.write("gate", "");
  await using redis = await startRedis();
  await using worker = await redis.worker(TOOL);
  const output = folder.path("queued/rows.jsonl.gz");
  const args = [
    "m.ts",
    "in",
    "-o",
    output,
    ...SMALL,
    "--checkpoint-seconds=0",
    "--queue",
    redis.url,
  ];
  {
    await using killed = startTool(TOOL, args, folder.options);
    await killed.reach(() => folder.arrivals() >= 1 && checkpointOf(output)?.position.input === 2);
  }
  await using interrupted = startTool(TOOL, args, folder.options);
  await interrupted.reach(() => /resuming/.test(interrupted.log));
  assert.equal((await interrupted.stop("SIGINT")).code, 130);

  await using job = startTool(TOOL, args, folder.options);
  const started = () => worker.log.split("started").length;
  await job.reach(() => /resuming/.test(job.log));
  const checkpoint = folder.path("queued/.rows.jsonl.gz.state/checkpoint.json");
  const savedAt = () => Deno.statSync(checkpoint).mtime.getTime();
  const [before, startedBefore] = [savedAt(), started()];
  await job.reach(() => savedAt() > before);
  await redis.restart();
  await job.reach(() => started() > startedBefore);
  Deno.removeSync(folder.path("gate"));
  assert.equal((await job.ended).code, 0, job.log);
  folder.assertSame();
  const first = worker.log.match(/started in\/0\.xml.*/g);
  assert.deepEqual(first, [...new Set(first)], "a finished unit was run again");
});

Deno.test("a unit that keeps failing is reported with its error", { ignore }, async () => {
  using folder = dumps();
  await using redis = await startRedis();
  const args = ["pages", "in/0.xml", "-o", "queued/rows.jsonl", "--queue", redis.url];
  await using job = startTool(TOOL, args, folder.options);
  await job.reach(() => redis.units().length > 0);
  Deno.removeSync(folder.path("in/0.xml"));
  await using worker = await redis.worker(TOOL);
  assert.equal((await job.ended).code, 1);
  assert.match(job.log, /in\/0.xml keeps failing: this worker cannot see in\/0.xml; .*\(on .+\)/);
  assert.match(worker.log, /cannot see in\/0.xml/);
  assert.ok(!existsSync(folder.path("queued/rows.jsonl")));
  assert.equal((await worker.stop("SIGINT")).code, 130);
});

Deno.test("a worker hands its unit back at SIGTERM", { ignore }, async () => {
  using folder = dumps();
  folder.write("gate", "");
  await using redis = await startRedis();
  await using worker = await redis.worker(TOOL);
  const args = ["m.ts", "in/2.xml", "-o", "queued/rows.jsonl", "--queue", redis.url];
  await using job = startTool(TOOL, args, folder.options);
  await job.reach(() => folder.arrivals() >= 1);
  assert.equal((await worker.stop("SIGTERM")).code, 130);
  const [active, waiting] = ["active", "wait"].map((list) =>
    Number(redis.ask("llen", `bull:{sluice-${TOOL}}:${list}`))
  );
  assert.deepEqual([active, waiting], [0, 1]);
});

Deno.test("process removes duplicates across its workers' parts", { ignore }, async () => {
  using folder = dumps();
  for (let n = 0; n < 3; n++) folder.write(`pages/${n}.jsonl`, newsPages(40, n * 40));
  folder.write("pages/1.bin", "%PDF-1.7\0");
  folder.write("pages/0.html", LAYOUTS.modern(STORIES.ta));
  await using redis = await startRedis();
  await using _worker = await redis.worker("process");
  const common = ["pages", "--lang", "ta", "--on-error", "skip"];
  const [alone, queued] = await assertSameOnQueue("process", folder, redis, (place) => [
    ...["extract_sents", ...common, "--unique", "-o", `${place}/lines.csv`],
    ...["--rejects", `${place}/rejects.jsonl`],
  ]);
  assert.equal(figuresOf(queued), figuresOf(alone));
  assert.match(queued, /duplicate.*1 skipped/);
  const toFolder = (place) => ["extract_arts", ...common, "-o", `${place}/articles`];
  await assertSameOnQueue("process", folder, redis, toFolder);
  assert.ok(readdirSync(folder.path("queued/articles/news")).length > 50);
});

Deno.test("a password and TLS work, and the password is never shown", {
  ignore: ignore || !findProgram("openssl"),
}, async () => {
  using folder = dumps();
  const openssl = (name, words) =>
    runProgram("openssl", [
      ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes".split(" "),
      ...`-subj /CN=${name} -keyout ${name}.key -out ${name}.pem ${words}`.trim().split(" "),
    ], folder.root);
  openssl("ca", "");
  openssl(
    "server",
    "-CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE",
  );
  await using redis = await startRedis((port) => [
    ...["--port", "0", "--tls-port", port, "--tls-auth-clients", "no", "--requirepass", "se/cret"],
    ...["--tls-cert-file", folder.path("server.pem"), "--tls-key-file", folder.path("server.key")],
  ]);
  const host = `127.0.0.1:${redis.port}`;
  const env = { NODE_EXTRA_CA_CERTS: folder.path("ca.pem") };
  await using worker = await redis.worker(TOOL, {
    queue: `rediss://${host}`,
    env: { ...env, SLUICE_QUEUE_PASSWORD: "se/cret" },
  });
  const job = ["pages", "in/0.xml", "-o", "rows.jsonl", "--force", "--debug"];
  for (
    const [flag, code, message, trust = env] of [
      [`--queue=rediss://:se%2Fcret@${host}`, 0, /100 rows/],
      [`--queue=rediss://:se%2Fcret@${host}`, 1, /cannot use the queue .*certificate/i, {}],
      [`--queue=rediss://:secret@${host}`, 1, /WRONGPASS.*SLUICE_QUEUE_PASSWORD/],
      [`--queue=rediss://:se/cret@${host}`, 2, /percent-encode/],
      [`--qeueu=rediss://:secret@${host}`, 2, /unknown option/],
    ]
  ) {
    const result = await runTool(TOOL, [...job, flag], { ...folder.options, env: trust });
    assert.equal(result.code, code, result.stderr);
    assert.match(result.stderr, message);
    assert.doesNotMatch(result.stderr + worker.log, /cret/);
  }
});

Deno.test("the queue takes neither stdin nor stdout", { ignore }, async () => {
  using folder = dumps();
  await using redis = await startRedis();
  const run = (...args) => runTool(TOOL, ["pages", ...args, "--queue", redis.url], folder.options);
  assert.match((await run("in")).stderr, /--queue needs -o/);
  assert.match((await run("-", "-o", "rows.jsonl")).stderr, /workers cannot read stdin/);
  const withFirstPass = ["text", "--expand-templates", "-", "-o", "t.jsonl", "--queue", redis.url];
  const { code, stderr } = await runTool(TOOL, withFirstPass, folder.options);
  assert.match(stderr, /workers cannot read stdin/);
  assert.equal(code, 2);
});

Deno.test("a worker tells once of a fault that the server keeps answering with", {
  ignore,
}, async () => {
  await using redis = await startRedis();
  redis.ask("config", "set", "maxmemory", "1");
  await using worker = await redis.worker(TOOL);
  await worker.reach(() => /errorstat_OOM:count=\d\d/.test(redis.ask("info", "errorstats")));
  const told = (await worker.stop()).stderr.match(/OOM.*/g);
  assert.deepEqual(told, [...new Set(told)]);
});
