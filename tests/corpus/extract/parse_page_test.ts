import { parsePage } from "../../../lib/corpus/extract/parse/parse_page.ts";
import { assert } from "../../_deps.ts";

const blocksOf = (html) => parsePage(html).blocks.map((block) => block.text);

function assertTexts(cases) {
  for (const [html, texts] of Object.entries(cases)) {
    assert.deepEqual(blocksOf(html), [texts].flat());
  }
}

Deno.test("text is NFC with its joiners, its entities decoded and its white space folded", () => {
  assert.deepEqual(
    blocksOf("<p>க\u0bc6\u0bbe  a&zwnj;b\u200d&nbsp;\n<b>c</b>d&shy;e &lt;&#x950;"),
    ["க\u0bca a\u200cb\u200d cde <ॐ"],
  );
  assert.deepEqual(blocksOf("<pre>a\n  b</pre><a href=x>c</a><a href=y>d</a>"), ["a\n  b", "c d"]);
});

Deno.test("a page that ends inside a tag shows nothing of that tag", () => {
  const tags = `<a href='x>y' class="z" id=w/></a ><!-- c > d --><!doctype html><?x?>`;
  for (let end = 2; end <= tags.length; end++) {
    if (tags[end - 1] !== "<") assert.deepEqual(blocksOf(`<p>text${tags.slice(0, end)}`), ["text"]);
  }
});

Deno.test("markup is told from text as a browser does it", () => {
  assertTexts({
    "<p>1 < 2 <3 <é> a<": "1 < 2 <3 <é> a<",
    "<p>a<!-->b<!--->c<!-- > --!>d<![CDATA[e>f</ g>h": "abcdfh",
    "<p>a<SCRIPT>'</scripts><p>b'</Script >c": "ac",
    "<p>a<b title = '>' hidden/>b</b>c": "ac",
  });
});

Deno.test("elements that touch are set apart in a layout, and never in a sentence", () => {
  assertTexts({
    "<div><b>Acme</b><i>Kettle</i><b>20</b><b>24</b></div>": "Acme Kettle 2024",
    "<li><a href=a>Rivers</a><a href=b>Bridges</a>": "Rivers Bridges",
    "<p><b>i</b><b>Phone</b> and <i>Mc</i><i>Donald</i>": "iPhone and McDonald",
    "<div>An <span>mp</span><span>3</span> file</div>": "An mp3 file",
    "<p><a href=a>東京</a><a href=b>都</a>の橋": "東京都の橋",
    "<p><b>क</b><b>म</b>": "कम",
    "<p>古い橋を\n  直す。\n<b>来年</b>\nまで": "古い橋を直す。来年まで",
    "<p>다리를\n고친다": "다리를 고친다",
    "<p>Press <x-key>Enter</x-key><noscript><img></noscript>, then wait": "Press Enter, then wait",
  });
});

Deno.test("text that is hidden within a line is left out, and leaves no gap", () => {
  for (
    const hiding of [
      "hidden",
      'style="display:none"',
      'style="color:red; visibility: hidden"',
      'style="font-size:0px"',
      'style="position:absolute;left:-9999px"',
      'class="sr-only"',
      'class="x screen-reader-text"',
      'class="u-visuallyHidden"',
      'class="material-icons"',
    ]
  ) {
    assert.deepEqual(blocksOf(`<p>The may<span ${hiding}>X<b>Y</b></span>or spoke`), [
      "The mayor spoke",
    ], hiding);
  }
  for (
    const showing of [
      'aria-hidden="true"',
      'class="overflow-hidden"',
      'class="hidden-xs"',
      'style="font-size:0.8em"',
    ]
  ) {
    assert.deepEqual(
      blocksOf(`<p>The <span ${showing}>mayor</span> spoke`),
      ["The mayor spoke"],
      showing,
    );
  }
});

Deno.test("powers, indices, footnote marks and corrections change no number", () => {
  assertTexts({
    "10<sup>6</sup> t": "10⁶ t",
    "10<sup>&minus;3</sup> and 2<sup><i>n</i>+1</sup> and 10<sup>1.5</sup>":
      "10⁻³ and 2^(n+1) and 10^1.5",
    "H<sub>2</sub>O and 101<sub>2</sub> and x<sub>i</sub>": "H₂O and 101₂ and x_i",
    "2<sup>2<sup>3</sup></sup>": "2^(2³)",
    "the 21<sup>st</sup>, 1<sup>er</sup>, 2<sup>e</sup>, Acme<sup>®</sup>":
      "the 21st, 1er, 2e, Acme®",
    "in 2019<sup><a href=#n>4</a></sup>, and 2020<a href=#m><sup>5</sup></a>.":
      "in 2019[4], and 2020[5].",
    "in 2019<sup><a href=#n>[4]</a></sup> or 2020<sup>1,2</sup>": "in 2019[4] or 2020[1,2]",
    "a<sup> </sup>b<sup>2 </sup>c<sup>&amp;lt;</sup>": "a b² c&lt;",
    "now <del>20</del>15 or <s>9</s><ins>8</ins>": "now 20 15 or 9 8",
    "10<sup>6<p>next": ["10⁶", "next"],
  });
});

Deno.test("a formula comes out once, and keeps its meaning", () => {
  const half = "<mfrac><mn>1</mn><mn>2</mn></mfrac>", w = "<mi>w</mi><mo>&lt;</mo><mn>5</mn>";
  assertTexts({
    [`<p>is <math>${half}</math> of 3<math>${half}</math>`]: "is 1/2 of 3 1/2",
    [`<math>\n<mn>2</mn>\n${half}</math>`]: "2 1/2",
    "<math><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><msqrt><mn>2</mn></msqrt></mfrac></math>":
      "(a+b)/(√2)",
    "<math><msubsup><mi>x</mi><mn>1</mn><mn>2</mn></msubsup><mspace/><mi>y</mi></math>": "x₁²y",
    [`<p>so <span><span><math><semantics><mrow>${w}</mrow><annotation>w &lt; 5</annotation></semantics></math></span><span aria-hidden="true">w&lt;5</span></span> t`]:
      "so w<5 t",
    [`<p>so <span style="display: none;"><math>${w}</math></span><img aria-hidden="true"> t`]:
      "so w<5 t",
  });
});

Deno.test("a very long block reads as its parts do", () => {
  for (const [part, text] of [["a&amp;e\u0301 \n&nbsp;", "a&é"], ["a <b>b</b>c\t", "a bc"]]) {
    assert.deepEqual(blocksOf(part.repeat(40_000)), [Array(40_000).fill(text).join(" ")]);
  }
  assert.deepEqual(blocksOf("a<b>b</b>".repeat(40_000)), ["ab".repeat(40_000)]);
});

Deno.test("what no reader sees is left out, and swallows nothing after it", () => {
  const html =
    "<svg><title>x</title><text>x</svg>a<select><option>x</select>b<script src='x'/>c<![CDATA[ ><p>d<!-- x --><p>e<a href=";
  assert.deepEqual(blocksOf(html), ["a", "bc", "d", "e"]);
});

Deno.test("an endless run of marks is broken up, and loses none", () => {
  const [text] = blocksOf(`<p>x${"\u0301\u0323".repeat(100_000)}`);
  assert.equal(text.replaceAll("\u034f", "").length, 200_001);
  assert.doesNotMatch(text, /[\u0301\u0323]{31}/);
});
