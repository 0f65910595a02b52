import { join } from "node:path";
import { systemFailure, UsageError } from "../errors.ts";
import { writeAllSync } from "../platform/bytes.ts";
import { fileInput, type Input } from "./input.ts";

/** A queue's workers open each input by its name, so they could not use a copy either. */
export const unreadableByWorkers = ({ name }: Input): UsageError =>
  new UsageError(`workers cannot read ${name}; name files or URLs`);

/** Copies the inputs that can be read only once into `folder`, where they keep their names. */
export async function spoolInputs(
  job: { inputs: readonly Input[]; folder(): string; onQueue: boolean; signal?: AbortSignal },
): Promise<Input[]> {
  const { inputs, folder, onQueue, signal } = job;
  const repeatable = [...inputs];
  for (const [index, input] of inputs.entries()) {
    await input.probe?.(signal);
    if (input.version !== undefined) continue;
    if (onQueue) throw unreadableByWorkers(input);
    const path = join(folder(), `input-${index}`);
    try {
      using file = Deno.openSync(path, { create: true, write: true, truncate: true });
      for await (const chunk of input.chunks(0, signal)) writeAllSync(file, chunk);
      repeatable[index] = fileInput(path, file.statSync(), { name: input.name });
    } catch (error) {
      throw signal?.aborted ? error : systemFailure(error, `copy ${input.name} to ${path}`);
    }
  }
  return repeatable;
}
