import type { DumpWork } from "../command.ts";
import { eachPage, type Visit } from "../each_page.ts";
import type { PageInfo, SiteInfo } from "../model.ts";
import type { Lease } from "../parse/lease.ts";
import { isWikitext, type RevisionRecord } from "../parse/revision_record.ts";

/** Loaded only for `until`, since it takes as long as the rest of a small job. */
let wikitext: typeof import("../../wikitext/mod.ts") | undefined;

/**
 * Makes work that visits each whole page as it was at the filter's `until`: with its latest revision
 * up to then, by time and then id. A page that had no revision by then, or none since the filter's
 * `since`, is passed. Without dates, `visitEmpty` sees each page that has no revision at all.
 */
export function eachLatest(
  visit: (page: PageInfo, revision: RevisionRecord, context: Visit) => void,
  visitEmpty?: (page: PageInfo, context: Visit) => void,
): DumpWork {
  const readPages = eachPage((page, context) => {
    const { reader, filter } = context;
    let latest: RevisionRecord | undefined, lease: Lease | undefined, latestSeconds = -Infinity;
    let isOutdated = false;
    return {
      revision(revision, isKept) {
        if (!isKept) return void (isOutdated ||= filter.isTooLate(revision.timestamp));
        // Imported revisions have late ids and early dates, so the last one need not be the latest.
        const { seconds } = revision;
        if (seconds < latestSeconds) return;
        if (seconds === latestSeconds && (revision.id ?? 0) < (latest?.id ?? 0)) return;
        reader.lease.hold();
        lease?.letGo();
        latest = revision, lease = reader.lease, latestSeconds = seconds;
      },
      end() {
        if (latest) {
          const then = isOutdated
            ? { ...page, redirect: redirectOf(page, latest, reader.siteInfo) }
            : page;
          if (!then.redirect || filter.spec.redirects !== false) visit(then, latest, context);
        } else if (!filter.hasDates) visitEmpty?.(page, context);
        lease?.letGo();
      },
    };
  });
  const work: DumpWork = async (reader, output, filter) => {
    if (filter.spec.until) wikitext ??= await import("../../wikitext/mod.ts");
    await readPages(reader, output, filter);
  };
  return Object.assign(work, { judgesRedirects: true });
}

/** The dump says only whether a page is a redirect now, which has to do where there is no text. */
function redirectOf(
  page: PageInfo,
  { main }: RevisionRecord,
  siteInfo: SiteInfo,
): PageInfo["redirect"] {
  if (!main.text) return page.redirect;
  if (!isWikitext(main.model?.toString())) return undefined;
  return wikitext!.parseWikitext(main.text.toString(), { siteInfo }).redirect;
}
