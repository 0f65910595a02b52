// How every benchmark is run: contenders take turns, and each gets its median.

import { join } from "node:path";
import { tmpdir } from "node:os";
import { existsSync } from "node:fs";
import { decode, ROOT, toolCommand } from "../_helpers.ts";

const FOLDER = Deno.env.get("SLUICE_BENCH") ?? join(tmpdir(), "sluice-bench");
export const RUNS = Number(Deno.env.get("SLUICE_BENCH_RUNS") ?? 5);

export const quote = (word) => `'${word.replaceAll("'", `'\\''`)}'`;

/** The shell words that run one of our tools. */
export const tool = (name) => toolCommand(name).map(quote).join(" ");

/** The shell words that run a script of this folder, with the packages that the lock file pins. */
export const script = (name) =>
  [
    Deno.execPath(),
    "run",
    "-A",
    `--lock=${join(ROOT, "deno.lock")}`,
    join(import.meta.dirname, name),
  ]
    .map(quote).join(" ");

/** Whether SLUICE_BENCH_ONLY, if it is set, matches a comparison's title. */
export const isChosen = (title) => new RegExp(Deno.env.get("SLUICE_BENCH_ONLY") ?? "").test(title);

/** A path in the benchmark's scratch folder. */
export function scratch(name) {
  Deno.mkdirSync(FOLDER, { recursive: true });
  return join(FOLDER, name);
}

/** The path of an input, which `build(path)` writes unless an earlier run has. */
export async function benchInput(name, build) {
  const path = scratch(name);
  if (!existsSync(path)) {
    await build(`${path}.building`);
    Deno.renameSync(`${path}.building`, path);
  }
  return path;
}

/** Runs a shell command that must succeed, and gives its output. */
export async function shell(command) {
  const { success, stdout, stderr } = await new Deno.Command("bash", {
    args: ["-o", "pipefail", "-c", command],
  }).output();
  if (!success) throw new Error(`${command} failed: ${decode(stderr)}`);
  return decode(stdout);
}

/** Runs a shell command once under GNU time, with its output thrown away. */
export async function timeOnce(command) {
  const report = scratch(`time-${Deno.pid}.txt`);
  const start = performance.now();
  await shell(`/usr/bin/time -o ${quote(report)} -f '%U %S %M' sh -c ${quote(command)} >/dev/null`);
  const wall = (performance.now() - start) / 1000;
  const [user, system, kilobytes] = Deno.readTextFileSync(report).split(" ").map(Number);
  Deno.removeSync(report);
  return { wall, cpu: user + system, megabytes: kilobytes / 1000 };
}

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Times shell commands, given by name, in alternating runs. Prints each one's median wall and CPU
 * seconds, its peak memory, and its speed as a multiple of the first one's. Returns the same.
 */
export async function compare(title, commands, { runs = RUNS } = {}) {
  const times = Object.fromEntries(Object.keys(commands).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, command] of Object.entries(commands)) {
      times[name].push(await timeOnce(command));
    }
  }
  const results = Object.entries(times).map(([name, samples]) => ({
    name,
    wall: median(samples.map((sample) => sample.wall)),
    cpu: median(samples.map((sample) => sample.cpu)),
    megabytes: Math.max(...samples.map((sample) => sample.megabytes)),
  }));
  console.log(`\n${title}`);
  for (const { name, wall, cpu, megabytes } of results) {
    console.log(
      `  ${name.padEnd(44)} ${wall.toFixed(2).padStart(6)} s ${cpu.toFixed(2).padStart(6)} s CPU` +
        ` ${megabytes.toFixed(0).padStart(5)} MB ${
          (results[0].wall / wall).toFixed(2).padStart(7)
        }x`,
    );
  }
  return results;
}
