// Terms are keyed by language, and sitelinks by wiki. Some wikis were named before their language
// had its code, and most serve all of its scripts and regions.

const OLD_NAMES = new Map(Object.entries({
  "be-tarask": "be-x-old",
  bho: "bh",
  cbk: "cbk-zam",
  egl: "eml",
  "en-simple": "simple",
  gsw: "als",
  "jv-x-bms": "map-bms",
  lzh: "zh-classical",
  nan: "zh-min-nan",
  "nap-x-tara": "roa-tara",
  nb: "no",
  nrf: "nrm",
  rup: "roa-rup",
  sgs: "bat-smg",
  vro: "fiu-vro",
  yue: "zh-yue",
}));

/** Codes that look like a variant of a language, but have wikis of their own. */
const OWN_WIKIS = new Set([...OLD_NAMES.values(), "nds-nl"]);

/** How the ids of the wikis in a language may start, with `-` for `_`. The first is its own code. */
export function wikiLanguages(code: string): string[] {
  const oldName = OLD_NAMES.get(code);
  if (oldName) return [code, oldName];
  const isVariant = code.includes("-") && !OWN_WIKIS.has(code);
  return [code, ...isVariant ? wikiLanguages(code.slice(0, code.lastIndexOf("-"))) : []];
}
