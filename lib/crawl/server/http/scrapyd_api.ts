// scrapyd's JSON endpoints. As there, an error is a reply with HTTP status 200.

import { hostname } from "node:os";
import { SluiceError, UsageError } from "../../../errors.ts";
import { VERSION } from "../../../version.ts";
import { HttpError, readParameters } from "./guards.ts";
import { jsonStream } from "./json_stream.ts";
import { type Job, type JobRequest, logUrlOf, PROJECT, SPIDERS } from "../jobs/job.ts";
import { anyOf } from "../jobs/plan.ts";
import type { Scheduler } from "../jobs/scheduler.ts";

const MAX_FORM_BYTES = 64 * 1024;
const SCRAPYD_PARAMETERS = ["project", "spider", "jobid", "priority", "setting", "_version"];
const DEPLOYING = ["/addversion.json", "/delversion.json", "/delproject.json"];

type Endpoint = [method: string, answer: (form: FormData, scheduler: Scheduler) => object];

const ENDPOINTS: Record<string, Endpoint> = {
  "/daemonstatus.json": ["GET", (_, { pending, running, finished }) => ({
    pending: pending.length,
    running: running.length,
    finished: finished.filter(isListed).length,
  })],
  "/schedule.json": ["POST", (form, scheduler) => {
    checkProject(required(form, "project"), form);
    const job = scheduler.newJob(jobRequestOf(form));
    scheduler.schedule([job]);
    return { jobid: job.id };
  }],
  "/cancel.json": ["POST", (form, scheduler) => {
    checkProject(required(form, "project"), form);
    const job = scheduler.find(required(form, "job"));
    const prevstate = !job || job.state === "finished" ? null : job.state;
    if (job) scheduler.cancel(job);
    return { prevstate };
  }],
  "/status.json": ["GET", (form, scheduler) => {
    const job = scheduler.find(required(form, "job"));
    checkProject(optional(form, "project"), form);
    return job && isListed(job) ? { currstate: job.state, ...ending(job) } : { currstate: null };
  }],
  "/listjobs.json": ["GET", (form, { pending, running, finished }) => {
    checkProject(optional(form, "project"), form);
    return {
      pending: pending.values().map(describePending),
      running: running.map(describeStarted),
      finished: finished.values().filter(isListed).map(describeStarted),
    };
  }],
  "/listprojects.json": ["GET", () => ({ projects: [PROJECT] })],
  "/listspiders.json": ["GET", (form) => {
    checkProject(required(form, "project"), form);
    return { spiders: Object.values(SPIDERS) };
  }],
  "/listversions.json": ["GET", (form) => ({
    versions: required(form, "project") === PROJECT ? [VERSION] : [],
  })],
};

export const isScrapydPath = (path: string): boolean =>
  path in ENDPOINTS || DEPLOYING.includes(path);

export async function answerScrapyd(
  request: Request,
  path: string,
  scheduler: Scheduler,
): Promise<Response> {
  const reply = (fields: object) =>
    new Response(jsonStream({ node_name: hostname(), ...fields }), {
      headers: { "content-type": "application/json" },
    });
  try {
    if (DEPLOYING.includes(path)) {
      throw new UsageError(`this server deploys no Python code: '${PROJECT}' is built in`);
    }
    const [method, answer] = ENDPOINTS[path];
    if (request.method.replace("HEAD", "GET") !== method) {
      throw new UsageError(`unsupported method ${request.method}: expected ${method}`);
    }
    const form = await readParameters(request, MAX_FORM_BYTES);
    return reply({ status: "ok", ...answer(form, scheduler) });
  } catch (error) {
    if (!(error instanceof SluiceError) || error instanceof HttpError) throw error;
    return reply({ status: "error", message: error.message });
  }
}

/** The job that the parameters of `schedule.json` ask for. */
export function jobRequestOf(form: FormData): JobRequest {
  const priority = Number(optional(form, "priority") ?? 0);
  if (!Number.isFinite(priority)) {
    throw new UsageError(`priority is invalid: expected a number, not '${form.get("priority")}'`);
  }
  const settings = form.getAll("setting").map((setting) => {
    const pair = /^([^=]+)=(.*)/s.exec(String(setting))?.slice(1);
    if (pair) return pair.map((part) => part.trim());
    throw new UsageError(`setting is invalid: expected NAME=VALUE, not '${setting}'`);
  });
  const args = [...new Set(form.keys())].filter((key) => !SCRAPYD_PARAMETERS.includes(key))
    .map((key) => [key, argument(form, key)]).filter(([, value]) => value !== undefined);
  return {
    id: optional(form, "jobid"),
    spider: required(form, "spider"),
    priority,
    settings: Object.fromEntries(settings),
    args: Object.fromEntries(args),
  };
}

/** scrapyd would keep only the first of several values. Patterns add up, as on the command line. */
function argument(form: FormData, name: string): string | undefined {
  const values = [...new Set(form.getAll(name))]
    .filter((value): value is string => typeof value === "string" && value !== "");
  if (values.length < 2) return values[0];
  if (name === "include" || name === "exclude") return anyOf(values);
  throw new UsageError(`'${name}' is given ${values.length} values, and a job takes one`);
}

function optional(form: FormData, name: string): string | undefined {
  const value = form.get(name);
  return typeof value === "string" && value !== "" ? value : undefined;
}

function required(form: FormData, name: string): string {
  const value = optional(form, name);
  if (value === undefined) throw new UsageError(`'${name}' parameter is required`);
  return value;
}

function checkProject(project = PROJECT, form: FormData): void {
  if (project !== PROJECT) throw new UsageError(`project '${project}' not found`);
  const version = optional(form, "_version") ?? VERSION;
  if (version !== VERSION) throw new UsageError(`version '${version}' not found`);
}

/** scrapyd forgets a job that is cancelled before it starts. Only the dashboard keeps it. */
const isListed = (job: Job): boolean => job.state !== "finished" || job.started !== undefined;

/** scrapyd has no failed state, so these fields are added to its own. */
function ending({ state, outcome, problem, progress, predatesArticles }: Job): object {
  if (state !== "finished") return {};
  const articles = predatesArticles ? undefined : progress.articles;
  return { outcome, problem, pages: progress.pages, articles };
}

/** Local time as scrapyd writes it: `2027-01-02 05:48:07.406000`. */
function scrapydTime(time: number): string {
  const local = new Date(time - new Date(time).getTimezoneOffset() * 60_000);
  return local.toISOString().replace("T", " ").replace("Z", "000");
}

function describePending({ id, spider, settings, args }: Job): object {
  return { id, project: PROJECT, spider, version: null, settings, args };
}

function describeStarted(job: Job): object {
  const { id, spider, state } = job;
  return {
    id,
    project: PROJECT,
    spider,
    ...state === "running" ? { pid: Deno.pid } : { end_time: scrapydTime(job.ended!) },
    start_time: scrapydTime(job.started!),
    log_url: logUrlOf(job),
    items_url: null,
    ...ending(job),
  };
}
