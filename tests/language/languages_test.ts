import { UsageError } from "../../lib/errors.ts";
import { LABELS } from "../../lib/language/labels.ts";
import { findLanguage, parseLanguages } from "../../lib/language/languages.ts";
import { languageName } from "../../lib/language/names.ts";
import { Alphabet } from "../../lib/language/scripts.ts";
import { assert } from "../_deps.ts";

Deno.test("webcorpus's codes go before ISO's, and every other code has its scripts", () => {
  const expected = {
    "bod": "brx Deva",
    "kon": "kok Deva",
    "sr": "sr Latn Cyrl",
    "dg": "doi Deva",
    "san": "sat Olck",
    "san_Deva": "sa Deva",
    "bod_Tibt": "bo Tibt",
    "kon_Latn": "kg Latn",
    "bod-Deva": "brx Deva",
    "bod-Latn": "brx Latn",
    "sat-Deva": "sat Deva",
    "gom-Latn": "kok Latn",
    "pbt_Arab": "ps Arab",
    "mni": "mni Mtei Beng",
    " TA_in": "ta Taml",
    "tam": "ta Taml",
    "pa-Arab": "pa Arab",
    "zh-Hant": "zh Hani",
    "ja": "ja Hani Hira Kana",
    "am": "am Ethi",
    "any": "any",
  };
  for (const [given, wanted] of Object.entries(expected)) {
    const { code, scripts } = findLanguage(given);
    assert.equal([code, ...scripts].join(" "), wanted);
  }
});

Deno.test("an unknown code is wrong usage", () => {
  for (const code of ["xx", "", "und", "ta,hi", "ta-Qqqq"]) {
    assert.throws(() => findLanguage(code), UsageError);
  }
  assert.throws(() => findLanguage("Tamil"), /its code is ta/);
});

Deno.test("a list gives each code's varieties, in the scripts that it names", () => {
  const expected = {
    "hi": "hi",
    " HI, mai hin": "hi mai",
    "bd,dg,kon,san": "brx doi kok sat",
    "ar": "acm acq aeb apc ar ars ary arz mey",
    "arz": "arz",
    "zh": "yue zh-Hans zh-Hant",
    "zh_hans": "zh-Hans",
    "no": "nb nn",
    "bh": "bho mag mai",
    "sr": "sr-Latn sr-Cyrl",
    "sr-Cyrl": "sr-Cyrl",
    "ks": "ks-Arab",
    "hi-Latn": "hi-Latn",
    "pt-BR,prs,swh,tl": "pt fa sw fil",
    "hi,any": "",
  };
  for (const [list, labels] of Object.entries(expected)) {
    const wanted = parseLanguages(list);
    assert.deepEqual([wanted.labels.join(" "), wanted.warnings], [labels, []], list);
  }
  assert.equal(parseLanguages(["hi", "mai", "brx"]).name, "Hindi, Maithili and Bodo");
  for (const list of ["", ",", "hi,xx"]) assert.throws(() => parseLanguages(list), UsageError);
});

Deno.test("a language that the model lacks draws a warning", () => {
  const { warnings, lackedScripts } = parseLanguages("hi,raj,pa-Arab");
  assert.deepEqual(lackedScripts, ["Deva", "Arab"]);
  assert.match(warnings.join(), /lacks Rajasthani.*lacks Punjabi \(Arabic\)/);
});

Deno.test("every code of the model is spelt as Intl.Locale does, has a name, and can be asked for", () => {
  for (const { code, language } of LABELS) {
    assert.equal(new Intl.Locale(code).toString(), code);
    assert.notEqual(languageName(language), language);
    assert.ok(parseLanguages(code).labels.includes(code), code);
  }
});

Deno.test("a script's share counts letters and marks alone", () => {
  assert.equal(Alphabet.of(["Deva"]).share("“क्\u200dष” ₹ 100। 😀\ufe0f"), 1);
  assert.equal(Alphabet.of(["Taml"]).share("மழை abc"), 0.5);
});
