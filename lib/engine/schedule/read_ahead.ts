/** Per worker: calls that are running or waiting to, and bytes held for them. */
const RUNNING_TASKS = 2;
const BYTES = 16 << 20;

const BYTES_WHEN_CLOSE = 4 << 20;

/**
 * Holds a lane's cutter back, so that memory stays flat. A finished task counts only by the size of
 * its rows, so the other workers can go on past one long task.
 */
export class ReadAhead {
  running = 0;
  /** Pieces that wait for their task, and batches that wait for their turn. */
  bytes = 0;
  /** Set where the workers need the memory themselves: to decode bzip2, or to write much. */
  staysClose = false;
  #share: () => number;
  isClosed = false;
  #wake?: () => void;

  constructor(share: () => number) {
    this.#share = share;
  }

  get isFullOfBytes(): boolean {
    return this.bytes >= (this.staysClose ? BYTES_WHEN_CLOSE : BYTES) * this.#share();
  }

  /** Counts something in, or with a negative amount out. */
  add(what: "running" | "bytes", amount: number): void {
    this[what] += amount;
    if (amount < 0) this.#wake?.();
  }

  /** Waits until there is room for a piece, or for a whole new task. Gives false once closed. */
  async room(forTask: boolean): Promise<boolean> {
    while (!this.isClosed && (this.isFullOfBytes || (forTask && this.#isFullOfTasks))) {
      await new Promise<void>((resolve) => this.#wake = resolve);
    }
    return !this.isClosed;
  }

  close(): void {
    this.isClosed = true;
    this.#wake?.();
  }

  get #isFullOfTasks(): boolean {
    return this.running >= RUNNING_TASKS * this.#share();
  }
}
