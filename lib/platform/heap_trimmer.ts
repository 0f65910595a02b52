// V8 grows a busy thread's young heap to 64 MB, and lets as much again gather in the old one, where a
// long text goes if it is in use during a single collection. A full collection gives back both.

export interface HeapLimit {
  /** The bytes by which the heap may grow after a collection. More is quicker. */
  slack: number;
  /** V8 drops the optimised code of any class that has no object left. This makes some to hold. */
  specimens?(): unknown;
}

export const DEFAULT_LIMIT: HeapLimit = { slack: 24 << 20 };

/** Asking for the heap's size takes too long to do for every record, and so does asking the time. */
const LOOK_EVERY_MS = 50;
const MAX_TICKS_BETWEEN_CLOCKS = 16;

/** Collects this thread's garbage whenever its heap has outgrown a limit, until it is disposed of. */
export class HeapTrimmer {
  #kept = 16 << 20;
  #due = 0;
  #latest = 0;
  #ticksLeft = 0;
  #timer = setInterval(() => this.#look(), LOOK_EVERY_MS);

  constructor(private limit: HeapLimit = DEFAULT_LIMIT) {
    Deno.unrefTimer(this.#timer);
  }

  /** To be called after each record by a job that keeps the timer from running. */
  tick(): void {
    if (--this.#ticksLeft > 0) return;
    const now = Date.now();
    if (now === this.#latest) this.#ticksLeft = MAX_TICKS_BETWEEN_CLOCKS;
    this.#latest = now;
    if (now >= this.#due) this.#look();
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer);
  }

  #look(): void {
    this.#due = Date.now() + LOOK_EVERY_MS;
    // In proportion too, so that a program with a large heap of its own is not held up.
    const room = Math.max(this.limit.slack, this.#kept / 2);
    if (Deno.memoryUsage().heapTotal < this.#kept + room) return;
    collect(this.limit.specimens?.());
    this.#kept = Deno.memoryUsage().heapTotal;
  }
}

const held = new Set<unknown>();
let gc: (() => void) | undefined;

function collect(specimens: unknown): void {
  if (!gc) {
    // These take 15 ms to load, which a short job is spared.
    process.getBuiltinModule("node:v8").setFlagsFromString("--expose-gc");
    gc = process.getBuiltinModule("node:vm").runInNewContext("gc") as () => void;
  }
  held.add(specimens);
  gc();
  held.clear();
}
