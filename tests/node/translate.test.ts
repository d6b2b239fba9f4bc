import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { after, test } from "node:test";
import { createTranslator } from "qhat";
import { LONG_DOCUMENT, MODEL } from "./support/setup.ts";

const TEXT = "The house is small 🏠. Where is the station?\n\nThank you very much.";
const warn = { gate: "warn" };

const translator = await createTranslator({ to: "de", modelUrl: MODEL, threads: 1 });
after(() => translator.destroy());

test("text is translated sentence by sentence, in its own layout", async () => {
  const { text, sentences } = await translator.translate(TEXT, warn);
  assert.match(text, /Haus.*🏠.*Wo .*\n\n.*Dank/);
  assert.equal(sentences.length, 3);
  for (const sentence of sentences) {
    assert.equal(TEXT.slice(sentence.start, sentence.end), sentence.source);
    assert.equal(sentence.status, "translated");
    assert(sentence.qHat > 0 && sentence.qHat < 1 && sentence.logProb < 0 && sentence.tokens > 1);
  }
  assert.deepEqual([translator.from, translator.to, translator.device], ["en", "de", "cpu"]);
});

test("assess gives the same q̂ and decodes nothing", async () => {
  const [assessed] = (await translator.assess("The house is small.")).sentences;
  const [translated] = (await translator.translate("The house is small.", warn)).sentences;
  assert.deepEqual([assessed.status, assessed.translation], ["assessed", null]);
  assert(Math.abs(assessed.qHat - translated.qHat) < 1e-6);
});

test("a sentence below the threshold is withheld, unless the gate only warns", async () => {
  const withheld = await translator.translate("The house is small.", { threshold: 1 });
  assert.deepEqual([withheld.text, withheld.verdict], ["The house is small.", "poor"]);
  assert.equal(withheld.sentences[0].status, "withheld");
  assert.equal(withheld.sentences[0].reasons[0].code, "low-qhat");

  const warned = await translator.translate("The house is small.", { ...warn, threshold: 1 });
  assert.deepEqual([warned.text, warned.verdict], ["Das Haus ist klein.", "poor"]);
});

test("the model's thresholds are those of its verdicts", async () => {
  const { poor, good } = translator.thresholds;
  assert(0 < poor && poor < good && good < 1);
  const [{ qHat, verdict }] = (await translator.assess("The house is small.")).sentences;
  assert.deepEqual([qHat >= good, verdict], [true, "good"]);
});

test("an array gives an array in the same order", async () => {
  const texts = ["The old house at the end of our street is very small.", "", "Thank you."];
  const results = await translator.translate(texts, warn);
  assert.match(results[0].text, /Haus/);
  assert.deepEqual(results[1], { text: "", verdict: "good", sentences: [] });
  assert.match(results[2].text, /Dank/);
  assert.deepEqual(await translator.translate([]), []);
});

test("beam, html, lines and terms reach the engine", async () => {
  const translate = (text, options) => translator.translate(text, { ...warn, ...options });
  assert.match((await translate("The house is small.", { beam: 4 })).text, /Haus/);
  assert.match((await translate("<p>The house is small.</p>", { html: true })).text, /^<p>Das/);
  assert.equal((await translate("Yes. No.", { lines: true })).sentences.length, 1);
  const terms = new Proxy({ house: "Häuschen" }, {});
  assert.match((await translate("The house is small.", { terms })).text, /Häuschen/);
});

test("a stream yields the sentences of the result, in order", async () => {
  const streamed = [];
  for await (const sentence of translator.stream(TEXT, warn)) streamed.push(sentence);
  assert.deepEqual(streamed, (await translator.translate(TEXT, warn)).sentences);
});

test("a short call overtakes a long one, which can then be aborted", async () => {
  const controller = new AbortController();
  const long = translator.translate(LONG_DOCUMENT, { ...warn, signal: controller.signal });
  assert.match((await translator.translate("Thank you.", warn)).text, /Dank/);
  controller.abort();
  await assert.rejects(long, { name: "AbortError" });
  assert.match((await translator.translate("The house is small.", warn)).text, /Haus/);
});

test("an aborted stream throws the signal's reason and yields no more", async () => {
  const controller = new AbortController();
  const stream = translator.stream(LONG_DOCUMENT, { signal: controller.signal });
  assert.equal((await stream.next()).value.start, 0);
  controller.abort(new Error("enough"));
  await assert.rejects(stream.next(), /enough/);
});

test("a signal that is aborted already stops every kind of call", async () => {
  const signal = AbortSignal.abort();
  const aborted = { name: "AbortError" };
  await assert.rejects(translator.translate("Hello.", { signal }), aborted);
  await assert.rejects(translator.stream("Hello.", { signal }).next(), aborted);
  await assert.rejects(createTranslator({ modelUrl: MODEL, signal }), aborted);
});

test("finished calls leave no listener on a long-lived signal", async () => {
  const { signal } = new AbortController();
  await translator.assess("Hello.", { signal });
  for await (const sentence of translator.stream(LONG_DOCUMENT, { signal })) if (sentence) break;
  assert.deepEqual(getEventListeners(signal, "abort"), []);
});

test("a regional tag finds its language in a model that has several", async (t) => {
  const french = await createTranslator({ to: "fr-CA", modelUrl: MODEL });
  t.after(() => french.destroy());
  assert.equal(french.to, "fr");
  assert.match((await french.translate("The house is small.", warn)).text, /maison/);
});

test("a short call overtakes an array of many texts", async () => {
  const controller = new AbortController();
  const texts = LONG_DOCUMENT.split(/(?<=\.) /);
  const many = translator.translate(texts, { cache: false, signal: controller.signal });
  assert.match((await translator.translate("Thank you.", { cache: false })).text, /Dank/);
  controller.abort();
  await assert.rejects(many, { name: "AbortError" });
});

test("a text past the limit, late in an array, rejects only its own call", async () => {
  const texts = [...Array(100).fill("Thank you."), " ".repeat(17 << 20)];
  const other = translator.translate("The house is small.", { cache: false });
  await assert.rejects(translator.assess(texts), { code: "invalid-input", message: /limit/ });
  assert.match((await other).text, /Haus/);
});

test("a remembered sentence skips the decoder, unless the cache is off", async () => {
  const known = "The minister said that the talks would go on after the summer.";
  const { text } = await translator.translate(known, warn);
  // It is the longer of the two, so it finishes first only if it is not decoded again.
  const first = async (options) => {
    const calls = [
      translator.translate(known, { ...warn, ...options }),
      translator.translate("Thank you.", { cache: false }),
    ];
    const winner = await Promise.race(calls);
    await Promise.all(calls);
    return winner.text;
  };
  assert.equal(await first({}), text);
  assert.match(await first({ cache: false }), /Dank/);
});
