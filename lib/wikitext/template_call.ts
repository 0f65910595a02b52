// The parameters of the calls that are written in a page.

import type { Expander } from "./expand/expander.ts";
import type { TemplateCall } from "./model.ts";
import type { Call, Fragment } from "./nodes.ts";
import { plainValue } from "./text/plain.ts";

export const FILE_EXTENSION =
  "\\.(?:jpe?g|png|svg|gif|tiff?|webp|xcf|og[gva]|webm|flac|wav|mp3|opus|mid)\\b";
const FILE_NAME = new RegExp(`^(?![^]*//)[^[\\]{}<>|\\n]+${FILE_EXTENSION}$`, "i");
const FILE_WORD = /image|photo|picture|file|bild|datei|fichier|imagen?m?|사진|그림/i;
const CAPTION_WORDS = ["caption", "légende", "bildbeschreibung", "bildunterschrift", "설명"];

/** A call whose parameters are worked out only if they are read. */
export class WrittenCall implements TemplateCall {
  readonly #call: Call;
  readonly #expander: Expander;
  #params?: Record<string, string>;

  constructor(readonly name: string, call: Call, expander: Expander) {
    this.#call = call;
    this.#expander = expander;
  }

  get params(): Record<string, string> {
    const expander = this.#expander;
    return this.#params ??= this.#each((value) =>
      plainValue(expander.expand(value), expander.wiki)
    );
  }

  get rawParams(): Record<string, string> {
    return this.#each(written);
  }

  toJSON(): unknown {
    return { name: this.name, params: this.params };
  }

  #each(show: (value: Fragment) => string): Record<string, string> {
    const params: Record<string, string> = {};
    eachParameter(this.#call, (name, fragment) => {
      const value = show(fragment);
      // An assignment to this name would set the prototype.
      if (name !== "__proto__") params[name] = value;
      else Object.defineProperty(params, name, { value, enumerable: true, configurable: true });
    });
    return params;
  }
}

/** A fragment's wikitext, without its comments. */
function written(fragment: Fragment): string {
  return (fragment.length === 1 ? String(fragment[0]) : fragment.join("")).trim();
}

function eachParameter(call: Call, visit: (name: string | number, value: Fragment) => void): void {
  let index = 0;
  for (const { name, value } of call.parts) visit(name ? written(name) : ++index, value);
}

/** The parameters that are only a file's name, each with the parameter that seems its caption. */
export function namedFiles(call: Call): { file: string; caption?: Fragment }[] {
  const key = (name: string) => name.toLowerCase().replace(/[ _-]/g, "");
  const all: [name: string, value: Fragment][] = [];
  eachParameter(call, (name, value) => all.push([`${name}`, value]));
  let byKey: Map<string, Fragment> | undefined;
  return all.flatMap(([name, value]) => {
    const file = written(value.filter((node) => typeof node === "string"));
    if (file.length > 255 || !FILE_NAME.test(file) || /url/i.test(name)) return [];
    byKey ??= new Map(all.map(([name, value]) => [key(name), value]));
    const names = CAPTION_WORDS.flatMap((
      word,
    ) => [key(name) + word, key(name).replace(FILE_WORD, word)]);
    return {
      file,
      caption: byKey.get(names.find((other) => other !== key(name) && byKey!.has(other))!),
    };
  });
}
