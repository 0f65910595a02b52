// Schedules a job on a running server.

import { Buffer } from "node:buffer";
import { SluiceError } from "../../errors.ts";
import { parseAddress } from "../../sources/source.ts";
import { bareHost, portOf } from "../urls.ts";
import { LOCAL_HOST } from "./http/guards.ts";
import { type JobRequest, PROJECT } from "./jobs/job.ts";

const TIMEOUT_MS = 30_000;

/** The server at an address that was typed, or copied from its dashboard or from a curl command. */
export function serverAt(address: string): URL {
  const { origin, pathname } = parseAddress(address);
  return new URL(`${origin}${pathname.replace(/\/(jobs|\w+\.json)?$/, "")}/`);
}

/** A proxy cannot reach a server on this machine, and must not be sent its password. */
function directClient(server: URL): Deno.HttpClient | undefined {
  if (server.protocol !== "http:") return undefined;
  const place = { hostname: bareHost(server), port: portOf(server) };
  return Deno.createHttpClient({ proxy: { transport: "tcp", ...place } });
}

/** Gives the job's id, or the server's reason for refusing this one job. Other failures throw. */
export async function scheduleOn(
  server: URL,
  { spider, args, settings }: JobRequest,
  password?: string,
): Promise<{ jobid?: string; message?: string }> {
  const body = new URLSearchParams({ project: PROJECT, spider, ...args });
  for (const [name, value] of Object.entries(settings)) body.append("setting", `${name}=${value}`);
  const login = `Basic ${Buffer.from(`crawl:${password}`).toString("base64")}`;
  using client = LOCAL_HOST.test(server.host) ? directClient(server) : undefined;
  const response = await fetch(new URL("schedule.json", server), {
    client,
    method: "POST",
    body,
    headers: password ? { authorization: login } : {},
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((cause) => {
    throw new SluiceError(`no answer from ${server}: is \`crawl serve\` running there?`, { cause });
  });
  const reply = await response.json().catch(() => undefined);
  if (response.ok && (reply?.jobid || reply?.message)) return reply;
  const reason = response.status === 401
    ? "set SLUICE_SERVER_PASSWORD to its password"
    : reply?.message ?? "it is no crawl server";
  throw new SluiceError(`${server} answered HTTP ${response.status}: ${reason}`);
}
