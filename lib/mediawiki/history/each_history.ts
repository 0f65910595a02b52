// A dump lists a page's revisions by id, by time or newest first, and an import gives old revisions
// new ids. So whatever compares a revision with the one before must first see the whole page.

import { DamageError } from "../../errors.ts";
import type { DumpWork } from "../command.ts";
import type { Visit } from "../each_page.ts";
import type { PageInfo } from "../model.ts";
import type { RevisionRecord } from "../parse/revision_record.ts";
import { Timeline } from "./timeline.ts";

/** Which revision a summary is of. */
export interface Stamp {
  id?: number;
  timestamp?: string;
  seconds: number;
  /** Whether its date passes the filter. */
  isKept: boolean;
}

export interface HistoryVisitor<Summary> extends Partial<Disposable> {
  /** Whether it needs the revisions after the filter's `until` too. */
  seesLater?: boolean;
  /**
   * Reduces a revision, in the dump's order, to the little that `revision` needs. The result is JSON,
   * since that of a huge page waits on disk. Undefined leaves the revision out.
   */
  summarize(revision: RevisionRecord): Summary | undefined;
  /** Sees the summaries by time, then id, including those from before the filter's `since`. */
  revision(summary: Summary, stamp: Stamp): void;
  /** Called only for a page that is whole. */
  end?(): void;
}

/** Makes work that visits each page's revisions by time, then id, up to the filter's `until`. */
export function eachHistory<Summary>(
  visit: (page: PageInfo, context: Visit) => HistoryVisitor<Summary>,
): DumpWork {
  return async (reader, output, filter) => {
    for (let page; (page = await reader.next());) {
      if (!("revisions" in page)) continue;
      const visitor = visit(page.info, { output, filter, reader });
      const timeline = new Timeline<Summary>();
      let failure;
      try {
        try {
          for (let revisions; (revisions = await reader.revisions());) {
            for (const revision of revisions) {
              if (!visitor.seesLater && filter.isTooLate(revision.timestamp)) continue;
              const summary = visitor.summarize(revision);
              if (summary !== undefined) timeline.add(revision, summary);
              if (output.full) await output.flush();
            }
          }
        } catch (error) {
          if (!(error instanceof DamageError)) throw error;
          failure = error;
        }
        // What came before damage is the start of the page's history only if it was in order.
        const isWhole = !failure && !page.damage;
        for (const index of isWhole || timeline.isInOrder ? timeline.order() : []) {
          const { id, timestamp, summary } = timeline.entries.at(index),
            seconds = timeline.seconds.at(index);
          visitor.revision(summary, {
            id,
            timestamp,
            seconds,
            isKept: filter.keepsTime(timestamp),
          });
          if (output.full) await output.flush();
        }
        if (timeline.repeats > 0) output.count("repeatedRevisions", timeline.repeats);
        if (isWhole) visitor.end?.();
      } finally {
        timeline[Symbol.dispose]();
        visitor[Symbol.dispose]?.();
      }
      if (failure) throw failure;
    }
  };
}
