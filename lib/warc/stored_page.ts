// webcorpus's files: one JSON object per page or article, at `<source>/<SHA-1 of the URL>`.

import { join } from "node:path";

/** A crawled page. */
export interface StoredPage {
  html: string;
  source: string;
  url: string;
  /** When it was fetched: ISO 8601, or webcorpus's `dd/mm/yy HH:MM`. */
  timestamp: string;
  /** The legacy charset that `html` was decoded from. webcorpus does not write this. */
  charset?: string;
}

/** The most that a page's body may be once it is decoded. */
export const MAX_BODY_BYTES = 32 << 20;

const MAX_NAME_BYTES = 200;
const UNSAFE_IN_NAME = /[\p{Cc}<>:"/\\|?*]|^[. ]|[. ]$/gu;
const WINDOWS_DEVICE = /^(?=(con|prn|aux|nul|com\d|lpt\d)(\.|$))/i;

/** `node:crypto` takes a worker 10 ms to load, and most jobs name no file. */
const sha1 = (text: string): string =>
  globalThis.process.getBuiltinModule("node:crypto").createHash("sha1").update(text).digest("hex");

/** A source's name as that of one visible folder, on any system. Ordinary names stay as they are. */
export function sourceFolder(source: string): string {
  const name = source.toWellFormed().replace(UNSAFE_IN_NAME, "_").replace(WINDOWS_DEVICE, "_");
  return new TextEncoder().encode(name).length > MAX_NAME_BYTES ? sha1(source) : name || "_";
}

/** The name of a page's or an article's file. */
export const storedName = (url: string): string => sha1(url);

/** Where a page or an article is stored, relative to the output folder, which it cannot leave. */
export function storedPath(source: string, url: string): string {
  return join(sourceFolder(source), storedName(url));
}

/** The timestamp that we write: ISO 8601 in UTC, to the second. */
export function formatTimestamp(time: Date): string {
  return time.toISOString().replace(/\.\d+Z$/, "Z");
}

const WEBCORPUS_TIME = /^(\d\d)\/(\d\d)\/(\d\d) (\d\d:\d\d)$/;
const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:?\d\d)?)?$/;

/** Reads a timestamp in either form, or gives undefined. One without a zone is taken as UTC. */
export function parseTimestamp(text: string): Date | undefined {
  const parts = ISO_TIME.exec(text.trim().replace(WEBCORPUS_TIME, "20$3-$2-$1T$4"));
  if (!parts) return undefined;
  const [, day, clock = "00:00", zone = "Z"] = parts;
  const time = new Date(`${day}T${clock}${zone}`);
  if (Number.isNaN(time.getTime())) return undefined;
  // Date takes 30 February for a day in March.
  return new Date(day).toISOString().startsWith(day) ? time : undefined;
}
