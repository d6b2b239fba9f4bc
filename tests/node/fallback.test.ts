import assert from "node:assert/strict";
import { after, mock, test } from "node:test";
import { createTranslator } from "qhat";
import { MODEL, TINY_MODEL } from "./support/setup.ts";

const FOREIGN = "Je voudrais un billet pour le train de nuit, s'il vous plaît.";
const MIXED = `The house is small.\n\n${FOREIGN}  42`;
const withholdAll = { threshold: 1 };

const translator = await createTranslator({ to: "de", modelUrl: MODEL });
after(() => translator.destroy());

const credits = ({ sentences }) => sentences.map((it) => [it.status, it.translatedBy]);

test("a function gets just the withheld sentences, and the result says who translated", async () => {
  const fallback = mock.fn(async (sentences) => sentences.map(() => "Ein Ticket <bitte>."));
  const [mixed, plain] = await translator.translate([MIXED, "Thank you."], { fallback });

  const [[sentences, { from, to }], ...others] = fallback.mock.calls.map((it) => it.arguments);
  assert.deepEqual([sentences, from, to, others], [[FOREIGN], "en", "de", []]);
  assert.equal(mixed.text, "Das Haus ist klein.\n\nEin Ticket <bitte>.  42");
  assert.deepEqual(credits(mixed), [
    ["translated", "model"],
    ["translated", "fallback"],
    ["copied", null],
  ]);
  assert.deepEqual([mixed.verdict, mixed.sentences[1].reasons[0].code], ["check", "fallback"]);
  assert.deepEqual(credits(plain), [["translated", "model"]]);
});

test("a wide full stop brings its own space, as in the engine's layout", async () => {
  const fallback = (sentences) => sentences.map(() => "好。");
  const text = `${FOREIGN} ${FOREIGN}\n\n${FOREIGN} `;
  assert.equal((await translator.translate(text, { fallback })).text, "好。好。\n\n好。 ");
});

test("it is not asked when nothing is withheld", async () => {
  const fallback = mock.fn();
  await translator.translate("The house is small.", { fallback });
  await translator.translate(MIXED, { fallback, gate: "warn" });
  await translator.assess(MIXED, { fallback });
  assert.equal(fallback.mock.callCount(), 0);
});

test("a stream gives the same sentences", async () => {
  const fallback = (sentences) => sentences.map(() => "Ein Ticket.");
  const streamed = [];
  for await (const sentence of translator.stream(MIXED, { fallback })) streamed.push(sentence);
  assert.deepEqual(streamed, (await translator.translate(MIXED, { fallback })).sentences);
});

for (const [what, fallback, says] of [
  ["declines", () => [null]],
  ["gives a blank", () => [" "]],
  ["throws", () => Promise.reject(new Error("offline")), /offline/],
  ["gives too many", () => ["a", "b"], /array of 1/],
  ["gives no array", () => "a", /array of 1/],
  ["gives objects", () => [{ text: "a" }], /each a string or null/],
]) {
  test(`when it ${what}, the sentence stays withheld and the rest is kept`, async () => {
    const { text, verdict, sentences } = await translator.translate(MIXED, { fallback });
    assert.equal(text, `Das Haus ist klein.\n\n${FOREIGN}  42`);
    assert.deepEqual([verdict, sentences[1].status], ["poor", "withheld"]);
    const failure = sentences[1].reasons.find(({ code }) => code === "fallback-failed");
    assert.match(failure?.message ?? "", says ?? /^$/);
  });
}

test("in HTML it gets plain text, and what it writes stays text", async () => {
  const html = `<p>Tom &amp; Ann read <b>the book</b>.</p><img alt="A cat"><img alt=Dogs>`;
  const fallback = mock.fn((sentences) => sentences.map(() => `Sie " onload="x <script>`));
  const options = { ...withholdAll, html: true, fallback };
  const { text, sentences } = await translator.translate(html, options);

  assert.deepEqual(fallback.mock.calls[0].arguments[0], [
    "Tom & Ann read the book.",
    "A cat",
    "Dogs",
  ]);
  const skeleton = text.replace(/(alt=)"[^"]*"/g, "$1").match(/<[^>]*>/g);
  assert.deepEqual(skeleton, ["<p>", "<b>", "</b>", "</p>", "<img alt=>", "<img alt=>"]);
  assert.equal(text.match(/&lt;script/g).length, 3);

  const streamed = [];
  for await (const sentence of translator.stream(html, options)) streamed.push(sentence);
  assert.deepEqual(streamed, sentences);
});

test("a second translator takes over with its own verdicts, unless a call turns it off", async (t) => {
  const first = await createTranslator({ modelUrl: MODEL, fallback: translator });
  t.after(() => first.destroy());
  const result = await first.translate(`The house is small. ${FOREIGN}`, withholdAll);
  assert.equal(result.text, `Das Haus ist klein. ${FOREIGN}`);
  assert.deepEqual(credits(result), [
    ["translated", "fallback"],
    ["withheld", null],
  ]);
  assert.equal(result.sentences[0].verdict, "good");

  const alone = await first.translate("The house is small.", { ...withholdAll, fallback: null });
  assert.equal(alone.text, "The house is small.");
});

test("a translator into another language is refused", async (t) => {
  const french = await createTranslator({ to: "fr", modelUrl: MODEL, readyFor: "assess" });
  t.after(() => french.destroy());
  const refusal = { code: "invalid-option", message: /en to fr, not en to de/ };
  await assert.rejects(translator.translate("Hello.", { fallback: french }), refusal);
  await assert.rejects(createTranslator({ modelUrl: TINY_MODEL, fallback: french }), refusal);
});

test("aborting or destroying stops the wait, and tells the fallback", async () => {
  const tiny = await createTranslator({ modelUrl: TINY_MODEL });
  const controller = new AbortController();
  for (const [stop, signal, error] of [
    [() => controller.abort(), controller.signal, { name: "AbortError" }],
    [() => tiny.destroy(), undefined, { code: "destroyed" }],
  ]) {
    const fallback = mock.fn(() => new Promise(() => stop()));
    await assert.rejects(tiny.translate(FOREIGN, { fallback, signal }), error);
    assert(fallback.mock.calls[0].arguments[1].signal.aborted);
  }
});
