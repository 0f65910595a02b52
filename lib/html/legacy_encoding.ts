/** The name of the encoding that a label stands for, unless that is one of Unicode's or is unknown. */
export function legacyEncoding(label: string): string | undefined {
  try {
    const { encoding } = new TextDecoder(label);
    return encoding.startsWith("utf-") ? undefined : encoding;
  } catch {
    return undefined;
  }
}
