import { hashKey, KEY_WORDS } from "../../../dedupe/key_hash.ts";
import type { Document } from "../../document.ts";
import type { Reason } from "../../reasons.ts";
import type { CorpusSpec } from "../../spec.ts";
import { copyKeys } from "./copy_keys.ts";

/** The keys that would make a document a duplicate, in the order in which they are tried. */
export interface DuplicateKeys {
  words: number[];
  /** One for each key. */
  reasons: Reason[];
}

/** Indexes of duplicates hold these keys, so any change to them needs a new version. */
export async function keyMaker(
  { dedupe }: CorpusSpec,
): Promise<(document: Document) => DuplicateKeys> {
  const bandKeys = dedupe === "near" ? (await import("./minhash.ts")).bandKeys : undefined;
  return (document) => {
    const words: number[] = [], reasons: Reason[] = [];
    const name = (reason: Reason) => {
      while (reasons.length * KEY_WORDS < words.length) reasons.push(reason);
    };
    if (dedupe === "none") return { words, reasons };
    if (document.address) hashKey(`\0${document.address}`, words);
    name("duplicate URL");
    hashKey(document.body, words);
    name("duplicate");
    if (document.unit === "pages") copyKeys(document, words);
    name("same canonical URL");
    bandKeys?.(document.body, words);
    name("near duplicate");
    return { words, reasons };
  };
}
