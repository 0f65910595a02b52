import { bytesIn } from "../../../lib/corpus/steps/charset/charset_bytes.ts";
import { likelierCharset } from "../../../lib/corpus/steps/charset/misread.ts";
import { processCorpus } from "../../../lib/corpus/query.ts";
import { jsonDocument } from "../../../lib/corpus/read/json_document.ts";
import { assert } from "../../_deps.ts";
import { tempFolder } from "../../_helpers.ts";
import { crawlSite, html, startSite } from "../../crawl/_site.ts";

const TEXTS = {
  "windows-1253":
    "Το δημοτικό συμβούλιο ενέκρινε την επισκευή της παλιάς γέφυρας. Οι εργασίες θα αρχίσουν τον Απρίλιο και θα διαρκέσουν έξι μήνες, είπε ο δήμαρχος στους κατοίκους της πόλης.",
  "windows-1251":
    "Городской совет утвердил план ремонта старого моста. Работы начнутся в апреле и продлятся шесть месяцев, сказал глава города на встрече с жителями района.",
  "windows-1255":
    "מועצת העיר אישרה את התוכנית לתיקון הגשר הישן. העבודות יתחילו בחודש אפריל ויימשכו שישה חודשים, אמר ראש העיר לתושבים בפגישה שנערכה אתמול בערב.",
  "windows-1256":
    "وافق مجلس المدينة على خطة لإصلاح الجسر القديم. وقال رئيس البلدية للسكان إن الأعمال ستبدأ في شهر أبريل وسوف تستمر لمدة ستة أشهر على الأقل.",
  "euc-kr":
    "시의회는 오래된 다리를 수리하는 계획을 승인했다. 시장은 주민들과 만난 자리에서 공사가 사월에 시작되어 여섯 달 동안 계속될 것이라고 말했다.",
  "windows-1254":
    "Belediye meclisi eski köprünün onarılması planını onayladı. Başkan, çalışmaların nisan ayında başlayacağını ve altı ay süreceğini, sonra yolun yeniden açılacağını açıkladı.",
};
/** Each text's own charset, and others in which all of its bytes are characters too. */
const LABELS = {
  "windows-1253": ["windows-1251", "windows-1256", "iso-8859-5"],
  "windows-1251": ["windows-1256", "ibm866", "iso-8859-5"],
  "windows-1255": ["windows-1251", "windows-1253"],
  "windows-1256": ["windows-1251", "koi8-r"],
  "euc-kr": ["gbk", "euc-jp"],
  "windows-1254": ["latin1", "windows-1251"],
};
const OPTIONS = { workers: 1, dedupe: "none", mode: "page" };

const bodyOf = (text) => Array(4).fill(text).join(" ");

function encode(text, charset) {
  const codes = [...text].map((it) => bytesIn(charset)[it.charCodeAt(0)] || it.charCodeAt(0));
  return Uint8Array.from(codes.flatMap((code) => code > 0xff ? [code >> 8, code] : code));
}

for (const store of ["warc", "files"]) {
  Deno.test(`a page that names the wrong legacy charset is dropped, from ${store}`, async () => {
    using folder = tempFolder();
    const paths = Object.entries(LABELS)
      .flatMap(([own, others]) => [own, ...others].map((label) => `/${own}/${label}`));
    await using site = startSite((path) => {
      const [, own, label] = path.split("/");
      if (!label) return paths.map((path) => `<a href="${path}"></a>`).join("");
      const body = encode(`<article><p>${bodyOf(TEXTS[own])}</p></article>`, own);
      return html(body, { "content-type": `text/html; charset=${label}` });
    });
    await crawlSite(site, folder, { store });

    const rejects = folder.path("rejects.jsonl");
    const rows = await Array.fromAsync(
      processCorpus("extract_arts", folder.path("site"), { ...OPTIONS, rejects }),
    );
    assert.deepEqual(rows.map(({ body }) => body).sort(), Object.values(TEXTS).map(bodyOf).sort());
    const dropped = Deno.readTextFileSync(rejects).trim().split("\n").map(JSON.parse)
      .filter(({ reason }) => reason === "wrong charset");
    assert.equal(dropped.length, paths.length - rows.length);
    assert.equal(
      dropped.find(({ url }) => url.endsWith("1253/windows-1251")).detail,
      "read as windows-1251, but like windows-1253",
    );
    // This job has no other use for the language model.
    const lines = await Array.fromAsync(
      processCorpus("extract_paragraphs", folder.path("site"), OPTIONS),
    );
    assert.deepEqual(lines.map(({ text }) => text).sort(), Object.values(TEXTS).map(bodyOf).sort());
  });
}

Deno.test("a text that is written in character references is right in any charset", async () => {
  for (const text of Object.values(TEXTS)) {
    const quoted = text.replace(/\p{L}{6,}/gu, "«$&»");
    assert.equal(await likelierCharset(quoted, "windows-1252"), undefined, quoted);
  }
});

Deno.test("a JSON page's charset counts only if it names a legacy one", () => {
  const charsetOf = (charset) => jsonDocument({ html: "<p>a", charset }, {}).legacyCharset;
  assert.equal(charsetOf("CP1251"), "windows-1251");
  for (const other of ["utf8", "unicode", "none", "", null, 1251, { toString: 1 }]) {
    assert.equal(charsetOf(other), undefined);
  }
});
