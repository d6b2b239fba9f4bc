import assert from "node:assert/strict";
import { test } from "node:test";
import { playground } from "./support.ts";

test("the polyfill leaves a browser's own Translator alone", async (t) => {
  const { page } = await playground(t);
  const found = await page.evaluate(async () => {
    globalThis.Translator = "native";
    await import("/qhat/polyfill.js");
    return globalThis.Translator;
  });
  assert.equal(found, "native");
});

test("progress runs from 0 to 1, and a model is available once it is cached", async (t) => {
  const { page } = await playground(t);
  const visits = await page.evaluate(async () => {
    delete globalThis.Translator;
    (await import("/qhat/polyfill.js")).configure({ modelUrl: "tiny" });
    const pair = { sourceLanguage: "en", targetLanguage: "de" };
    async function visit() {
      const [availability, shares] = [await Translator.availability(pair), []];
      const monitor = (it) => (it.ondownloadprogress = (at) => shares.push(at.loaded / at.total));
      (await Translator.create({ ...pair, monitor })).destroy();
      return { availability, shares };
    }
    return [await visit(), await visit()];
  });
  assert.deepEqual(
    visits.map((it) => it.availability),
    ["downloadable", "available"],
  );
  for (const { shares } of visits) {
    assert.deepEqual([shares[0], shares.at(-1)], [0, 1]);
    assert.deepEqual(shares, [...new Set(shares)].sort());
  }
});
