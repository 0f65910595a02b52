import { type Change, diffWords } from "../../diff/mod.ts";
import { parseWikitext, type Wikitext } from "../../wikitext/mod.ts";
import type { Deleted, PageInfo, Revision, SiteInfo, Slot, TextState, User } from "../model.ts";
import { isWikitext } from "../parse/revision_record.ts";
import type { RevisionData } from "./revision_data.ts";

/** The revision that users get. */
export class LazyRevision implements Revision {
  id?: number;
  parentId?: number;
  timestamp?: string;
  user?: User;
  minor: boolean;
  comment?: string;
  deleted: Deleted;
  sha1?: string;
  origin?: number;
  model?: string;
  format?: string;
  bytes?: number;
  textState: TextState;
  page: PageInfo;
  declare text?: string;
  declare slots: Record<string, Slot>;

  #data: RevisionData;
  #before?: RevisionData;
  /** False for a `previous`, which has forgotten what came before it. */
  #knowsBefore = true;
  #siteInfo: SiteInfo;
  #previous?: Revision;
  #changes?: Change[];
  #wikitext?: Wikitext;

  // These are the instance's own, unlike a class's getters, so that `{ ...revision }` has them.
  static #textProperty = lazyProperty("text", function () {
    return this.#data.slots.main.text;
  });
  static #slotsProperty = lazyProperty("slots", function () {
    return this.#data.slots;
  });

  constructor(
    data: RevisionData,
    before: RevisionData | undefined,
    page: PageInfo,
    siteInfo: SiteInfo,
  ) {
    this.id = data.id;
    this.parentId = data.parentId;
    this.timestamp = data.timestamp;
    this.user = data.user;
    this.minor = data.minor;
    this.comment = data.comment;
    this.deleted = data.deleted;
    this.sha1 = data.sha1;
    this.origin = data.origin;
    this.model = data.model;
    this.format = data.format;
    this.bytes = data.bytes;
    this.textState = data.textState;
    this.page = page;
    this.#data = data;
    this.#before = before;
    this.#siteInfo = siteInfo;
    if (data.isDecoded) {
      this.text = data.slots.main.text;
      this.slots = data.slots;
    } else {
      Object.defineProperty(this, "text", LazyRevision.#textProperty);
      Object.defineProperty(this, "slots", LazyRevision.#slotsProperty);
    }
  }

  get previous(): Revision | undefined {
    const before = this.#before;
    if (this.#previous || !before) return this.#previous;
    const previous = new LazyRevision(before, before.earlier, this.page, this.#siteInfo);
    previous.#knowsBefore = false;
    return this.#previous = previous;
  }

  get changes(): Change[] | undefined {
    const { text } = this.#data.slots.main;
    if (this.#changes || text === undefined || !this.#knowsBefore) return this.#changes;
    let before = this.#before;
    while (before?.textState === "deleted") before = before.earlier;
    return this.#changes = diffWords(before?.slots.main.text ?? "", text);
  }

  get wikitext(): Wikitext | undefined {
    if (!isWikitext(this.model) || this.text === undefined) return undefined;
    const { page: { title }, timestamp } = this;
    return this.#wikitext ??= parseWikitext(this.text, {
      siteInfo: this.#siteInfo,
      title,
      timestamp,
    });
  }
}

/** A property that can be set like any other, whatever the length of the text. */
function lazyProperty(name: string, get: (this: LazyRevision) => unknown): PropertyDescriptor {
  function set(this: LazyRevision, value: unknown): void {
    Object.defineProperty(this, name, { value, writable: true });
  }
  return { enumerable: true, configurable: true, get, set };
}
