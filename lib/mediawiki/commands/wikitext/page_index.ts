// The redirects or the Template pages of a dump, by title. A first pass stores them in SQLite, since
// a large wiki has gigabytes of them.

import { join } from "node:path";
import type { Prepared, PrepareStart } from "../../../engine/pipeline.ts";
import { spoolInputs } from "../../../input/spool_inputs.ts";
import { buildDatabase, openDatabase } from "../../../platform/sqlite.ts";
import { hashText } from "../../../platform/hash_text.ts";
import type { WikiLink } from "../../../wikitext/mod.ts";
import type { FilterSpec } from "../../select/filter.ts";
import type { SiteInfo } from "../../model.ts";
import { splitTitle } from "../../parse/site_info.ts";

/** @internal */
export type IndexKind = "redirects" | "templates";
export type IndexEntry = [key: string, value: string];

/** What the first pass adds to a spec. */
export interface WithIndex {
  /** The path of the index. */
  index?: string;
}

const TEMPLATE_NAMESPACE = 10;
const CACHE_CHARACTERS = 1 << 23;
/** What an entry of the cache takes besides its text. */
const ENTRY_CHARACTERS = 64;
const MAX_REDIRECTS = 10;
/** With this many bits for each key, 94% of the titles that are missing need no query. */
const BITS_PER_KEY = 16;

/** The inputs may be of several wikis. */
export function keyOf(title: string, { dbname, base }: SiteInfo): string {
  return `${title}|${dbname ?? base ?? ""}`;
}

export async function prepareIndex(
  kind: IndexKind,
  spec: object,
  start: PrepareStart,
): Promise<Prepared> {
  const inputs = await spoolInputs(start);
  // The name holds the format's version.
  const index = join(start.folder(), `${kind}.1.sqlite`);
  // Pages that the job's filter leaves out are still linked to, and still included.
  const { until } = (spec as { filter: FilterSpec }).filter;
  const filter = { until, namespaces: kind === "templates" ? [TEMPLATE_NAMESPACE] : undefined };
  await buildDatabase(index, start.signal, async (database) => {
    database.exec("CREATE TABLE pages (key TEXT, value TEXT); CREATE TABLE keys (bits BLOB)");
    const insert = database.prepare("INSERT INTO pages VALUES (?, ?)");
    let count = 0;
    const accept = ([key, value]: IndexEntry) => {
      insert.run(key, value);
      count++;
      return false;
    };
    await start.run(
      { command: "gather", spec: { kind, filter }, openStage: () => ({ accept }) },
      inputs,
      start.signal,
    );
    const bits = new Uint8Array(1 + count * BITS_PER_KEY / 8);
    for (const { key } of database.prepare("SELECT key FROM pages").iterate()) {
      const bit = hashText(key as string) % (bits.length * 8);
      bits[bit >>> 3] |= 1 << (bit & 7);
    }
    database.prepare("INSERT INTO keys VALUES (?)").run(bits);
    database.exec("CREATE INDEX titles ON pages (key)");
  });
  return { inputs, spec: { ...spec, index } };
}

/** Makes a function from a title to what the index has for it. */
export function indexReader(path: string): (title: string, site: SiteInfo) => string | undefined {
  const database = openDatabase(path, { migrations: [], readOnly: true });
  const bits = database.prepare("SELECT bits FROM keys").get()!.bits as Uint8Array;
  const query = database.prepare(
    "SELECT value FROM pages WHERE key = ? ORDER BY rowid DESC LIMIT 1",
  );
  const cache = new Map<string, string | undefined>();
  let cached = 0;
  return (title, site) => {
    const key = keyOf(title, site);
    const bit = hashText(key) % (bits.length * 8);
    if ((bits[bit >>> 3] & 1 << (bit & 7)) === 0) return undefined;
    if (cache.has(key)) return cache.get(key);
    const value = query.get(key)?.value as string | undefined;
    if ((cached += ENTRY_CHARACTERS + (value?.length ?? 0)) > CACHE_CHARACTERS) {
      cache.clear();
      cached = 0;
    }
    cache.set(key, value);
    return value;
  };
}

/** Makes a function that follows a link's redirects. A link into a loop of them stays as it is. */
export function redirectResolver(path: string): (link: WikiLink, site: SiteInfo) => WikiLink {
  const find = indexReader(path);
  return (link, site) => {
    let target = find(link.target, site);
    for (let steps = 0; target !== undefined && steps < MAX_REDIRECTS; steps++) {
      const next = find(target, site);
      if (next === undefined) {
        return { ...link, target, namespace: splitTitle(target, site).namespace };
      }
      target = next;
    }
    return link;
  };
}
