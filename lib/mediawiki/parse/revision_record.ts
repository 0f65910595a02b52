// A revision as the parser leaves it: numbers, and spans of text that nobody has decoded yet.

import type { XmlScanner } from "../../xml/scanner.ts";
import type { XmlText } from "../../xml/text.ts";
import type { Deleted, TextState, User } from "../model.ts";
import { TAG } from "./tags.ts";
import { secondsOf } from "./time.ts";

const SHA1_OF_NOTHING = "phoiac9h4m842xq45sp7s6u21eteeq1";

/** A dump marks a temporary account only by its name: a tilde, the year and a serial number. */
const TEMPORARY_NAME = /^~2\d{3}(-\d+)+$/;

/** Imports and old wikis give an address as the name of a user without an account. */
const ADDRESS = /^(\d{1,3}\.){3}(\d{1,3}|xxx)$|^([\da-f]{1,4}:){7}[\da-f]{1,4}$/i;

export type UserKind = "registered" | "temporary" | "anonymous" | "deleted";

export function kindOf(user: User | undefined, isDeleted: boolean): UserKind | undefined {
  if (!user) return isDeleted ? "deleted" : undefined;
  if (user.anonymous || (!user.id && ADDRESS.test(user.name))) return "anonymous";
  return user.temporary ? "temporary" : "registered";
}

/** Old dumps state no content model. */
export function isWikitext(model = "wikitext"): boolean {
  return model === "wikitext" || model.startsWith("proofread-");
}

export class SlotRecord {
  role?: XmlText;
  origin?: number;
  model?: XmlText;
  format?: XmlText;
  state: TextState = "absent";
  textId?: XmlText;
  location?: XmlText;
  bytes?: number;
  sha1?: XmlText;
  /** Set when the state is `present` or `empty`. */
  text?: XmlText;

  get roleName(): string {
    return this.role?.toString() ?? "main";
  }

  /** Reads the scanner's element if it is a slot's field, and otherwise skips it. */
  readField(scanner: XmlScanner): void {
    const { name } = scanner;
    if (name === TAG.text) this.#readText(scanner);
    else if (name === TAG.model) this.model = unlessEmpty(scanner.text());
    else if (name === TAG.format) this.format = unlessEmpty(scanner.text());
    else if (name === TAG.origin) this.origin = scanner.integer();
    else if (name === TAG.role) this.role = scanner.text();
    else scanner.skip();
  }

  #readText(scanner: XmlScanner): void {
    const isDeleted = scanner.attribute(TAG.deleted) !== undefined;
    this.bytes = scanner.toInteger(scanner.attribute(TAG.bytes));
    this.sha1 = unlessEmpty(scanner.attribute(TAG.sha1));
    this.textId = scanner.attribute(TAG.id);
    this.location = scanner.attribute(TAG.location);
    const text = scanner.text();
    if (isDeleted) this.state = "deleted";
    else this.state = !text.isEmpty ? "present" : this.#isKnownEmpty() ? "empty" : "absent";
    if (this.state === "present" || this.state === "empty") this.text = text;
  }

  /** A stub dump has an empty element too, but says how large the text is or where it is stored. */
  #isKnownEmpty(): boolean {
    if (this.bytes === undefined) return !this.textId && !this.location;
    return this.bytes === 0 || this.#hasEmptyHash();
  }

  #hasEmptyHash(): boolean {
    // The first byte rules out nearly every hash without decoding it.
    const { sha1 } = this;
    return sha1?.source.bytes[sha1.start] === SHA1_OF_NOTHING.charCodeAt(0) &&
      sha1.toString() === SHA1_OF_NOTHING;
  }
}

/** The fields that revisions, uploads and log items share. */
export class ChangeRecord {
  id?: number;
  timestamp?: XmlText;
  userId?: number;
  userName?: XmlText;
  isAnonymous = false;
  isUserDeleted = false;
  comment?: XmlText;
  isCommentDeleted = false;

  get user(): User | undefined {
    if (!this.userName && this.userId === undefined) return undefined;
    const name = this.userName?.toString() ?? "";
    const user = { id: this.userId, name, anonymous: this.isAnonymous };
    return TEMPORARY_NAME.test(name) ? { ...user, temporary: true } : user;
  }

  get userKind(): UserKind | undefined {
    return kindOf(this.user, this.isUserDeleted);
  }

  /** Reads the scanner's element if it is one of these fields. */
  readField(scanner: XmlScanner): boolean {
    const { name } = scanner;
    if (name === TAG.id) this.id = scanner.integer();
    else if (name === TAG.timestamp) this.timestamp = unlessEmpty(scanner.text());
    else if (name === TAG.contributor) this.#readContributor(scanner);
    else if (name === TAG.comment) {
      this.isCommentDeleted = scanner.attribute(TAG.deleted) !== undefined;
      const comment = unlessEmpty(scanner.text());
      if (!this.isCommentDeleted) this.comment = comment;
    } else return false;
    return true;
  }

  #readContributor(scanner: XmlScanner): void {
    this.isUserDeleted = scanner.attribute(TAG.deleted) !== undefined;
    if (this.isUserDeleted || scanner.isEmpty) return scanner.skip();
    while (scanner.nextChild(TAG.contributor)) {
      const { name } = scanner;
      if (name === TAG.id) this.userId = scanner.integer();
      else if (name === TAG.username || name === TAG.ip) {
        this.userName = scanner.text();
        this.isAnonymous = name === TAG.ip;
      } else scanner.skip();
    }
  }
}

export class RevisionRecord extends ChangeRecord {
  parentId?: number;
  minor = false;
  sha1?: XmlText;
  readonly main: SlotRecord = new SlotRecord();
  otherSlots?: SlotRecord[];
  #seconds?: number;

  /** The timestamp, as a number to order by. */
  get seconds(): number {
    return this.#seconds ??= secondsOf(this.timestamp);
  }

  get deleted(): Deleted {
    const text = this.main.state === "deleted";
    return { text, comment: this.isCommentDeleted, user: this.isUserDeleted };
  }
}

/** Reads the `<revision>` whose start tag came last. */
export function readRevision(scanner: XmlScanner): RevisionRecord {
  const revision = new RevisionRecord();
  for (const isOpen = !scanner.isEmpty; isOpen && scanner.nextChild(TAG.revision);) {
    const { name } = scanner;
    if (revision.readField(scanner)) continue;
    if (name === TAG.parentid) revision.parentId = scanner.integer();
    else if (name === TAG.sha1) revision.sha1 = unlessEmpty(scanner.text());
    else if (name === TAG.content) (revision.otherSlots ??= []).push(readSlot(scanner));
    else if (name === TAG.minor) {
      revision.minor = true;
      scanner.skip();
    } else revision.main.readField(scanner);
  }
  if (!revision.otherSlots) revision.main.sha1 ??= revision.sha1;
  return revision;
}

function readSlot(scanner: XmlScanner): SlotRecord {
  const slot = new SlotRecord();
  for (const isOpen = !scanner.isEmpty; isOpen && scanner.nextChild(TAG.content);) {
    slot.readField(scanner);
  }
  return slot;
}

function unlessEmpty(text: XmlText | undefined): XmlText | undefined {
  return text?.isEmpty ? undefined : text;
}
