/** A failure that its message explains in full: the cause and, where there is one, the remedy. */
export class SluiceError extends Error {
  /** The name of the error's class. */
  override name = "SluiceError";
}

/** An option or argument is wrong. */
export class UsageError extends SluiceError {
  /** The name of the error's class. */
  override name = "UsageError";
}

/** The user's own code failed. `stack` is that of the original error. */
export class MapperError extends SluiceError {
  /** The name of the error's class. */
  override name = "MapperError";
}

/** Where damage lies, and how far it reaches. */
export interface DamageDetails {
  /** The path or URL of the input. */
  input?: string;
  /** The position in the decompressed input. */
  offset?: number;
  /**
   * `record`: reading can go on at the next record. `file`, the default: nothing after it can be
   * read. `truncated`: the input ends too early.
   */
  extent?: "record" | "file" | "truncated";
}

/** The input is damaged, truncated, or not of the expected kind. */
export class DamageError extends SluiceError {
  /** The name of the error's class. */
  override name = "DamageError";
  /** What is wrong, without the place. */
  readonly problem: string;
  /** Where the damage lies, and how far it reaches. */
  readonly details: DamageDetails;

  /** Builds the message from the place and the problem. */
  constructor(problem: string, details: DamageDetails = {}) {
    const { input, offset } = details;
    const place = [input, offset === undefined ? "" : `byte ${offset}`].filter(Boolean).join(", ");
    super(place ? `${place}: ${problem}` : problem);
    this.problem = problem;
    this.details = details;
  }

  /** The same damage, named as part of `input` unless it already names one. */
  within(input: string): DamageError {
    return new DamageError(this.problem, { ...this.details, input: this.details.input ?? input });
  }
}

/** Anything thrown, which if it is damage is now named as part of `input`. */
export function damageWithin(thrown: unknown, input: string): unknown {
  return thrown instanceof DamageError ? thrown.within(input) : thrown;
}

/** The message of anything thrown. */
export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** A message on one line. Those of Deno's loader have colours, and a drawing of the code. */
export function lineOf(thrown: unknown): string {
  // deno-lint-ignore no-control-regex -- A colour starts with the escape character.
  const lines = messageOf(thrown).replace(/\x1b\[[\d;]*m/g, "").split("\n");
  return lines.map((line) => line.trim()).filter((line) => !/^(\d+ )?\||^$/.test(line)).join(" ");
}

/** Blames the user's code for `thrown`, unless it is one of our errors passing through that code. */
export function blameMapper(thrown: unknown, doing: string): SluiceError {
  if (thrown instanceof SluiceError) return thrown;
  const error = new MapperError(`${doing}: ${lineOf(thrown)}`);
  error.stack = thrown instanceof Error ? thrown.stack : undefined;
  return error;
}

/** Explains a failed system call, in words such as `cannot write out.tsv: No space left on device`. */
export function systemFailure(thrown: unknown, doing: string): unknown {
  if (thrown instanceof SluiceError || thrown instanceof Deno.errors.NotCapable) return thrown;
  const cause = messageOf(thrown).replace(/ \(os error \d+\).*/s, "");
  return new SluiceError(`cannot ${doing}: ${cause}`, { cause: thrown });
}

/** An error as plain data, to cross between threads or to be stored. */
export interface PlainError {
  name: string;
  message: string;
  stack?: string;
  details?: DamageDetails;
}

export function toPlainError(thrown: unknown): PlainError {
  if (thrown instanceof DamageError) {
    return { name: thrown.name, message: thrown.problem, details: thrown.details };
  }
  if (!(thrown instanceof Error)) return { name: "Error", message: String(thrown) };
  return { name: thrown.name, message: thrown.message, stack: thrown.stack };
}

export function fromPlainError({ name, message, stack, details }: PlainError): Error {
  if (details) return new DamageError(message, details);
  const classes: Record<string, new (message: string) => Error> = {
    SluiceError,
    UsageError,
    MapperError,
    NotCapable: Deno.errors.NotCapable,
  };
  return Object.assign(new (classes[name] ?? Error)(message), { name, stack });
}
