// What a tool consists of, found from its module graph, so that no list has to be kept by hand.

import { join, relative } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { SluiceError } from "../../lib/errors.ts";
import { type WorkerName, workerUrl } from "../../lib/threads/worker_urls.ts";
import { deno } from "./run.ts";
import { ROOT } from "./tools.ts";

/** Workers are not imported, so the graph lacks them. These are the ways in which code names one. */
const WORKER_NAME = /\b(?:new Pool\(|workerUrl\(|worker:)\s*"(\w+)"/g;
/** It also lacks a module that is imported by a computed URL. */
const COMPUTED_IMPORT = /\bimport\(new URL\("([^"]+)"/g;

interface Package {
  name: string;
  dependencies: string[];
  /** Its folder in Deno's cache. */
  localPath: string;
}

interface Lock {
  version: string;
  specifiers: Record<string, string>;
  npm: Record<string, { optionalDependencies?: string[] }>;
}

const LOCK: Lock = JSON.parse(Deno.readTextFileSync(join(ROOT, "deno.lock")));

/** Paths are relative to the project's folder. */
export interface Contents {
  entry: string;
  /** The modules that are loaded by URL, which Deno has to be told of: workers, for the most part. */
  includes: string[];
  /** Every module and asset that can be loaded, those above included. */
  files: string[];
  /** The npm packages, direct and indirect, by their ids in deno.lock. */
  packages: Map<string, Package>;
}

interface Module {
  specifier: string;
  error?: string;
  npmPackage?: string;
  dependencies?: { code?: { specifier: string } }[];
}

interface Graph {
  modules: Module[];
  redirects: Record<string, string>;
  npmPackages: Record<string, Package>;
}

export async function contentsOf(tool: string): Promise<Contents> {
  const entry = pathToFileURL(join(ROOT, "cli", `${tool}.ts`)).href;
  const roots = new Set([entry]);
  const files = new Set<string>();
  const packages = new Map<string, Package>();
  for (const root of roots) {
    const { stdout } = await deno(["info", "--json", root]);
    const graph: Graph = JSON.parse(new TextDecoder().decode(stdout));
    for (const { specifier, npmPackage } of runningModules(graph, root)) {
      if (npmPackage) addPackage(npmPackage, graph, packages);
      if (!specifier.startsWith("file:")) continue;
      files.add(specifier);
      for (const url of urlsNamedIn(new URL(specifier))) roots.add(url.href);
    }
  }
  const pathOf = (url: string) => relative(ROOT, fileURLToPath(url));
  return {
    entry: pathOf(entry),
    includes: [...roots].slice(1).map(pathOf).sort(),
    files: [...files].map(pathOf).sort(),
    packages,
  };
}

function* urlsNamedIn(module: URL): Generator<URL> {
  const code = Deno.readTextFileSync(module);
  for (const [, name] of code.matchAll(WORKER_NAME)) yield workerUrl(name as WorkerName);
  for (const [, path] of code.matchAll(COMPUTED_IMPORT)) yield new URL(path, module);
}

/** Fills Deno's cache with all that a tool can load. */
export async function cache({ entry, includes }: Contents): Promise<void> {
  await deno(["cache", entry, ...includes]);
}

/** The modules that `root` imports, at once or lazily, for more than their types. */
function* runningModules(graph: Graph, root: string): Generator<Module> {
  const modules = new Map(graph.modules.map((module) => [module.specifier, module]));
  const reached = new Set([root]);
  for (const specifier of reached) {
    const module = modules.get(graph.redirects[specifier] ?? specifier);
    if (!module || module.error) throw new SluiceError(module?.error ?? `cannot find ${specifier}`);
    yield module;
    for (const { code } of module.dependencies ?? []) if (code) reached.add(code.specifier);
  }
}

/** Optional dependencies are left out: they are native add-ons, which no tool may load. */
function addPackage(id: string, graph: Graph, packages: Map<string, Package>): void {
  if (packages.has(id)) return;
  const found = graph.npmPackages[id];
  packages.set(id, found);
  const optional = LOCK.npm[id].optionalDependencies ?? [];
  for (const dependency of found.dependencies) {
    const isOptional = optional.some((name) => `${dependency}@`.startsWith(`${name}@`));
    if (!isOptional) addPackage(dependency, graph, packages);
  }
}

/** The text of deno.lock with only these packages, since Deno wants all that a lock file lists. */
export function lockFor({ packages }: Contents): string {
  const specifiers = Object.entries(LOCK.specifiers).filter(([specifier, version]) =>
    packages.has(`${specifier.slice("npm:".length, specifier.lastIndexOf("@"))}@${version}`)
  );
  const npm = Object.entries(LOCK.npm).filter(([id]) => packages.has(id))
    .map(([id, entry]) => [id, { ...entry, optionalDependencies: undefined }]);
  const lock = {
    version: LOCK.version,
    specifiers: Object.fromEntries(specifiers),
    npm: Object.fromEntries(npm),
  };
  return `${JSON.stringify(lock, null, 2)}\n`;
}
