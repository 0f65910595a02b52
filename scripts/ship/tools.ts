// The five tools, and what they may do once they are compiled or installed.

import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));

export const TOOLS = ["wikidump-map", "dmoz2json", "wikibase-claims", "crawl", "process"];

/**
 * Every tool reads and writes files of the user's choice, and reaches URLs and a queue. Proxies, globs
 * and the Redis client read the environment. `sys` is for the host's name and for extra certificates,
 * which cannot be granted by name. No tool starts a program or loads native code.
 */
export const PERMISSIONS = [
  "--allow-read",
  "--allow-write",
  "--allow-net",
  "--allow-env",
  "--allow-sys",
];

/** How a script starts a tool. Deno would otherwise read every lazy import first, for 10 ms. */
export const RUN = ["run", "--no-config", "--unstable-lazy-dynamic-imports", ...PERMISSIONS];

/**
 * Shell code that tells a tool whether `nohup` started it, since those permissions do not reach
 * /proc. It works because a shell cannot trap a signal that was ignored when it started.
 */
export const DETECT_NOHUP =
  "export SLUICE_NOHUP=yes; trap 'SLUICE_NOHUP=no' HUP; kill -HUP $$; trap - HUP";
