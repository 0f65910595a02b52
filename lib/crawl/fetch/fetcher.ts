// Polite fetching: each hop of each URL passes robots.txt and waits for its host's turn.

import { retryAfterMs } from "../../input/retry_after.ts";
import { release } from "../../platform/bytes.ts";
import type { Monitor } from "../monitor.ts";
import type { Settings } from "../options.ts";
import { escapeByte, hostKey, normalizeUrl, originOf } from "../urls.ts";
import type { Semaphore } from "../waiting.ts";
import { contentOf, MAX_ROBOTS_BYTES, type RequestKind, requestOptionsOf } from "./content.ts";
import type { Cookies } from "./cookies.ts";
import { FetchError } from "./fetch_error.ts";
import type { Hosts, RequestOutcome } from "./hosts.ts";
import { HttpClient, type Reply, type RequestOptions } from "./http_client.ts";
import { parseRobots, productToken, type Robots, robotsAllow } from "./robots.ts";

/** What all the crawls of a process share when they fetch. */
export interface Network {
  hosts: Hosts;
  /** Bounds the replies in memory: each request, and each reply that is being read, holds a permit. */
  inFlight: Semaphore;
  /** Bound the connections that carry a request, and those that are kept for the next one. */
  activeConnections: Semaphore;
  idleConnections: Semaphore;
}

/** The site on whose behalf a request is made. */
export interface Session {
  cookies: Cookies;
  signal: AbortSignal;
  /** Is told of each reply, and of the milliseconds for which it asks us to pause. */
  onReply(url: string, status: number, pause: number): void;
}

export interface FetchOptions extends Pick<RequestOptions, "reserve"> {
  kind: RequestKind;
  /** The headers that make the request conditional. The reply may then be a 304. */
  conditions?: Record<string, string>;
  /** May throw a `FetchError` for the target of a redirect. */
  checkRedirect?(target: string): Promise<void> | void;
}

/** A slower request gives up its permit, so that distant and dead hosts hold up no others. */
const SLOW_REQUEST_MS = 50;
const MAX_REDIRECTS = 10;
const ROBOTS_LIFETIME_MS = 24 * 3_600_000;
const MAX_ROBOTS_KEPT = 10_000;
const NO_RULES: Robots = { rules: [], crawlDelay: 0, sitemaps: [] };

/** The requests of one crawl. Crawls share no connections, since each may reach other addresses. */
export class Fetcher {
  #robots = new Map<string, { rules: Promise<Robots>; expires: number }>();
  #client: HttpClient;
  #requestOptions: Record<RequestKind, RequestOptions>;
  #closing = new AbortController();

  constructor(
    private network: Network,
    private settings: Settings,
    private monitor: Monitor,
    trustedHosts: Set<string>,
  ) {
    const mayBePrivate = (host: string) => settings.allowPrivate || trustedHosts.has(host);
    this.#client = new HttpClient(mayBePrivate, network.idleConnections);
    this.#requestOptions = requestOptionsOf(settings);
  }

  /** Gives the reply at the end of a URL's redirects and its normal URL, or throws a `FetchError`. */
  async fetch(
    url: string,
    session: Session,
    options: FetchOptions,
  ): Promise<{ url: string; reply: Reply }> {
    const { kind, conditions, reserve, checkRedirect } = options;
    const usual = this.#requestOptions[kind];
    const request = { ...usual, headers: { ...usual.headers, ...conditions }, reserve };
    // A redirect is followed to the letter, since the server may insist on its session id.
    for (let hops = 0, address = url; hops <= MAX_REDIRECTS; hops++) {
      const robots = await this.robotsFor(url, session);
      if (!robotsAllow(robots, address.slice(originOf(url).length))) {
        throw new FetchError("skipped", `robots.txt forbids ${hops ? `its target, ${url}` : "it"}`);
      }
      const reply = await this.#request(address, request, robots.crawlDelay, session);
      const { status } = reply;
      if (status < 300 || (status === 304 && conditions)) return { url, reply };
      const target = redirectTarget(reply, address);
      if (!target) throw new FetchError("failed", `HTTP ${status}`, { status });
      address = target;
      url = normalizeUrl(target)!;
      await checkRedirect?.(url);
    }
    throw new FetchError("failed", `more than ${MAX_REDIRECTS} redirects`);
  }

  /** The rules for a URL's origin. While they cannot be had, nothing there is fetched. */
  robotsFor(url: string, session: Session): Promise<Robots> {
    const origin = originOf(url);
    const known = this.#robots.get(origin);
    if (known && known.expires > performance.now()) return known.rules;
    // Other sites may wait for the same answer, so the request outlives the site that made it.
    const rules = this.#fetchRobots(`${origin}/robots.txt`, {
      ...session,
      signal: this.#closing.signal,
    })
      .catch((error) => {
        this.#robots.delete(origin);
        if (!(error instanceof FetchError) || error.kind !== "transient") throw error;
        throw new FetchError("transient", `${error.message} (asking for robots.txt)`);
      });
    this.#robots.set(origin, { rules, expires: performance.now() + ROBOTS_LIFETIME_MS });
    if (this.#robots.size > MAX_ROBOTS_KEPT) this.#robots.delete(this.#robots.keys().next().value!);
    return rules;
  }

  /** Ends the requests for robots.txt, which belong to no one site, and all connections. */
  close(reason?: unknown): void {
    this.#closing.abort(reason);
    this.#client.close();
  }

  async #fetchRobots(first: string, session: Session): Promise<Robots> {
    let url: string | undefined = first;
    for (let hops = 0; url && hops <= MAX_REDIRECTS; hops++) {
      const reply: Reply = await this.#request(url, this.#requestOptions.robots, 0, session);
      if (reply.status < 300) {
        const { bytes, whole, headers } = reply;
        const text = contentOf(
          bytes.subarray(0, MAX_ROBOTS_BYTES),
          headers["content-encoding"],
          MAX_ROBOTS_BYTES,
        );
        const wholeLines = whole ? text : text.subarray(0, text.lastIndexOf(0x0a) + 1);
        const robots = parseRobots(wholeLines, productToken(this.settings.userAgent));
        release(bytes);
        return robots;
      }
      url = redirectTarget(reply, url);
    }
    return NO_RULES;
  }

  /** An overloaded host's reply is thrown as a transient `FetchError`. */
  async #request(
    url: string,
    options: RequestOptions,
    crawlDelay: number,
    session: Session,
  ): Promise<Reply> {
    let reply;
    // The server may have seen a request that a kept connection lost, so the next one waits its turn.
    while (!reply) reply = await this.#requestInTurn(url, options, crawlDelay, session);
    if (reply.headers["set-cookie"]) await session.cookies.store(url, reply.rawHeaders);
    if (isTransient(reply.status)) throw new FetchError("transient", `HTTP ${reply.status}`);
    return reply;
  }

  async #requestInTurn(url: string, options: RequestOptions, crawlDelay: number, session: Session) {
    const { hosts, inFlight, activeConnections } = this.network;
    const { delay, hostConcurrency: concurrency } = this.settings;
    const { signal } = session;
    const host = hosts.get(hostKey(url));
    const delayMs = Math.max(delay, crawlDelay) * 1000;
    const started = await host.enter({ delayMs, concurrency }, inFlight, signal);
    const onSent = once(() => host.sent());
    const releasePermit = once(() => inFlight.release());
    const slowTimer = setTimeout(releasePermit, SLOW_REQUEST_MS);
    const shown = { url };
    let outcome: RequestOutcome | undefined;
    try {
      await activeConnections.acquire(signal);
      this.monitor.fetching.add(shown);
      const cookie = session.cookies.headerFor(url);
      const headers = cookie ? { ...options.headers, Cookie: cookie } : options.headers;
      const reply = await this.#client.get(url, { ...options, headers, onSent }, signal)
        .finally(() => activeConnections.release());
      if (reply) {
        outcome = outcomeOf(reply);
        session.onReply(url, reply.status, outcome.pause ?? 0);
      }
      return reply;
    } catch (error) {
      if (error instanceof FetchError && error.kind === "transient") outcome = {};
      throw error;
    } finally {
      this.monitor.fetching.delete(shown);
      clearTimeout(slowTimer);
      onSent();
      host.leave(started, outcome);
      releasePermit();
    }
  }
}

const isTransient = (status: number) => status >= 500 || status === 429 || status === 408;

function outcomeOf({ status, latency, headers }: Reply): RequestOutcome {
  const asksToWait = status >= 400 && headers["retry-after"] !== undefined;
  return {
    pause: asksToWait ? retryAfterMs(headers["retry-after"], headers.date) : 0,
    // A plain 500 is the fault of one page, and no sign of load.
    latency: isTransient(status) && status !== 500 ? undefined : latency,
  };
}

function once(action: () => void): () => void {
  let isDone = false;
  return () => {
    if (!isDone) action();
    isDone = true;
  };
}

/** Where a reply redirects to, if that is a web address. */
function redirectTarget(
  { status, headers: { location } }: Reply,
  base: string,
): string | undefined {
  if (status >= 400 || status === 304 || !location) return undefined;
  // Each byte of a header arrives as one character.
  const target = URL.parse(location.replace(/[\x80-\xff]/g, escapeByte), base);
  return target && normalizeUrl(target.href)
    ? target.origin + target.pathname + target.search
    : undefined;
}
