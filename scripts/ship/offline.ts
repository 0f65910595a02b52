// Executables that need no download: launcher.sh, then the installed Deno and the tool as archives.

import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { cache, type Contents, contentsOf, lockFor } from "./contents.ts";
import DENO_LICENSE from "./deno_license.txt" with { type: "text" };
import LAUNCHER from "./launcher.sh" with { type: "text" };
import { run } from "./run.ts";
import { DETECT_NOHUP, ROOT, RUN } from "./tools.ts";

/** The launcher is padded to this size, so that it can state where the archives start. */
const HEADER_BYTES = 4096;

/**
 * Deno files its packages under their registry's host. This stands in for the registry of the build,
 * so that no user's setting can hide them. Nothing is ever asked of it.
 */
const REGISTRY = new URL("http://localhost/");

interface Archive {
  /** The name of the one folder in it, which differs whenever the contents do. */
  name: string;
  bytes: Uint8Array;
}

/** Writes each tool into `folder`, and yields its path. */
export async function* compileOffline(tools: string[], folder: string): AsyncGenerator<string> {
  const runtime = await archiveOf("deno", (stage) => {
    Deno.copyFileSync(Deno.execPath(), join(stage, "deno"));
    Deno.writeTextFileSync(join(stage, "LICENSE"), DENO_LICENSE);
  });
  for (const tool of tools) {
    const contents = await contentsOf(tool);
    await cache(contents);
    const app = await archiveOf(tool, (stage) => stageTool(contents, stage));
    const header = headerOf(tool, contents, { runtime, app });
    const path = join(folder, tool);
    Deno.writeFileSync(`${path}.partial`, Buffer.concat([header, runtime.bytes, app.bytes]), {
      mode: 0o755,
    });
    Deno.renameSync(`${path}.partial`, path);
    yield path;
  }
}

function stageTool(contents: Contents, stage: string): void {
  for (const file of [...contents.files, "LICENSE"]) cpSync(join(ROOT, file), join(stage, file));
  Deno.writeTextFileSync(join(stage, "deno.lock"), lockFor(contents));
  for (const { name, localPath } of contents.packages.values()) {
    const copy = join(stage, "cache", "npm", REGISTRY.host, name, basename(localPath));
    cpSync(localPath, copy, { recursive: true });
  }
}

async function archiveOf(label: string, fill: (stage: string) => void): Promise<Archive> {
  const stage = join(Deno.makeTempDirSync({ prefix: "sluice-build-" }), label);
  try {
    Deno.mkdirSync(stage);
    fill(stage);
    const name = `${label}-${digestOf(stage)}`;
    Deno.renameSync(stage, join(dirname(stage), name));
    return { name, bytes: (await run("tar", ["-czf", "-", "-C", dirname(stage), name])).stdout };
  } finally {
    Deno.removeSync(dirname(stage), { recursive: true });
  }
}

function digestOf(folder: string): string {
  const hash = createHash("sha256");
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const path = join(folder, name);
    const info = statSync(path);
    if (info.isFile()) hash.update(`${name}\0${info.size}\0`).update(Deno.readFileSync(path));
  }
  return hash.digest("hex").slice(0, 16);
}

function headerOf(
  tool: string,
  { entry }: Contents,
  { runtime, app }: Record<"runtime" | "app", Archive>,
): Uint8Array {
  const appStart = HEADER_BYTES + runtime.bytes.length;
  const values: Record<string, string> = {
    TOOL: tool,
    ENTRY: entry,
    RUN: RUN.join(" "),
    DETECT_NOHUP,
    REGISTRY: REGISTRY.href,
    RUNTIME: runtime.name,
    RUNTIME_RANGE: `${HEADER_BYTES} ${runtime.bytes.length}`,
    APP: app.name,
    APP_RANGE: `${appStart} ${app.bytes.length}`,
    SIZE: `${appStart + app.bytes.length}`,
  };
  const header = Buffer.alloc(HEADER_BYTES, "\n");
  header.set(Buffer.from(LAUNCHER.replace(/@([A-Z_]+)@/g, (_, name) => values[name])));
  return header;
}
