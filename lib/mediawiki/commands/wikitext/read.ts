import { parseWikitext, type Wikitext, type WikitextOptions } from "../../../wikitext/mod.ts";
import type { Visit } from "../../each_page.ts";
import type { PageInfo } from "../../model.ts";
import { isWikitext, type RevisionRecord } from "../../parse/revision_record.ts";

/** Gives nothing, and counts why, for a revision that has no wikitext. */
export function wikitextOf(
  page: PageInfo,
  { main, timestamp }: RevisionRecord,
  { output, reader: { siteInfo }, templates, templatePage }:
    & Pick<Visit, "output" | "reader">
    & Pick<WikitextOptions, "templates" | "templatePage">,
): Wikitext | undefined {
  if (!main.text) return void output.count("revisionsWithoutText");
  if (!isWikitext(main.model?.toString())) {
    return void output.count("otherModels");
  }
  const options = {
    siteInfo,
    title: page.title,
    timestamp: timestamp?.toString(),
    templates,
    templatePage,
  };
  return parseWikitext(main.text.toString(), options);
}
