// The options that choose entities, for the tool and for the readers on the caller's thread.

import { UsageError } from "../../errors.ts";
import { exists } from "../../platform/files.ts";
import { flag, list, type Option, type OptionTable, text } from "../../tool/options.ts";
import { idIn } from "../ids.ts";
import type { EntityFilter } from "./entity_filter.ts";

export const ID_LIST = { noun: "id", example: "Q42", itemIn: idIn };

async function readText(path: string): Promise<string> {
  const text = (await import("../../lists/read_text.ts")).readText(path);
  if (text.trim() === "") throw new UsageError(`${path} is empty; it should hold an expression`);
  return text;
}

/** The expressions of a repeated flag are joined, and each may be a file's name. */
const expression = (flags: string, help: string): Option<string> => ({
  ...text(flags, help),
  async parse(typed) {
    const isFile = (text: string) => exists(text) && !Deno.statSync(text).isDirectory;
    const texts = await Promise.all(typed.map((text) => isFile(text) ? readText(text) : text));
    return texts.length > 1 ? texts.map((text) => `(${text})`).join("&") : texts[0];
  },
});

export const FILTER_OPTIONS: OptionTable<EntityFilter> = {
  claim: expression(
    "--claim <expression>",
    `claims to have, or a file of them: 'P31:Q5,Q6256 & ~P570 & (P18 | P373:"Ada")'; ` +
      "| binds tighter than &; 'P31/P279*:Q515' takes in subclasses",
  ),
  sitelink: expression("--sitelink <expression>", "sitelinks to have: 'enwiki & frwiki|dewiki'"),
  types: list("--type <list>", "item, property, lexeme, mediainfo… (default: every type)"),
  ids: {
    flags: "--ids <file>",
    help: "keep the entities that this file lists",
    parse: async (paths) =>
      (await import("../../lists/read_list.ts")).readListFiles(paths, ID_LIST),
  },
  truthy: flag("--truthy", "see only the best rank of each property, in --claim too"),
  index: text("--index <file>", "take labels and paths from what `index` has saved"),
};
