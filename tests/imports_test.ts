// The direction of imports that docs/architecture.md lays down.

import { globSync } from "node:fs";
import { posix } from "node:path";
import { assert } from "./_deps.ts";
import { ROOT } from "./_helpers.ts";

const SUBJECTS = ["mediawiki", "dmoz", "wikibase", "corpus", "crawl"];

/** A folder of lib/ may import from its own line and from those below it. */
const LAYERS = [
  SUBJECTS,
  ["tool"],
  ["queue"],
  ["engine"],
  ["wikitext", "diff", "lists", "xml", "warc", "html", "language", "sources"],
  ["input", "output", "dedupe"],
  ["codecs"],
  ["threads"],
  ["platform"],
  ["deps", "errors.ts", "version.ts"],
];

const sources = globSync(["mod.ts", "{cli,lib,workers}/**/*.ts"], { cwd: ROOT }).map((name) => {
  const code = Deno.readTextFileSync(`${ROOT}/${name}`).replace(/^\s*(\/\/|\/?\*).*$/gm, "");
  const path = name.replaceAll("\\", "/");
  const specifiers = [...code.matchAll(/(?:\bfrom |\bimport\(?\s*)"([^"]+)"/g)].map(([, text]) =>
    text
  );
  return {
    path,
    code,
    imports: specifiers.map((to) => to[0] === "." ? posix.join(path, "..", to) : to),
  };
});

const subjectOf = (path) => SUBJECTS.find((subject) => path.startsWith(`lib/${subject}/`));

function offences(isOffence) {
  assert.ok(sources.flatMap((source) => source.imports).length > 500);
  return sources.flatMap(({ path, imports }) =>
    imports.filter((to) => isOffence(path, to)).map((to) => `${path} → ${to}`)
  );
}

Deno.test("lib/ imports nothing above it, and nothing imports a worker", () => {
  const isAbove = (to) => /^(cli\/|mod\.ts|tests\/|scripts\/)/.test(to);
  assert.deepEqual(
    offences((from, to) => (from.startsWith("lib/") && isAbove(to)) || to.startsWith("workers/")),
    [],
  );
});

Deno.test("within lib/, only a subject imports its own files", () => {
  assert.deepEqual(
    offences((from, to) =>
      from.startsWith("lib/") && subjectOf(to) && subjectOf(to) !== subjectOf(from)
    ),
    [],
  );
});

Deno.test("within lib/, imports point down the layers", () => {
  const layerOf = (path) => LAYERS.findIndex((layer) => layer.includes(path.split("/")[1]));
  const isUpward = (from, to) => layerOf(from) < 0 || layerOf(to) < layerOf(from);
  assert.deepEqual(
    offences((from, to) => from.startsWith("lib/") && to.startsWith("lib/") && isUpward(from, to)),
    [],
  );
});

Deno.test("no files import each other in a circle, even for types", () => {
  const graph = new Map(sources.map(({ path, imports }) => [path, imports]));
  const done = new Set(), circles = [];
  function visit(path, way) {
    if (way.includes(path)) {
      return circles.push([...way.slice(way.indexOf(path)), path].join(" → "));
    }
    if (done.has(path)) return;
    for (const next of graph.get(path) ?? []) visit(next, [...way, path]);
    done.add(path);
  }
  for (const path of graph.keys()) visit(path, []);
  assert.deepEqual(circles, []);
});

Deno.test("packages come only through lib/deps, from npm, at exact versions", () => {
  const isAllowed = (from, to) =>
    from.startsWith("lib/deps/") && /^npm:.+@\d+\.\d+\.\d+(\/|$)/.test(to);
  assert.deepEqual(
    offences((from, to) => /^(?!node:|data:)\w+:/.test(to) && !isAllowed(from, to)),
    [],
  );
});

Deno.test("lib/ never prints, exits or reads arguments", () => {
  const offenders = sources.filter(({ path, code }) =>
    path.startsWith("lib/") &&
    /\bconsole\.\w+\(|\bDeno\.(exit\b|args\b)|\bprocess\.(exit|argv)\b/.test(code)
  );
  assert.deepEqual(offenders.map(({ path }) => path), []);
});
