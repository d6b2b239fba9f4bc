import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inspect } from "node:util";
import { createTranslator, QhatError } from "qhat";
import { TINY_MODEL } from "./support/setup.ts";

const translator = await createTranslator({ modelUrl: TINY_MODEL });
after(() => translator.destroy());

const refusal = (code, message) => ({ name: QhatError.name, code, message });

for (const [options, code, message] of [
  [{ modelUrl: undefined }, "invalid-option", /modelUrl must be/],
  [{ modelUrl: "http://" }, "invalid-option", /modelUrl/],
  [{ modelUrl: "no/such/folder" }, "invalid-model", /manifest\.json.*no such file/],
  [{ to: "ja" }, "unsupported-language", /ja/],
  [{ to: 7 }, "invalid-option", /to must be a string, not 7/],
  [{ device: "cuda" }, "invalid-option", /device.*"cuda"/],
  [{ device: "webgpu" }, "device", /WebGPU is not available/],
  [{ threads: 0 }, "invalid-option", /threads/],
  [{ threads: 1.5 }, "invalid-option", /threads/],
  [{ onProgress: true }, "invalid-option", /onProgress/],
  [{ readyFor: "all" }, "invalid-option", /readyFor/],
  [{ fallback: "https://example.test" }, "invalid-option", /fallback/],
  [{ signal: {} }, "invalid-option", /AbortSignal/],
  [{ language: "de" }, "invalid-option", /unknown option "language"/],
]) {
  test(`createTranslator refuses ${inspect(options)}`, () =>
    assert.rejects(createTranslator({ modelUrl: TINY_MODEL, ...options }), refusal(code, message)));
}

test("createTranslator refuses a call without options", () =>
  assert.rejects(createTranslator(), refusal("invalid-option", /must be an object/)));

for (const [options, message] of [
  [null, /must be an object/],
  ["de", /must be an object/],
  [{ gate: "never" }, /gate/],
  [{ threshold: 2 }, /threshold/],
  [{ threshold: NaN }, /threshold/],
  [{ beam: 0 }, /beam/],
  [{ beam: -1 }, /beam/],
  [{ beam: 2.5 }, /beam/],
  [{ beam: 1e6 }, /beam/],
  [{ beam: 1e30 }, /beam/],
  [{ beam: () => 2 }, /beam/],
  [{ cache: 0 }, /cache/],
  [{ fallback: {} }, /fallback/],
  [{ html: "yes" }, /html/],
  [{ terms: new Map([["a", "b"]]) }, /terms/],
  [{ terms: { a: 1 } }, /terms/],
  [{ terms: { a: "\ud83d" } }, /terms/],
  [{ beams: 2 }, /unknown option "beams"/],
]) {
  test(`translate refuses the options ${inspect(options)}`, () =>
    assert.rejects(translator.translate("Hello.", options), refusal("invalid-option", message)));
}

for (const [input, message] of [
  [undefined, /must be a string, but is undefined/],
  [null, /must be a string, but is null/],
  [42, /must be a string, but is 42/],
  [{ text: "Hello." }, /must be a string/],
  [["Hello.", 42], /index 1 must be a string/],
  [new Array(1), /index 0 must be a string/],
  ["Hi \ud83d there.", /lone surrogate.* index 3/],
  ["😀\ude00", /lone surrogate.* index 2/],
]) {
  test(`every method refuses the input ${inspect(input)}`, async () => {
    await assert.rejects(translator.translate(input), refusal("invalid-input", message));
    await assert.rejects(translator.assess(input), refusal("invalid-input", message));
    await assert.rejects(translator.stream(input).next(), { code: "invalid-input" });
  });
}

test("an enormous sentence is answered or refused, and the translator lives on", async () => {
  const word = "a".repeat(1e6);
  const outcome = await translator.translate(word).then(
    ({ sentences }) => sentences.map(({ source }) => source).join("") === word,
    ({ code }) => code === "invalid-input",
  );
  assert(outcome);
  assert.equal((await translator.assess("Hello.")).sentences.length, 1);
});

test("blank input comes back unchanged, also after refusals", async () => {
  for (const text of ["", " \r\n\t"]) {
    assert.deepEqual(await translator.translate(text), { text, verdict: "good", sentences: [] });
  }
});
