import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { TOOLS } from "../../scripts/ship/tools.ts";
import { assert } from "../_deps.ts";
import { ROOT, tempFolder } from "../_helpers.ts";
import { DOUBLES, writeMapperJob } from "./_jobs.ts";
import { deno, serveSource } from "./_outside.ts";

const MOD = pathToFileURL(join(ROOT, "mod.ts")).href;

const mapping = (mod) =>
  `import { map } from "${mod}";
  console.log(JSON.stringify(await Array.fromAsync(map("mapper.ts", "dump.xml.gz"))));`;

async function runProgram(source, flags = [], env = {}) {
  using folder = tempFolder();
  writeMapperJob(folder);
  folder.write("main.ts", source);
  const { code, stdout, stderr } = await deno(["run", ...flags, "main.ts"], {
    cwd: folder.root,
    env,
  });
  assert.equal(code, 0, stderr);
  return JSON.parse(stdout);
}

Deno.test("a program in another folder imports mod.ts by path, and runs map", async () => {
  assert.deepEqual(await runProgram(mapping(MOD), ["--allow-read"]), DOUBLES);
});

Deno.test("a program imports mod.ts by URL into an empty cache, and runs map", async () => {
  using cache = tempFolder();
  await using source = serveSource();
  const flags = ["--allow-read", `--allow-import=127.0.0.1:${source.port}`];
  const rows = await runProgram(mapping(source.url("/mod.ts")), flags, { DENO_DIR: cache.root });
  assert.deepEqual(rows, DOUBLES);
});

Deno.test("importing mod.ts needs no permission, starts nothing and parses no model", async () => {
  using folder = tempFolder();
  const watcher = folder.write(
    "watcher.ts",
    `export const seen = [];
    const watch = (owner, name, matters = () => true) => {
      const note = (args) => matters(...args) && seen.push(name);
      owner[name] = new Proxy(owner[name], {
        apply: (target, self, args) => (note(args), Reflect.apply(target, self, args)),
        construct: (target, args) => (note(args), new target(...args)),
      });
    };
    for (const name of ["Worker", "setTimeout", "setInterval", "fetch"]) watch(globalThis, name);
    watch(Deno, "addSignalListener");
    watch(JSON, "parse", (text) => text.length > 100_000);
    globalThis.SharedArrayBuffer = new Proxy(SharedArrayBuffer, {
      construct: (target, args) => (seen.push("SharedArrayBuffer"), new target(...args)),
    });`,
  );
  const audit = folder.write("audit.jsonl", "");
  const seen = await runProgram(
    `import { seen } from "${pathToFileURL(watcher)}";
    import { detectLanguage, extractArticle } from "${MOD}";
    const atImport = seen.splice(0);
    detectLanguage("आज मुंबईत जोरदार पाऊस पडत आहे.");
    extractArticle("<p>Some words.</p>");
    console.log(JSON.stringify({ atImport, inUse: seen }));`,
    [],
    { DENO_AUDIT_PERMISSIONS: audit },
  );
  assert.deepEqual(seen, { atImport: [], inUse: ["SharedArrayBuffer", "parse"] });
  assert.equal(Deno.readTextFileSync(audit), "");
});

Deno.test("neither mod.ts nor a tool loads the queue's packages or SQLite at its start", async () => {
  const entries = TOOLS.map((tool) => pathToFileURL(join(ROOT, "cli", `${tool}.ts`)).href);
  for (const entry of [MOD, ...entries]) {
    const { modules } = JSON.parse((await deno(["info", "--json", entry], { cwd: ROOT })).stdout);
    const loaded = new Set([entry]);
    for (const url of loaded) {
      const { dependencies = [] } = modules.find(({ specifier }) => specifier === url) ?? {};
      for (const { code, isDynamic } of dependencies) {
        if (code && !isDynamic) loaded.add(code.specifier);
      }
    }
    assert.ok(loaded.size > 3);
    assert.deepEqual(
      [...loaded].filter((url) => /^npm:(bullmq|ioredis)|^node:sqlite/.test(url)),
      [],
    );
  }
});
