import assert from "node:assert/strict";
import { once } from "node:events";
import { relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { createTranslator } from "qhat";
import { answers, failOnce, MODEL_FAULTS, WEIGHTS } from "./support/faults.ts";
import { serve } from "./support/server.ts";
import { LONG_DOCUMENT, TINY_MODEL, tinyFiles } from "./support/setup.ts";

async function serveModel(t) {
  const server = await serve(t, { "/model/": TINY_MODEL });
  return { ...server, modelUrl: `${server.url}/model` };
}

test("a model loads from a path, a file URL and an address with a query", async (t) => {
  const server = await serveModel(t);
  const file = pathToFileURL(TINY_MODEL);
  for (const modelUrl of [relative(".", TINY_MODEL), file, file.href, `${server.modelUrl}?v=2`]) {
    const translator = await createTranslator({ modelUrl });
    assert.equal((await translator.assess("Hello.")).sentences.length, 1);
    translator.destroy();
  }
  assert(server.paths().includes(`/model/${WEIGHTS}?v=2`));
});

test("progress rises to the model's size, and each file is fetched once", async (t) => {
  const { modelUrl, paths } = await serveModel(t);
  const reports = [];
  (await createTranslator({ modelUrl, onProgress: (report) => reports.push(report) })).destroy();

  const total = tinyFiles().reduce((sum, file) => sum + file.size, 0);
  assert.deepEqual(reports.at(-1), { loaded: total, total });
  assert.deepEqual(
    reports,
    reports.toSorted((a, b) => a.loaded - b.loaded),
  );
  assert.deepEqual(paths(), [...new Set(paths())]);
});

for (const { file, answer, code, says } of MODEL_FAULTS) {
  test(`${file}, ${answer}: the error names the file and the cause`, async (t) => {
    const { modelUrl, overrides } = await serveModel(t);
    overrides.set(`/model/${file}`, answers[answer]);
    const loading = createTranslator({ modelUrl });
    await assert.rejects(loading, { code, message: says });
    await assert.rejects(loading, { message: new RegExp(file) });
  });
}

test("a stalled download rejects", async (t) => {
  const { modelUrl, hold } = await serveModel(t);
  t.mock.timers.enable({ apis: ["setInterval"] });
  const loading = createTranslator({ modelUrl });
  const stalled = assert.rejects(loading, { code: "network", message: /manifest\.json stalled/ });
  await hold("/model/manifest.json");
  t.mock.timers.tick(30_000);
  await stalled;
});

test("aborting the load rejects and closes the download", async (t) => {
  const { modelUrl, hold } = await serveModel(t);
  const controller = new AbortController();
  const loading = createTranslator({ modelUrl, signal: controller.signal });
  const closed = once(await hold(`/model/${WEIGHTS}`), "close");
  controller.abort();
  await assert.rejects(loading, { name: "AbortError" });
  await closed;
});

test("an error thrown by onProgress rejects the load", () => {
  const onProgress = () => assert.fail("from the callback");
  return assert.rejects(createTranslator({ modelUrl: TINY_MODEL, onProgress }), /the callback/);
});

test("destroy rejects waiting and later calls, and may be repeated", async () => {
  const translator = await createTranslator({ modelUrl: TINY_MODEL });
  const waiting = [translator.translate(LONG_DOCUMENT), translator.stream(LONG_DOCUMENT).next()];
  translator.destroy();
  translator.destroy();
  const calls = [...waiting, translator.assess("Hello.")];
  await Promise.all(calls.map((call) => assert.rejects(call, { code: "destroyed" })));
});

for (const answer of ["dropped", "failing", "cut short", "corrupt", "html"]) {
  test(`a download that is ${answer} once recovers, and its progress never falls`, async (t) => {
    const server = await serveModel(t);
    failOnce(server, `/model/${WEIGHTS}`, answers[answer], answers.whole);
    const reports = [];
    const onProgress = ({ loaded }) => reports.push(loaded);
    const translator = await createTranslator({ modelUrl: server.modelUrl, onProgress });
    t.after(() => translator.destroy());
    assert.equal((await translator.translate("Hello.")).sentences[0].status, "translated");
    assert.equal(server.paths().filter((path) => path.endsWith(WEIGHTS)).length, 2);
    assert.deepEqual(
      reports,
      reports.toSorted((a, b) => a - b),
    );
  });
}

test("a refusal is not tried again", async (t) => {
  const { modelUrl, overrides, paths } = await serveModel(t);
  overrides.set("/model/manifest.json", (response) => response.writeHead(403).end());
  await assert.rejects(createTranslator({ modelUrl }), { code: "network", message: /403/ });
  assert.equal(paths().length, 1);
});
