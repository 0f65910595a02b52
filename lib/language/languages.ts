// Language codes, and the scripts that each language is written in.

import { UsageError } from "../errors.ts";
import { isVarietyOf, LABELS } from "./labels.ts";
import { languageName } from "./names.ts";

/** A language, as plain data. */
export interface Language {
  /** Its shortest ISO 639 code, or `any`. */
  code: string;
  /** Its name in English. */
  name: string;
  /** ISO 15924 codes that `\p{Script=…}` knows. There are none for `any`. */
  scripts: readonly string[];
}

/** The languages that a user asked for, as plain data. */
export interface Languages {
  /** Their codes, with a script where one was given. There are none for `any`. */
  codes: string[];
  /** Their names in English, as one phrase. */
  name: string;
  /** All of their scripts. There are none for `any`. */
  scripts: string[];
  /** The model's codes for them and for their varieties. */
  labels: string[];
  /** The scripts of those that the model lacks. */
  lackedScripts: string[];
  /** A sentence for the user on each that the model lacks. */
  warnings: string[];
}

/**
 * Code, name, scripts and aliases. This goes before `Intl.Locale`, because webcorpus's `bod`, `kon`
 * and `san` are the ISO codes of other languages.
 */
const TABLE: readonly (readonly [string, string, string[], ...string[]])[] = [
  ["any", "any language", []],
  ["as", "Assamese", ["Beng"]],
  ["bh", "Bihari", ["Deva"]],
  ["bn", "Bengali", ["Beng"]],
  ["brx", "Bodo", ["Deva"], "bd", "bod"],
  ["doi", "Dogri", ["Deva"], "dg"],
  ["en", "English", ["Latn"]],
  ["gu", "Gujarati", ["Gujr"]],
  ["hi", "Hindi", ["Deva"]],
  ["kha", "Khasi", ["Latn"]],
  ["kn", "Kannada", ["Knda"]],
  ["kok", "Konkani", ["Deva"], "kon", "gom"],
  ["ks", "Kashmiri", ["Arab"]],
  ["mai", "Maithili", ["Deva"]],
  ["ml", "Malayalam", ["Mlym"]],
  ["mni", "Manipuri", ["Mtei", "Beng"]],
  ["mr", "Marathi", ["Deva"]],
  ["ne", "Nepali", ["Deva"]],
  ["or", "Odia", ["Orya"]],
  ["pa", "Punjabi", ["Guru"]],
  ["ps", "Pashto", ["Arab"], "pbt"],
  ["raj", "Rajasthani", ["Deva"]],
  ["sa", "Sanskrit", ["Deva"]],
  ["sat", "Santali", ["Olck"], "san"],
  ["sd", "Sindhi", ["Arab"]],
  ["ta", "Tamil", ["Taml"]],
  ["te", "Telugu", ["Telu"]],
  ["ur", "Urdu", ["Arab"]],
];

/** Writing systems that have an ISO 15924 code but are not Unicode scripts. */
const UNICODE_SCRIPTS: Record<string, string[]> = {
  Aran: ["Arab"],
  Hans: ["Hani"],
  Hant: ["Hani"],
  Jpan: ["Hani", "Hira", "Kana"],
  Kore: ["Hang", "Hani"],
};

/**
 * Finds a language by one of webcorpus's codes, an ISO 639 code, a tag such as `pa-Arab`, or `any`.
 * Throws a `UsageError` for anything else.
 */
export function findLanguage(code: string): Language {
  const tag = tagOf(code);
  const language = fromTable(tag) ?? fromLocale(tag);
  if (language) return language;
  const named = [...TABLE.map(([code]) => code), ...LABELS.map(({ language }) => language)]
    .find((code) => languageName(code).toLowerCase() === tag);
  const remedy = named ? `its code is ${named}` : "give an ISO 639 code such as ta, or any";
  throw new UsageError(`unknown language "${code}": ${remedy}`);
}

/**
 * Reads a list of what `findLanguage` takes, with commas or spaces between. A code such as `ar`, `zh`
 * or `no` stands for its varieties too.
 */
export function parseLanguages(list: string | readonly string[]): Languages {
  const given = [list].flat().join().split(/[\s,;]+/).filter(Boolean);
  const all = (given.length > 0 ? given : [""]).map(withLabels);
  const any = all.find(({ code }) => code === "any");
  const wanted = any ? [] : [...new Map(all.map((one) => [one.code, one])).values()];
  const lacked = wanted.filter(({ labels }) => labels.length === 0);
  // Intl takes 10 ms over its first name.
  const names = wanted.map(({ code }) => fromTable(code)?.name ?? languageName(code));
  return {
    codes: wanted.map(({ code }) => code),
    name: any?.name ?? names.join(", ").replace(/, (?!.*, )/, " and "),
    scripts: [...new Set(wanted.flatMap(({ scripts }) => scripts))],
    labels: [...new Set(wanted.flatMap(({ labels }) => labels))],
    lackedScripts: [...new Set(lacked.flatMap(({ scripts }) => scripts))],
    warnings: lacked.map(({ code }) =>
      `The language model lacks ${
        languageName(code)
      }, so text in its script is kept unless it is ` +
      "surely another language."
    ),
  };
}

function withLabels(given: string): Language & { labels: string[] } {
  const language = findLanguage(given), { code, scripts } = language;
  const { script } = new Intl.Locale(tagOf(given));
  // Both kinds of Chinese are in one Unicode script, and Cantonese is written in the traditional.
  const otherKind = { Hans: /^zh-Hant|^yue/, Hant: /^zh-Hans/ }[code === "zh" && script || ""];
  const labels = LABELS.filter((label) =>
    isVarietyOf(label, code) && scripts.includes(label.script) && !otherKind?.test(label.code)
  );
  return {
    ...language,
    code: script ? `${code}-${script}` : code,
    labels: labels.map((label) => label.code),
  };
}

const tagOf = (code: string): string => code.trim().toLowerCase().replaceAll("_", "-");

function fromTable(tag: string): Language | undefined {
  const row = TABLE.find(([code, , , ...aliases]) => code === tag || aliases.includes(tag));
  return row && { code: row[0], name: row[1], scripts: row[2] };
}

/** FLORES and FineWeb2 write `san_Deva` for Sanskrit. Such a script shows that the code is ISO's. */
function rowFor(code: string, script?: string): Language | undefined {
  const row = fromTable(code);
  if (!row || !script || row.scripts.includes(script)) return row;
  return new Intl.Locale(code).maximize().script === script ? undefined : row;
}

function fromLocale(tag: string): Language | undefined {
  if (!/^(?!und)[a-z]{2,3}(-[a-z]{4})?(-[a-z]{2}|-\d{3})?$/.test(tag)) return undefined;
  const locale = new Intl.Locale(tag);
  const listed = rowFor(tag.split("-")[0], locale.script) ?? fromTable(locale.language);
  if (listed && !locale.script) return listed;
  const script = locale.maximize().script;
  if (!script) return undefined;
  const scripts = !locale.script && modelScriptsOf(locale.language, script) ||
    UNICODE_SCRIPTS[script] ||
    [script];
  if (!scripts.every(isUnicodeScript)) return undefined;
  if (listed) return { ...listed, scripts };
  const name = new Intl.DisplayNames("en", { type: "language" }).of(locale.language);
  return { code: locale.language, name: name ?? locale.language, scripts };
}

/** The scripts that the model has a language in, unless its plain code is for the likely one. */
function modelScriptsOf(language: string, likely: string): string[] | undefined {
  const labels = LABELS.filter((label) => label.language === language);
  const isUsual = labels.some(({ code, script }) => code === language && script === likely);
  if (labels.length === 0 || isUsual || likely in UNICODE_SCRIPTS) return undefined;
  return [...new Set(labels.map(({ script }) => script))];
}

function isUnicodeScript(script: string): boolean {
  try {
    new RegExp(`\\p{Script=${script}}`, "u");
    return true;
  } catch {
    return false;
  }
}
