// A path is followed backwards through an index, once for all workers. What is left for each entity
// is the first step, which its own statements decide.

import { release } from "../../platform/bytes.ts";
import type { IndexAccess } from "../index/access.ts";
import { hashOf } from "../index/id_code.ts";
import { IndexFile } from "../index/index_file.ts";
import { bytesIn } from "../index/layout.ts";
import { edgesIn, type Expression, pathsIn } from "./expression.ts";
import { type IdSet, idSetOf, newSet } from "./id_set.ts";
import type { PathSets } from "./selection.ts";

/** Gives the sets for each path of an expression, from left to right. */
export function followPaths(
  claim: Expression | undefined,
  index: IndexAccess,
  warn?: (message: string) => void,
): PathSets[] {
  using file = new IndexFile(index);
  const { edges, edgePlaces } = file.footer;
  for (const property of edgesIn(claim)) {
    if (edgePlaces[edges.indexOf(property)].count > 0) continue;
    warn?.(
      `${index.crc === undefined ? "the input" : index.path} has no ${property} statement for a ` +
        "path to follow; for a part of a dump, give --index with an index of the whole",
    );
  }
  return pathsIn(claim).map(({ steps, ids }) => {
    const ends = idSetOf(ids);
    let leads = ends, starts: PathSets["starts"] = [];
    for (const [at, { property, repeats }] of [...steps.entries()].reverse()) {
      const after = leads;
      if (repeats || at > 0) leads = leadingTo(after, file.edges(property), repeats);
      // A step that repeats may be taken no times, so that a later one comes first.
      starts = repeats ? [{ property, values: leads }, ...starts] : [{ property, values: after }];
    }
    return { starts, ids: steps.every(({ repeats }) => repeats) ? ends : undefined };
  });
}

/**
 * The entities from which one edge leads to a target, or with `repeats`, any number of them, none
 * included. `pairs` are the edges, and are freed. An edge is removed once it has been followed, so
 * cycles end, and the time grows only with the number of edges.
 */
function leadingTo(targets: IdSet, pairs: Float64Array, repeats: boolean): IdSet {
  const count = pairs.length / 2, buckets = count + 1;
  // Edges count from 1. The first `buckets` links start the chains, and the others go on from an edge.
  const links = new Uint32Array(buckets + count + 1);
  for (let edge = 1; edge <= count; edge++) {
    const bucket = hashOf(pairs[edge * 2 - 1]) % buckets;
    links[buckets + edge] = links[bucket];
    links[bucket] = edge;
  }

  const followed = new Uint32Array(count);
  let length = 0;
  function followTo(value: number): void {
    for (let link = hashOf(value) % buckets, edge; (edge = links[link]);) {
      if (pairs[edge * 2 - 1] !== value) link = buckets + edge;
      else {
        links[link] = links[buckets + edge];
        followed[length++] = edge;
      }
    }
  }
  const entityOf = (at: number) => pairs[followed[at] * 2 - 2];
  for (const target of targets) followTo(target);
  for (let at = 0; repeats && at < length; at++) followTo(entityOf(at));
  release(bytesIn(links));

  const found = newSet(length + (repeats ? targets.length : 0));
  for (let at = 0; at < length; at++) found[at] = entityOf(at);
  if (repeats) found.set(targets, length);
  [pairs, followed].map(bytesIn).forEach(release);
  return found.sort();
}
