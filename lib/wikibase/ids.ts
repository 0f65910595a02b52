// The ids of entities, and the types that they tell.

const ID = /^(?:([QPLME])\d+|L\d+-([FS])\d+)$/i;
const TYPES: Record<string, string> = {
  Q: "item",
  P: "property",
  L: "lexeme",
  M: "mediainfo",
  E: "entity-schema",
  F: "form",
  S: "sense",
};

export const ENTITY_TYPES: readonly string[] = Object.values(TYPES);

/** The type of entity that has ids like this. */
export function typeOfId(id: string): string | undefined {
  const match = ID.exec(id);
  return match ? TYPES[(match[1] ?? match[2]).toUpperCase()] : undefined;
}

/** The letter that starts the ids of a type. */
export const letterOfType = (type: unknown): string | undefined =>
  Object.keys(TYPES).find((letter) => TYPES[letter] === type);

export const isPropertyId = (text: string): boolean => /^P[1-9]\d*$/i.test(text);

/** What may stand before an id: an address, or a prefix such as `wd:` or `Property:`. */
const ID_PREFIX = /^(?:https?:.*\/)?(?:[\w-]+:)?/i;
const BARE_ITEM = /^Q\d+$/;

/** The id that a text is, bare or after a prefix. */
export function idIn(text: string): string | undefined {
  // A list may have millions, and most are bare.
  if (BARE_ITEM.test(text)) return text;
  const id = text.trim().replace(ID_PREFIX, "");
  return typeOfId(id) && id;
}
