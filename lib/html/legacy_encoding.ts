/** The name of the encoding that a label stands for, unless that is one of Unicode's or is unknown. */
export function legacyEncoding(label: string): string | undefined {
  try {
    return /^utf-/i.test(label) ? undefined : new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}
