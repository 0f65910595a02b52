import type { Step } from "../document.ts";
import type { Thresholds } from "../commands/operations.ts";

/** A character beyond the first 65,536 is two units of a string. */
export function isShorter(text: string, length: number): boolean {
  return text.length < length || text.length < length * 2 && [...text].length < length;
}

export function lengthStep({ minLength }: Thresholds): Step {
  return (document) => {
    if (isShorter(document.body, minLength)) document.drop("too short");
  };
}
