// The pages that `--titles` and `--page-ids` list.

import { UsageError } from "../../errors.ts";
import type { ListKind } from "../../lists/read_list.ts";
import { packList, SharedSet, type SpecLists } from "../../lists/shared_set.ts";
import type { PageInfo, SiteInfo } from "../model.ts";
import { canonicalNames } from "./namespaces.ts";

export type PageLists = SpecLists<"titles" | "pageIds">;

export const PAGE_IDS: ListKind = {
  noun: "page id",
  example: "1234",
  headers: [/^(page|article|cur)[\s_.-]?id$/i, /^id$/i],
  // In the rows of revisions and logs, `id` is theirs.
  besideId: {
    needs: /^(title|url|redirect|revision_id)$/,
    forbids: /^(page([_.](title|namespace))?|(parent|previous)_id|user(_id|_text)?|comment|minor)$/,
  },
  // A spreadsheet may have made a decimal of it.
  itemIn: (cell) => /^(?:https?:.*[?&]curid=(?=\d))?0*(\d+)(?:\.0+|&.*)?$/i.exec(cell.trim())?.[1],
};

export const TITLES: ListKind = {
  noun: "title",
  example: "Talk:Main Page",
  headers: [/^((page|article)[\s_.-]?)?titles?$/i, /^(page|article|name|url|URL)s?$/],
  isFreeText: true,
  itemIn(cell) {
    const title = (/^\s*https?:\/\//i.test(cell) ? titleInUrl(cell.trim()) : cell) ?? "";
    const plain = title.replace(/#.*/s, "").replace(/[\s_]+/g, " ").trim().replace(/^:/, "");
    return /^[^<>[\]{}|]+$/.test(plain) ? plain.normalize() : undefined;
  },
};

function titleInUrl(address: string): string | undefined {
  try {
    const { searchParams, pathname } = new URL(address);
    return searchParams.get("title") ??
      decodeURIComponent(pathname.replace(/^.*?\/(wiki|index\.php)(\/|$)|^\//, ""));
  } catch {
    return undefined;
  }
}

export function pageLists(
  titles?: Iterable<string>,
  ids?: Iterable<number | string>,
): PageLists | undefined {
  function pack(
    option: string,
    list: Iterable<unknown> | undefined,
    { itemIn, noun, example }: ListKind,
  ) {
    if (list === undefined) return undefined;
    if (typeof list !== "object" || !(Symbol.iterator in list)) {
      throw new UsageError(`${option} must be an array`);
    }
    return packList(
      Iterator.from(list).map((typed) => {
        const item = itemIn(String(typed));
        if (item !== undefined) return item;
        throw new UsageError(`"${typed}" is not a ${noun}, such as ${example}`);
      }),
    );
  }
  const lists = {
    titles: pack("titles", titles, TITLES),
    pageIds: pack("pageIdList", ids, PAGE_IDS),
  };
  return (lists.titles ?? lists.pageIds) === undefined ? undefined : lists;
}

/** Makes a test of whether a page is in each of the lists. */
export function listedTest(
  lists: PageLists,
): (page: Partial<PageInfo>, siteInfo: SiteInfo) => boolean {
  const [titles, ids] = [lists.titles, lists.pageIds].map((it) =>
    it === undefined ? it : new SharedSet(it)
  );
  return (page, siteInfo) =>
    (!ids || ids.has(String(page.id))) &&
    (!titles || spellings(page, siteInfo).some((it) => titles.has(it)));
}

/** The ways to type a title: with its own or the English prefix, and with small first letters. */
function spellings(page: Partial<PageInfo>, siteInfo: SiteInfo): string[] {
  const { title = "", titleWithoutNamespace: name = title, namespace = 0 } = page;
  const letterCase = siteInfo.namespaces.find(({ id }) => id === namespace)?.case ?? siteInfo.case;
  const names = letterCase === "case-sensitive"
    ? [name]
    : [name, name.replace(/^./u, (it) => it.toLowerCase())];
  if (name === title) return names;
  return [title.slice(0, -name.length - 1), ...canonicalNames(namespace)]
    .flatMap((prefix) => [prefix, prefix.toLowerCase()])
    .flatMap((prefix) => names.map((it) => `${prefix}:${it}`));
}
