// The way to Redis or Valkey, and what both ends of a queue agree on.

import type { EventEmitter } from "node:events";
import type { Cluster, Redis } from "../deps/ioredis.ts";
import { messageOf, SluiceError, UsageError } from "../errors.ts";
import { unlessAborted } from "./abortable.ts";
import type { QueueOptions } from "./options.ts";

type Packages = typeof import("./packages.ts");

/** A unit of work as the queue holds it. */
export interface Envelope<Unit, Report = unknown> {
  /** A worker of another release might give other bytes, so it refuses the unit. */
  release: string;
  /** What messages call the unit. */
  label: string;
  unit: Unit;
  /** Its last report, if the server has lost the unit since. */
  earlier?: Report;
  /** Its submitter has stopped, and so should its worker. */
  isWithdrawn?: boolean;
}

export interface Connection extends Disposable {
  packages: Packages;
  redis: Redis | Cluster;
  queueName: string;
  /** The address without its login. */
  name: string;
  /** An error's message, in which a server may have echoed the password, without it. */
  explain(error: unknown): string;
}

const LONGEST_RETRY_MS = 2000;
const CONNECT_MS = 10_000;

function parseAddress(address: string) {
  try {
    const { protocol, host, hostname, port, pathname, username, password, search, hash } = new URL(
      address,
    );
    if (/^rediss?:$/.test(protocol) && host && /^\/?\d*$/.test(pathname + search + hash)) {
      return {
        name: `${protocol}//${host}${pathname}`,
        host: hostname.replace(/^\[|\]$/g, ""),
        port: Number(port || 6379),
        db: Number(pathname.slice(1)),
        username: decodeURIComponent(username) || undefined,
        password: decodeURIComponent(password) || undefined,
        tls: protocol === "rediss:" ? {} : undefined,
      };
    }
  } catch {
    // Its message would quote the password.
  }
  throw new UsageError(
    "--queue takes an address such as redis://host:6379, or rediss://host for TLS; " +
      "in a password, percent-encode signs such as / # ? and %",
  );
}

/**
 * Deno resolves and downloads every package that a program can import before it starts, even for an
 * `import()` that never runs. A computed URL spares that to all who use no queue.
 */
function loadPackages(): Promise<Packages> {
  return import(new URL("./packages.ts", import.meta.url).href);
}

/** Connects to a tool's queue, or fails at once. Later outages are waited out. */
export async function connect(tool: string, options: QueueOptions): Promise<Connection> {
  const { name, password = options.queuePassword, host, port, ...rest } = parseAddress(
    options.queue,
  );
  const settings = { ...rest, password, maxRetriesPerRequest: null };
  const packages = await loadPackages();
  const explain = (error: unknown) =>
    password ? messageOf(error).replaceAll(password, "***") : messageOf(error);
  let wasReady = false;
  const retryStrategy = (tries: number) =>
    wasReady ? Math.min(tries * 200, LONGEST_RETRY_MS) : null;
  const server = new packages.Redis({ ...settings, host, port, retryStrategy });
  let redis: Connection["redis"] = server;
  try {
    await untilReady(server, Boolean(settings.tls), options.signal);
    // A user without the right to ask is taken to have a single server.
    const info = await unlessAborted(server.info("cluster").catch(() => ""), options.signal);
    if (info.includes("cluster_enabled:1")) {
      server.disconnect();
      redis = new packages.Cluster([{ host, port }], {
        redisOptions: settings,
        clusterRetryStrategy: retryStrategy,
        // A certificate is for the host's name, which the default would turn into its address.
        dnsLookup: (name, found) => found(null, name),
      });
      await untilReady(redis, Boolean(settings.tls), options.signal);
    }
  } catch (error) {
    redis.disconnect();
    options.signal?.throwIfAborted();
    const remedy = /NOAUTH|WRONGPASS/.test(messageOf(error))
      ? "; give its password in SLUICE_QUEUE_PASSWORD"
      : "";
    throw new SluiceError(`cannot use the queue at ${name}: ${explain(error)}${remedy}`);
  }
  wasReady = true;
  const warnOfLoss = () =>
    redis.once("reconnecting", () => {
      options.onWarning?.(`lost the queue at ${name}; waiting for it`);
      redis.once("ready", warnOfLoss);
    });
  warnOfLoss();
  // The braces are a hash tag, which keeps all of a queue's keys on one node of a cluster.
  const queueName = `{sluice-${tool}}`;
  return { packages, redis, queueName, name, explain, [Symbol.dispose]: () => redis.disconnect() };
}

async function untilReady(
  redis: EventEmitter,
  hasTls: boolean,
  signal?: AbortSignal,
): Promise<void> {
  const ready = Promise.withResolvers<void>();
  const silence = `it does not answer${hasTls ? "; without TLS, use redis://" : ""}`;
  const timer = setTimeout(ready.reject, CONNECT_MS, silence);
  redis.on("error", ready.reject).once("ready", ready.resolve)
    .once("end", () => ready.reject("it closed the connection; for TLS, use rediss://"));
  try {
    await unlessAborted(ready.promise, signal);
  } finally {
    clearTimeout(timer);
  }
}
