import assert from "node:assert/strict";
import { after, test } from "node:test";
import { configure, Translator } from "qhat/polyfill";
import { answers, WEIGHTS } from "./support/faults.ts";
import { serve } from "./support/server.ts";
import { LONG_DOCUMENT, MODEL, TINY_MODEL } from "./support/setup.ts";

const FOREIGN = "Je voudrais un billet pour le train de nuit, s'il vous plaît.";
const pair = (sourceLanguage, targetLanguage) => ({ sourceLanguage, targetLanguage });
const GERMAN = pair("en", "de");

configure({ modelUrl: MODEL });
const translator = await Translator.create(pair("en-GB", "de-AT"));
after(() => translator.destroy());

async function chunksOf(stream) {
  const chunks = [];
  for await (const chunk of stream) chunks.push(chunk);
  return chunks;
}

test("importing it defines the global, and tags match by best fit", () => {
  assert.equal(globalThis.Translator, Translator);
  assert.deepEqual([translator.sourceLanguage, translator.targetLanguage], ["en", "de"]);
});

test("withheld sentences stay in the source language, in a stream too", async () => {
  const input = ` ${FOREIGN}\nThe house is small. The house is small.\n`;
  const chunks = [` ${FOREIGN}\nDas Haus ist klein.`, " Das Haus ist klein.", "\n"];
  assert.deepEqual(await chunksOf(translator.translateStreaming(input)), chunks);
  assert.equal(await translator.translate(input), chunks.join(""));
});

test("input that is withheld whole is not readable, and nothing of it is streamed", async () => {
  const input = `42\n\n${FOREIGN}`;
  const refusal = { name: "NotReadableError", message: /English/ };
  await assert.rejects(translator.translate(input), refusal);
  await assert.rejects(translator.translateStreaming(input).getReader().read(), refusal);
});

test("input with nothing to translate comes back unchanged", async () => {
  for (const input of ["", " \n\t", "42"]) assert.equal(await translator.translate(input), input);
});

test("a call can be aborted, and a stream cancelled", async () => {
  const controller = new AbortController();
  const long = translator.translate(LONG_DOCUMENT, { signal: controller.signal });
  const reader = translator.translateStreaming(LONG_DOCUMENT).getReader();
  await reader.read();
  await reader.cancel();
  controller.abort(new Error("enough"));
  await assert.rejects(long, /enough/);
  assert.equal(await translator.translate("The house is small."), "Das Haus ist klein.");
});

test("usage is in bytes, and input past the quota is refused", async () => {
  assert.equal(await translator.measureInputUsage("né"), 3);
  const { inputQuota: quota } = translator;
  const refusal = { name: "QuotaExceededError", requested: quota + 1, quota };
  await assert.rejects(translator.translate(" ".repeat(quota + 1)), refusal);
  assert.equal((await translator.translate(" ".repeat(quota))).length, quota);
});

test("a pair without a model is unavailable, and cannot be created", async (t) => {
  const { url } = await serve(t, {
    "/en-de/": TINY_MODEL,
    "/fr-de/": TINY_MODEL,
    "/en-ja/": TINY_MODEL,
  });
  configure({ modelUrl: (from, to) => `${url}/${from}-${to}` });
  assert.equal(await Translator.availability(GERMAN), "downloadable");
  for (const other of [pair("fr", "de"), pair("en", "ja"), pair("zh-Hans", "zh-Hant")]) {
    assert.equal(await Translator.availability(other), "unavailable");
    await assert.rejects(Translator.create(other), { name: "NotSupportedError" });
  }
  await assert.rejects(Translator.create(pair("en_US", "de")), RangeError);
  await assert.rejects(Translator.availability({ sourceLanguage: "en" }), TypeError);
});

test("a pair of the same language is the identity, and needs no model", async () => {
  configure({ modelUrl: "no/such/folder" });
  assert.equal(await Translator.availability(pair("ja", "ja-JP")), "available");
  const identity = await Translator.create(pair("en-US", "en-GB"));
  assert.equal(await identity.translate("Color."), "Color.");
});

test("a failed download and a bad model have the W3C's names", async (t) => {
  const { url, hold, overrides } = await serve(t, { "/": TINY_MODEL });
  configure({ modelUrl: url });
  const refused = assert.rejects(Translator.create(GERMAN), { name: "NetworkError" });
  const response = await hold(`/${WEIGHTS}`);
  assert.equal(await Translator.availability(GERMAN), "downloading");
  response.writeHead(403).end();
  await refused;
  overrides.set(`/${WEIGHTS}`, answers.corrupt);
  await assert.rejects(Translator.create(GERMAN), { name: "OperationError", message: /corrupt/ });
});

test("destroy, or the signal given to create, ends waiting and later calls", async () => {
  configure({ modelUrl: TINY_MODEL });
  const controller = new AbortController();
  for (const [end, error] of [
    [(tiny) => tiny.destroy(), { name: "AbortError" }],
    [() => controller.abort(new Error("enough")), /enough/],
  ]) {
    const tiny = await Translator.create({ ...GERMAN, signal: controller.signal });
    const waiting = tiny.translate(LONG_DOCUMENT);
    end(tiny);
    await assert.rejects(waiting, error);
    await assert.rejects(tiny.measureInputUsage("Hello."), error);
    assert.throws(() => tiny.translateStreaming("Hello."), error);
  }
});
