// Superscripts, subscripts and MathML as one line of text. Their characters alone would make 106 of
// ten to the sixth, and 12 of a half.

import type { Element } from "./page.ts";
import { plainText } from "./plain_text.ts";

const LEVEL = "0123456789+-−–=()";
const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾", LOWERED = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎";
/** A longer text is a remark in small print, and no index. */
const LONGEST_INDEX = 24;
/** Deeper elements are read as plain text, so that no character is copied without end. */
const MAX_DEPTH = 24;

const grouped = (text = ""): string =>
  /^(?:[\p{Nd}.]+|\p{L}*|.|\([^()]*\))$/u.test(text) ? text : `(${text})`;

/** An index in Unicode's small characters where they exist, and else after `^` or `_`. */
function index(text = "", small: string, sign: string): string {
  if (/^[′″'*∗†‡°]*$/.test(text)) return text;
  const characters = [...text].map((character) => small[LEVEL.indexOf(character)]);
  return characters.every(Boolean) ? characters.join("") : sign + grouped(text);
}

const raised = (text?: string): string => index(text, RAISED, "^");
const lowered = (text?: string): string => index(text, LOWERED, "_");

/** The endings of ordinals and abbreviations, and signs such as ®, read the same on the line. */
const readsLevel = (text: string): boolean =>
  /^(?:[^\p{N}+=−]{2,}|[^\p{L}\p{N}+−–-]|[eoa])$/u.test(text);

function superscript(text: string, isLink: boolean): string {
  if (/^\[.*\]$/.test(text) || text.length > LONGEST_INDEX) return text;
  if (isLink && /[\p{L}\p{N}]/u.test(text) || /^\d+(?:, ?\d+)+$/.test(text)) return `[${text}]`;
  return readsLevel(text) ? text : raised(text);
}

const withBoth = ([base, below, above]: string[]) => base + lowered(below) + raised(above);
const withLower = ([base, below]: string[]) => base + lowered(below);

/** By element, its text from those of its children. */
const FORMS = new Map<string, (parts: string[]) => string>(Object.entries(
  {
    mfrac: ([above, below]) => `${grouped(above)}/${grouped(below)}`,
    msup: ([base, above]) => (base.includes("/") ? grouped(base) : base) + raised(above),
    msub: withLower,
    munder: withLower,
    msubsup: withBoth,
    munderover: withBoth,
    mover: ([base, above = ""]) => base + (/[\p{L}\p{N}]/u.test(above) ? raised(above) : above),
    msqrt: (parts) => `√${grouped(inRow(parts))}`,
    mroot: ([base, degree]) => `${raised(degree)}√${grouped(base)}`,
    mfenced: (parts) => `(${parts.join(", ")})`,
    mtable: (parts) => parts.join("; "),
    mtr: (parts) => parts.join(" "),
  } satisfies Record<string, (parts: string[]) => string>,
));

/** Numbers that follow each other stay apart, as in 2 1/2. */
function inRow(parts: string[]): string {
  const touches = (n: number) => n > 0 && /\d\d/.test(parts[n - 1].slice(-1) + parts[n][0]);
  return parts.map((part, n) => touches(n) ? ` ${part}` : part).join("");
}

interface Frame {
  element: Element;
  parts: string[];
}

/** Collects the text of the notation that is open. All its texts still have their entities. */
export class Notation {
  readonly #frames: Frame[] = [];
  /** Whether a link has text in it, which makes a superscript a footnote's mark. */
  #isLink = false;
  /** Whether a formula is open. */
  inFormula = false;

  get isOpen(): boolean {
    return this.#frames.length > 0;
  }

  /** Takes each element that opens, or is within, a notation. */
  open(element: Element): void {
    const { name } = element.tag;
    if (!this.isOpen) this.inFormula = name === "math", this.#isLink = false;
    if (this.#frames.length === MAX_DEPTH) return;
    if (this.inFormula || name === "sup" || name === "sub") {
      this.#frames.push({ element, parts: [] });
    }
  }

  text(raw: string, isLink: boolean): void {
    if (this.inFormula && raw.trim() === "") return;
    this.#isLink ||= isLink;
    this.#frames.at(-1)!.parts.push(raw);
  }

  /** Takes each element that closes, and gives the text if that ends the notation. */
  close(element: Element): string | undefined {
    if (this.#frames.at(-1)!.element !== element) return undefined;
    const { parts } = this.#frames.pop()!;
    const raw = this.inFormula ? formula(element.tag.name, parts) : this.#index(element, parts);
    if (this.isOpen) return void (raw && this.#frames.at(-1)!.parts.push(raw));
    this.inFormula = false;
    return raw;
  }

  /** Ends all that is open, and gives its text. */
  flush(): string {
    for (;;) {
      const raw = this.close(this.#frames.at(-1)!.element);
      if (raw !== undefined) return raw;
    }
  }

  #index({ tag }: Element, parts: string[]): string {
    const raw = parts.join(""), text = plainText(raw);
    if (text === "") return raw;
    const isPlain = tag.name === "sub" &&
      (text.length > LONGEST_INDEX || !/[\p{L}\p{N}]/u.test(text));
    const form = isPlain
      ? text
      : tag.name === "sub"
      ? lowered(text)
      : superscript(text, this.#isLink);
    const spaced = raw.replaceAll("&nbsp;", " ");
    return (/^\s/.test(spaced) ? " " : "") + escaped(form) + (/\s$/.test(spaced) ? " " : "");
  }
}

const escaped = (text: string): string => text.replaceAll("&", "&amp;");

function formula(name: string, parts: string[]): string {
  if (parts.length === 0) return "";
  // MathML marks products and calls with characters that have no shape.
  const texts = parts.map((part) => plainText(part).replace(/[\u2061-\u2064]/g, ""));
  if (name === "mtext") return ` ${escaped(texts.join(" "))} `;
  const form = FORMS.get(name);
  return form
    ? escaped(form(texts))
    : inRow(parts.map((part, n) => part[0] === " " ? part : escaped(texts[n])));
}
