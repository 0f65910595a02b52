import type { Stage, StageStart } from "../../engine/pipeline.ts";
import { SluiceError, UsageError } from "../../errors.ts";
import { exists } from "../../platform/files.ts";
import { list } from "../../tool/options.ts";
import type { ClaimsCommand } from "../command.ts";
import type { IndexContent } from "../index/access.ts";
import { languagesOf, propertiesOf } from "../select/names.ts";

const SUBCLASS_OF = "P279";

export const index: ClaimsCommand<{
  /** The languages of the labels. The default is `en`. */
  languages?: readonly string[];
  /** The properties that paths can follow, besides P279. */
  edges?: readonly string[];
}, { content: IndexContent }> = {
  description: "save labels and the edges of paths, for --index",
  examples: ["latest-all.json.bz2 --languages en,ta --edges P131 -o wikidata.index"],
  version: 1,
  options: {
    languages: list("--languages <list>", "the languages of the labels (default: en)"),
    edges: list("--edges <list>", "the properties that paths can follow, besides P279"),
  },
  async spec(options, { path, format }) {
    const { isStream } = await import("../../output/destinations.ts");
    if (path === undefined || isStream(path) || format || /\.(gz|zst)$|\{.*\}/i.test(path)) {
      throw new UsageError("an index is one file of its own format; name it, as in -o my.index");
    }
    const forRows = ["limit", "select", "card"]
      .find((name) => (options as Record<string, unknown>)[name] !== undefined);
    if (forRows) throw new UsageError(`--${forRows} is for rows, and does not apply to an index`);
    const edges = propertiesOf([SUBCLASS_OF, options.edges ?? []].flat())!;
    return { content: { languages: languagesOf(options.languages) ?? ["en"], edges } };
  },
  counts: { edges: "edges", unlabelled: "entities with no {} label" },
  storesRows: () => true,
  open: async ({ content }) => (await import("../index/gather.ts")).gatherWork(content),
  stage: ({ content }) => (start) => openWriter(content, start),
};

async function openWriter(content: IndexContent, start: StageStart): Promise<Stage<never>> {
  const [{ followLinks, refuseOverwriting }, { IndexWriter }] = await Promise.all([
    import("../../output/output_file.ts"),
    import("../index/index_writer.ts"),
  ]);
  const { folder, saved, fileOptions } = start, path = followLinks(start.output!);
  refuseOverwriting(path, fileOptions);
  if (exists(path) && !fileOptions.force) {
    throw new SluiceError(`${path} exists; add --force to replace it`);
  }
  return new IndexWriter(content, { path, draft: `${folder()}/index`, saved });
}
