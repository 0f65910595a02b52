// Replaces the calls and the extension tags of a page with the wikitext of their prose.

import { END, GAP, HOLE } from "../marks.ts";
import type { WikitextOptions } from "../model.ts";
import { Call, type Fragment } from "../nodes.ts";
import { preprocess } from "../preprocess.ts";
import { type Entry, userEntry } from "../templates/table.ts";
import { resolveSubpage } from "../wiki/title.ts";
import type { Wiki } from "../wiki/wiki.ts";
import { parsedBody, templateBody } from "./bodies.ts";
import { type Expansion, Frame } from "./frame.ts";
import { findFunction, type FoundFunction, FunctionCall } from "./functions.ts";
import { expandTag, verse } from "./tags.ts";
import { findTarget, type Target } from "./targets.ts";

/** How deep calls may nest. This is MediaWiki's limit too. */
export const MAX_DEPTH = 100;
/** What a page may spend besides an allowance for each of its characters. */
const BASE_STEPS = 1_000_000;
const STEPS_PER_CHARACTER = 4;
/** Writing this many characters counts as one step, so the steps also bound the output. */
const CHARACTERS_PER_STEP = 16;
/** What one call in the page may spend, so that a runaway leaves enough for the others. */
const STEPS_PER_CALL = 250_000;

const SUBSTITUTION = /^(?:safesubst|subst|msg|raw):\s*/i;
const BLOCK_START = /^(?:[*#:;]|\{\|)/;

const holeOf = (number: number) => [HOLE, number, END].join("");
/** Pages share their first holes, and so most make no new strings for them. */
const firstHoles: string[] = [], SHARED_HOLES = 1 << 13;

/** Thrown to abandon a call that has passed a limit. */
const OVER_LIMIT = Symbol("over the limit");

export class Expander implements Expansion {
  /** The name of each call that left a hole, by the hole's number. */
  readonly missing: string[] = [];

  #depth = 0;
  #pageSteps: number;
  #callSteps = 0;
  /** How many calls of Lua modules have been met. */
  #modules = 0;

  constructor(readonly wiki: Wiki, readonly options: WikitextOptions, sourceLength: number) {
    this.#pageSteps = BASE_STEPS + STEPS_PER_CHARACTER * sourceLength;
  }

  /** A string that is joined at once is quicker to read than one that is added up. */
  expandPage(page: Fragment): string {
    const texts: string[] = [];
    for (const node of page) texts.push(this.#node(node));
    return texts.join("");
  }

  expand(fragment: Fragment, frame?: Frame): string {
    let text = "";
    for (let i = 0; i < fragment.length; i++) text += this.#node(fragment[i], frame);
    if (this.#depth > 0) {
      this.spend(fragment.length + Math.floor(text.length / CHARACTERS_PER_STEP));
    }
    return text;
  }

  spend(steps: number): void {
    if ((this.#callSteps -= steps) < 0) throw OVER_LIMIT;
  }

  hole(name: string): string {
    if (name === "#invoke") this.#modules++;
    const number = this.missing.push(name) - 1;
    return number < SHARED_HOLES ? firstHoles[number] ??= holeOf(number) : holeOf(number);
  }

  #node(node: Fragment[number], frame?: Frame): string {
    if (typeof node === "string") return node;
    if (node instanceof Call) {
      return this.#depth === 0 ? this.#outerCall(node) : this.#innerCall(node, frame);
    }
    return node.name === "poem"
      ? verse(this.expand(preprocess(node.content), frame))
      : expandTag(node);
  }

  #outerCall(call: Call): string {
    const allowed = this.#callSteps = Math.min(
      this.#pageSteps,
      STEPS_PER_CALL + call.end - call.start,
    );
    try {
      return this.#innerCall(call);
    } catch (error) {
      if (error !== OVER_LIMIT) throw error;
      this.#depth = 0;
      return this.hole(
        findTarget(String(call.head[0] ?? "").split(/[:{]/, 1)[0], this.wiki).name || "#expansion",
      );
    } finally {
      this.#pageSteps -= allowed - this.#callSteps;
    }
  }

  #innerCall(call: Call, frame?: Frame): string {
    if (++this.#depth > MAX_DEPTH) throw OVER_LIMIT;
    const head = (call.plainHead ?? this.expand(call.head, frame)).trim();
    this.spend(1 + Math.floor(head.length / CHARACTERS_PER_STEP));
    const text = call.braces === 3
      ? this.#parameter(call, head, frame)
      : this.#transclude(call, head, frame);
    this.#depth--;
    return text;
  }

  #parameter(call: Call, name: string, frame?: Frame): string {
    const value = frame?.exact(name);
    if (value !== undefined) return value;
    const [fallback] = call.parts;
    // MediaWiki shows `{{{1}}}` for a missing argument, which tests take for text. So is a gap.
    if (!fallback) return GAP;
    const start = fallback.name ? `${this.expand(fallback.name, frame)}=` : "";
    return start + this.expand(fallback.value, frame);
  }

  /** The name of the template that a call names, or nothing for a function. */
  templateName(call: Call): string | undefined {
    const callee = this.#callee(call, (call.plainHead ?? this.expand(call.head)).trim());
    return "name" in callee ? callee.name : undefined;
  }

  #callee(call: Call, head: string): FoundFunction | Target {
    const { wiki } = this;
    if (head.includes(":")) {
      head = head.replace(SUBSTITUTION, "");
      const found = findFunction(head, call, wiki);
      if (found) return found;
    }
    const target = findTarget(resolveSubpage(head, this.options.title ?? "", wiki), wiki);
    return (target.mayBeVariable && findFunction(head, call, wiki)) || target;
  }

  #transclude(call: Call, head: string, caller?: Frame): string {
    const { wiki, options: { templates, templatePage } } = this;
    const callee = this.#callee(call, head);
    if ("run" in callee) {
      const text = callee.run(new FunctionCall(this, call, callee.first, caller));
      return head[0] === "#" ? onItsLine(text, call) : text;
    }
    const { name, isTemplate } = callee;
    let entry = userEntry(name, templates) ?? callee.own;
    const page = entry === undefined && isTemplate && templatePage &&
      templateBody(name, wiki, templatePage);
    let { inherited } = callee;
    if (page) {
      const redirected = findTarget(page.name, wiki);
      entry = userEntry(page.name, templates) ?? redirected.own;
      inherited ??= redirected.inherited;
    }
    if (page && entry === undefined && !isWithin(caller, name)) {
      const modules = this.#modules;
      const firstHole = this.missing.length;
      const text = this.expand(page.body, new Frame(this, call, name, caller));
      // A user can supply the template that the page names, but not a module behind it.
      if (!caller) this.#blame(name, firstHole);
      if (inherited === undefined || this.#modules === modules) return onItsLine(text, call);
    }
    entry ??= inherited;
    if (entry === undefined) return this.hole(name);
    return entry === "" ? GAP : this.#run(entry, new Frame(this, call, name, caller));
  }

  #run(entry: Entry, frame: Frame): string {
    if (typeof entry === "function") return entry(frame) ?? this.hole(frame.name);
    if (!entry.includes("{{") && !entry.includes("<")) return entry;
    return isWithin(frame.caller, frame.name)
      ? this.hole(frame.name)
      : this.expand(parsedBody(entry), frame);
  }

  #blame(name: string, firstHole: number): void {
    for (let hole = firstHole; hole < this.missing.length; hole++) {
      if (this.missing[hole][0] === "#") this.missing[hole] = name;
    }
  }
}

function isWithin(frame: Frame | undefined, name: string): boolean {
  while (frame && frame.name !== name) frame = frame.caller;
  return frame !== undefined;
}

/** A list or a table that a template starts with begins a new line. */
function onItsLine(text: string, call: Call): string {
  return !call.startsLine && BLOCK_START.test(text) ? `\n${text}` : text;
}
