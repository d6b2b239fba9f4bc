import assert from "node:assert/strict";
import { test } from "node:test";
import { answers, MODEL_FAULTS, WEIGHTS } from "../node/support/faults.ts";
import { LONG_DOCUMENT, translateNatively } from "../node/support/setup.ts";
import { playground, sabotage } from "./support.ts";

const TEXT = `Hello. The house is small. Where can I buy a ticket for the night train to Vienna?
  The minister said that the talks, which had lasted for weeks, would go on after the summer.
  He was chuffed to bits with his newfangled doohickey. Please do not feed the animals.`;

const wasmFetched = (server) => server.paths().filter((path) => path.endsWith(".wasm"));

for (const module of ["relaxed", "simd128"]) {
  test(`with ${module}, q̂ is within 0.02 of the command line's`, async (t) => {
    const { server, page } = await playground(t);
    if (module === "simd128") await page.evaluate(() => (WebAssembly.validate = () => false));
    const { sentences } = await page.evaluate(async (text) => {
      const translator = await qhat.createTranslator({ modelUrl: "model", device: "cpu" });
      return translator.translate(text, { gate: "warn" });
    }, TEXT);

    const native = translateNatively(TEXT).sentences;
    assert.deepEqual(wasmFetched(server), [`/qhat/wasm/${module}/qhat_bg.wasm`]);
    assert.equal(sentences.length, native.length);
    assert.equal(sentences[1].translation, native[1].translation);
    for (const [index, { source, qHat }] of sentences.entries()) {
      const expected = native[index].qHat;
      assert(qHat > 0 && Math.abs(qHat - expected) <= 0.02, `${source}: ${qHat}, not ${expected}`);
    }
  });
}

test("a busy worker hears new calls and aborts", async (t) => {
  const { page } = await playground(t);
  const outcome = await page.evaluate(async (text) => {
    const translator = await qhat.createTranslator({ modelUrl: "model" });
    const controller = new AbortController();
    const stream = translator.stream(text, { gate: "warn", signal: controller.signal });
    await stream.next();
    const long = translator
      .translate(text, { signal: controller.signal })
      .catch(({ name }) => name);
    const short = await translator.translate("The house is small.");
    controller.abort();
    return [short.text, await long, await stream.next().catch(({ name }) => name)];
  }, LONG_DOCUMENT);
  assert.deepEqual(outcome, ["Das Haus ist klein.", "AbortError", "AbortError"]);
});

test("leaving a stream cancels its request in the engine", async (t) => {
  const { server, page } = await playground(t);
  sabotage(server, "relaxed", "Engine.prototype.cancel", "trap");
  const failure = await page.evaluate(async (text) => {
    const translator = await qhat.createTranslator({ modelUrl: "tiny" });
    for await (const sentence of translator.stream(text)) if (sentence) break;
    return failureOf(translator.assess("Hello."));
  }, LONG_DOCUMENT);
  assert.match(failure.message, /unreachable/);
});

test("weights download while the engine is still on its way", async (t) => {
  const { server, page } = await playground(t);
  const both = [server.hold("/qhat/wasm/relaxed/qhat_bg.wasm"), server.hold(`/tiny/${WEIGHTS}`)];
  const failure = page.evaluate(() => failureOf(qhat.createTranslator({ modelUrl: "tiny" })));
  const [engine] = await Promise.all(both);
  answers.missing(engine);
  assert.equal((await failure).code, "engine");
});

test("a faulty file is named with its fault, and loads once the server is mended", async (t) => {
  const { server, page } = await playground(t);
  const load = () => page.evaluate(() => failureOf(qhat.createTranslator({ modelUrl: "tiny" })));
  const engine = { code: "engine", file: "/qhat/wasm/relaxed/qhat_bg.wasm" };
  const faults = [
    ...MODEL_FAULTS.map((fault) => ({ ...fault, file: `/tiny/${fault.file}` })),
    { ...engine, answer: "missing", says: /qhat_bg\.wasm.*404/ },
    { ...engine, answer: "html", says: /qhat_bg\.wasm.*HTML/ },
    { ...engine, answer: "cut short", says: /qhat_bg\.wasm/ },
    { ...engine, file: "/qhat/worker/relaxed.js", answer: "missing", says: /worker\/relaxed\.js/ },
  ];
  for (const { file, answer, code, says } of faults) {
    server.overrides.set(file, answers[answer]);
    const failure = await load();
    server.overrides.delete(file);
    assert.equal(failure.code, code, `${file}, ${answer}: ${failure.message}`);
    assert.match(failure.message, says);
  }
  assert.equal((await load()).code, "none");
});

test("refusals keep their codes on the way out of the worker", async (t) => {
  const { page } = await playground(t);
  const codes = await page.evaluate(async () => {
    const translator = await qhat.createTranslator({ modelUrl: "tiny" });
    const calls = [
      qhat.createTranslator({ modelUrl: "tiny", to: "ja" }),
      translator.translate("Hello.", { beam: 1e6 }),
      translator.translate(null),
      translator.translate(""),
    ];
    return (await Promise.all(calls.map(failureOf))).map(({ code }) => code);
  });
  assert.deepEqual(codes, ["unsupported-language", "invalid-option", "invalid-input", "none"]);
});
