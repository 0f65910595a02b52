import { isGarbled } from "../../../lib/corpus/steps/charset/garbled.ts";
import { assert } from "../../_deps.ts";
import { encode } from "../../_helpers.ts";

const TEXTS = [
  "Le pont a été fermé dès l’été, « à cause des crues », précise le maire.",
  "„Die Brücke ist groß“, sagte er, „und weiß“. Später öffnet sie wieder.",
  "Most zostanie wyremontowany jesienią, a później otwarty dla ciężarówek.",
  "Þýðingin á ræðunni var birt í gær, og öðrum þótti hún góð.",
  "NÃO HÁ AMANHÃ: a população de São João já não espera.",
  "Рівненська рада схвалила ремонт мосту. Сім років його не чіпали, а мРНК тут ні до чого.",
  "Η γέφυρα θα επισκευαστεί το φθινόπωρο.",
  "पुराने पुल की मरम्मत अप्रैल में शुरू होगी।",
  "เธอบอกว่าสะพานจะซ่อมเสร็จในเดือนเมษายน",
  "市议会周一批准了修复旧桥的计划。",
];
const CHARSETS = [
  "latin1",
  "windows-1250",
  "windows-1251",
  "windows-1256",
  "koi8-r",
  "gbk",
  "sjis",
];

Deno.test("UTF-8 is garbled in any other charset, and not in its own", () => {
  for (const text of TEXTS) {
    assert.ok(!isGarbled(text) && !isGarbled(text.toUpperCase()), text);
    for (const charset of CHARSETS) {
      const misread = new TextDecoder(charset).decode(encode(text)).replace(/\s+/g, " ");
      assert.ok(isGarbled(misread), `${charset}: ${misread}`);
    }
  }
});

Deno.test("one garbled mark is enough, and so is an old charset read as another", () => {
  const garbled = [
    "The town\uFFFDs bridge",
    "The townâ€™s bridge",
    "Ãîðîäñêîé ñîâåò óòâåðäèë ïëàí ðåìîíòà ñòàðîãî ìîñòà",
    "зПТПДУЛПК УПЧЕФ ХФЧЕТДЙМ РМБО ТЕНПОФБ",
    "Most by³ zamkniêty, ale mo¿e zostaæ otwarty dla ciê¿arówek, gdy bêd¹ ma³e i du¿e",
  ];
  assert.deepEqual(garbled.filter((text) => !isGarbled(text)), []);
});
