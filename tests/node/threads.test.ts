import assert from "node:assert/strict";
import { after, test } from "node:test";
import { createTranslator } from "qhat";
import { LONG_DOCUMENT, MODEL } from "./support/setup.ts";

const TEXT =
  "The house is small 🏠. Where is the station?\n\nThank you.  Xq zzk vvp. It is late.\n";
const HTML = `<p>The <b>red</b> door. <img alt="A small dog."> It is open.</p><p>Come in.</p>`;

const [one, two] = await Promise.all(
  [1, 2].map((threads) => createTranslator({ modelUrl: MODEL, threads })),
);
after(() => [one, two].forEach((translator) => translator.destroy()));

test("two workers give what one does", async () => {
  for (const [input, options] of [
    [TEXT, {}],
    [[TEXT, "", "Good morning.", "Good night.", TEXT], { gate: "warn" }],
    [HTML, { html: true }],
    [[], {}],
  ]) {
    assert.deepEqual(await two.translate(input, options), await one.translate(input, options));
    assert.deepEqual(await two.assess(input, options), await one.assess(input, options));
  }
});

test("two workers stream in order, whichever of them starts", async () => {
  const streamed = async () => {
    const sentences = [];
    for await (const sentence of two.stream(TEXT)) sentences.push(sentence);
    return sentences;
  };
  const { sentences } = await one.translate(TEXT);
  assert.deepEqual(await Promise.all([streamed(), streamed()]), [sentences, sentences]);
});

test("an abort or a bad option stops the call, and leaves both workers ready", async () => {
  const signal = AbortSignal.timeout(200);
  await assert.rejects(two.translate(LONG_DOCUMENT, { signal }), { name: "TimeoutError" });
  await assert.rejects(two.translate(TEXT, { beam: 0 }), { code: "invalid-option" });
  assert.equal((await two.translate(TEXT)).sentences.length, 5);
});
