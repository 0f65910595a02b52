import { systemFailure } from "../errors.ts";
import { decoderFor } from "../platform/bytes.ts";

/** Reads a file that a user has saved: in the encoding that its BOM names, or else in UTF-8. */
export function readText(path: string): string {
  try {
    const bytes = Deno.readFileSync(path);
    return decoderFor(bytes).decode(bytes);
  } catch (error) {
    throw systemFailure(error, `read ${path}`);
  }
}
