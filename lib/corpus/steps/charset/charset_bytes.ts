const DOUBLE_BYTE = /^(gb|big5|shift_jis|euc)/i;
const tables = new Map<string, Uint16Array>();

/** For each character, the byte or pair of bytes that stands for it in a charset. */
export function bytesIn(charset: string): Uint16Array {
  let table = tables.get(charset);
  if (table) return table;
  tables.set(charset, table = new Uint16Array(1 << 16));
  const codes = Array.from({ length: 0x80 }, (_, n) => 0x80 + n);
  if (DOUBLE_BYTE.test(charset)) {
    for (let code = 0x8140; code < 0xff00; code++) if ((code & 0xff) >= 0x40) codes.push(code);
  }
  const bytes = codes.flatMap((code) => code > 0xff ? [code >> 8, code & 0xff, 10] : [code, 10]);
  new TextDecoder(charset).decode(Uint8Array.from(bytes)).split("\n").forEach((character, n) => {
    if (character.length === 1) table[character.charCodeAt(0)] ||= codes[n];
  });
  return table;
}
