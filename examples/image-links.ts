// When did pages gain and lose images? Gives [revision id, timestamp, change] wherever the number of
// image links differs from the revision before.
//
//   wikidump-map examples/image-links.ts examples/sample-history.xml --format tsv

import type { Page, Revision } from "../mod.ts";

const IMAGE_LINK =
  /\[\[(file|image|afbeelding|bestand):([^\]]+.(png|gif|jpg|jpeg))(|[^\]]+)?\]\]/gi;

const countLinks = (text = ""): number => text.match(IMAGE_LINK)?.length ?? 0;

type Counted = { id?: number; count: number };

/** The previous text is counted again only where --since or --until has hidden its revision. */
function countBefore({ previous }: Revision, latest?: Counted): number {
  while (previous?.deleted.text) previous = previous.previous;
  return latest && latest.id === previous?.id ? latest.count : countLinks(previous?.text);
}

export async function* page(page: Page): AsyncGenerator<unknown> {
  let latest: Counted | undefined;
  for await (const revision of page) {
    const { id, timestamp, text } = revision;
    // Deleted text says nothing about its links: taking it for none would give a drop and a rebound.
    if (text === undefined) continue;
    const before = countBefore(revision, latest), count = countLinks(text);
    if (count !== before) yield [id, timestamp, count - before];
    latest = { id, count };
  }
}
