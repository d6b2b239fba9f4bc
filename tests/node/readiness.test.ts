import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTranslator } from "qhat";
import { answers, WEIGHTS } from "./support/faults.ts";
import { serve } from "./support/server.ts";
import { TINY_MODEL } from "./support/setup.ts";

/** A translator, and the unanswered request for its decoder. */
async function withoutDecoder(t, options = {}) {
  const server = await serve(t, { "/": TINY_MODEL });
  const held = server.hold(`/${WEIGHTS}`);
  const translator = await createTranslator({
    modelUrl: server.url,
    readyFor: "assess",
    ...options,
  });
  t.after(() => translator.destroy());
  return { server, translator, decoder: await held };
}

const statusOf = ({ sentences }) => sentences[0].status;

test("assess works before the decoder has arrived, and translations wait for it", async (t) => {
  const { translator, decoder } = await withoutDecoder(t);
  const translation = translator.translate("Hello.");
  const streamed = translator.stream("Hello.").next();
  assert.equal(statusOf(await translator.assess("Hello.")), "assessed");

  decoder.end(readFileSync(join(TINY_MODEL, WEIGHTS)));
  await translator.ready;
  assert.equal(statusOf(await translation), "translated");
  assert.equal((await streamed).value.status, "translated");
});

test("a bad decoder rejects ready and translations, and leaves assess working", async (t) => {
  const { server, translator, decoder } = await withoutDecoder(t);
  server.overrides.set(`/${WEIGHTS}`, answers.html);
  answers.html(decoder);
  const fault = { code: "invalid-model", message: /HTML/ };
  await assert.rejects(translator.translate("Hello."), fault);
  await assert.rejects(translator.ready, fault);
  assert.equal(statusOf(await translator.assess("Hello.")), "assessed");
});

test("a translation that waits for the decoder can be aborted", async (t) => {
  const { translator } = await withoutDecoder(t);
  const controller = new AbortController();
  const translation = translator.translate("Hello.", { signal: controller.signal });
  controller.abort();
  await assert.rejects(translation, { name: "AbortError" });
});

test("destroy stops the decoder's download", async (t) => {
  const { translator, decoder } = await withoutDecoder(t);
  const closed = once(decoder, "close");
  translator.destroy();
  await assert.rejects(translator.ready, { code: "destroyed" });
  await closed;
});

test("the loading signal stops the decoder's download", async (t) => {
  const controller = new AbortController();
  const { translator, decoder } = await withoutDecoder(t, { signal: controller.signal });
  const closed = once(decoder, "close");
  controller.abort();
  await assert.rejects(translator.ready, { name: "AbortError" });
  await closed;
});
