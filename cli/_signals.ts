// The signals that ask a tool to stop: Ctrl-C, a scheduler's SIGTERM, and a terminal's SIGHUP.

import { isGranted } from "../lib/platform/permissions.ts";

/** A signal often comes twice at once, to the process and to its group. */
const ECHO_MS = 1000;

/** Calls `stop` at the first signal, and `exit` at one that insists. */
export function onStopSignals(stop: () => void, exit: () => void): void {
  const isWindows = Deno.build.os === "windows";
  const signals: Deno.Signal[] = ["SIGINT", isWindows ? "SIGBREAK" : "SIGTERM"];
  // With its first listener for any signal, Deno stops ignoring SIGHUP.
  if (!isWindows && ignoresHangup()) Deno.addSignalListener("SIGHUP", () => {});
  else if (!isWindows) signals.push("SIGHUP");
  let firstAt: number | undefined;
  for (const signal of signals) {
    Deno.addSignalListener(signal, () => {
      if (firstAt === undefined) {
        firstAt = performance.now();
        stop();
      } else if (signal === "SIGINT" || performance.now() - firstAt > ECHO_MS) exit();
    });
  }
}

/** Whether `nohup` started this process. */
function ignoresHangup(): boolean {
  const toldByLauncher = isGranted({ name: "env" }) && Deno.env.get("SLUICE_NOHUP");
  if (toldByLauncher) return toldByLauncher === "yes";
  try {
    if (isGranted({ name: "read" })) {
      // SIGHUP is the lowest bit.
      return /^SigIgn:.*[13579bdf]$/m.test(Deno.readTextFileSync("/proc/self/status"));
    }
  } catch {
    // Only Linux tells, and only under --allow-all.
  }
  // `nohup` leaves no output on a terminal, and on Linux no input either.
  const streams = [Deno.stdout, Deno.stderr, ...Deno.build.os === "linux" ? [Deno.stdin] : []];
  return !streams.some((stream) => stream.isTerminal());
}
