import assert from "node:assert/strict";
import { test } from "node:test";
import { answers, failOnce, WEIGHTS } from "../node/support/faults.ts";
import { serve } from "../node/support/server.ts";
import { manifestOf, MODEL, TINY_MODEL, tinyFiles } from "../node/support/setup.ts";
import { openPlayground, playground } from "./support.ts";

const { decoder } = manifestOf(TINY_MODEL);
const FILES = tinyFiles();
const SIZE = FILES.reduce((sum, file) => sum + file.size, 0);

/** Loads a model, and gives its translation of a sentence. */
function translate(page, options = {}) {
  return page.evaluate(async (options) => {
    const translator = await qhat.createTranslator({ modelUrl: "tiny", ...options });
    const { text } = await translator.translate("The house is small.");
    translator.destroy();
    return text;
  }, options);
}

const list = (page) => page.evaluate(() => qhat.listModels());
const keys = (page) =>
  page.evaluate(async () => (await (await caches.open("qhat-models")).keys()).map((it) => it.url));
const downloads = (server) => server.paths().filter((path) => path.endsWith(".bin"));

test("after a reload, a model loads with its server stopped", async (t) => {
  const { server, page } = await playground(t);
  const models = await serve(t, { "/": MODEL }, { "access-control-allow-origin": "*" });
  assert.equal(await translate(page, { modelUrl: models.url }), "Das Haus ist klein.");
  models.stop();
  await openPlayground(server, page);
  assert.equal(await translate(page, { modelUrl: models.url }), "Das Haus ist klein.");
});

test("loading goes on while garbage is collected", { timeout: 60_000 }, async (t) => {
  const { page } = await playground(t);
  const devtools = await page.context().newCDPSession(page);
  const loads = (async () => {
    const texts = new Set();
    for (let count = 0; count < 6; count++) texts.add(await translate(page));
    return texts.size;
  })();
  let distinctTexts;
  while (distinctTexts === undefined) {
    distinctTexts = await Promise.race([
      loads,
      devtools.send("HeapProfiler.collectGarbage").then(() => {}),
    ]);
  }
  assert.equal(distinctTexts, 1);
});

test("a cached model loads behind a sign-in page, and from a server that never answers", async (t) => {
  const { server, page } = await playground(t);
  const text = await translate(page);
  server.overrides.set("/tiny/manifest.json", answers.html);
  assert.equal(await translate(page), text);
  const silence = server.hold("/tiny/manifest.json").then(() => page.clock.runFor(4000));
  assert.equal((await Promise.all([translate(page), silence]))[0], text);
  assert.equal(downloads(server).length, FILES.length);
});

test("HTML in a file's place is never cached, and the mended file is", async (t) => {
  const { server, page } = await playground(t);
  const isCached = async () => (await keys(page)).some((key) => key.endsWith(decoder[0].sha256));
  server.overrides.set(`/tiny/${WEIGHTS}`, answers.html);
  await assert.rejects(translate(page), /decoder-0.* is an HTML page/);
  assert.equal(await isCached(), false);
  assert.deepEqual((await list(page))[0].targets, []);

  server.overrides.clear();
  await translate(page);
  assert.equal(await isCached(), true);
});

test("a download that is cut halfway recovers", async (t) => {
  const { server, page } = await playground(t);
  const path = `/model/${manifestOf(MODEL).encoder[0].name}`;
  failOnce(server, path, answers.dropped, answers.resumed);
  assert.equal(await translate(page, { modelUrl: "model" }), "Das Haus ist klein.");
  const ranges = server.requests.filter(({ url }) => url === path).map((it) => it.headers.range);
  assert.match(ranges.join(), /^,bytes=[1-9]\d*-$/);
});

test("a damaged entry is fetched again, once", async (t) => {
  const { server, page } = await playground(t);
  const text = await translate(page);
  await page.evaluate(async () => {
    const cache = await caches.open("qhat-models");
    for (const key of await cache.keys()) await cache.put(key, new Response("damage"));
  });
  assert.deepEqual([await translate(page), await translate(page)], [text, text]);
  assert.equal(downloads(server).length, 2 * FILES.length);
});

test("a full cache does not stop translation", async (t) => {
  const { server, page } = await playground(t);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: server.url, quotaSize: 1e4 });
  assert.equal(await translate(page), await translate(page));
  assert.deepEqual(
    (await list(page)).flatMap((it) => it.targets),
    [],
  );
});

for (const [what, stub, options] of [
  ["forbidden", `void (caches.open = () => Promise.reject(new DOMException("", "SecurityError")))`],
  ["missing", "delete globalThis.caches"],
  ["turned off", "", { cacheModel: false }],
]) {
  test(`with the cache ${what}, each load downloads`, async (t) => {
    const { server, page } = await playground(t);
    await page.evaluate(stub);
    assert.equal(await translate(page, options), await translate(page, options));
    assert.equal(downloads(server).length, 2 * FILES.length);
    assert.deepEqual(await list(page), []);
  });
}

test("languages share their checkpoint's download, even when they start together", async (t) => {
  const { server, page } = await playground(t);
  const load = (to) => translate(page, { modelUrl: "model", to });
  const [german, french] = await Promise.all([load("de"), load("fr")]);
  assert.match(`${german} ${french}`, /Haus.*maison/);
  assert.deepEqual(downloads(server), [...new Set(downloads(server))]);
});

test("models are listed and deleted, and a shared file goes with the last", async (t) => {
  const { server, page } = await playground(t);
  const remove = (url) => page.evaluate((url) => qhat.deleteModel(url), url);
  const entry = (path) => ({
    modelUrl: server.url + path,
    from: "en",
    targets: ["de"],
    size: SIZE,
  });
  server.overrides.set("/twin/manifest.json", (it) =>
    it.end(JSON.stringify(manifestOf(TINY_MODEL))),
  );
  await translate(page, { modelUrl: "tiny?token=secret" });
  await translate(page, { modelUrl: "twin" });
  assert.deepEqual(await list(page), [entry("/tiny/"), entry("/twin/")]);

  assert.deepEqual([await remove("tiny"), await remove("tiny")], [true, false]);
  assert.deepEqual(await list(page), [entry("/twin/")]);
  await remove(entry("/twin/").modelUrl);
  assert.deepEqual(await keys(page), []);
});

test("a newer model replaces the cached one only once it is whole", async (t) => {
  const { server, page } = await playground(t);
  await translate(page);
  // The cached manifest must not win because this machine is slow.
  await page.clock.pauseAt(Date.now() + 60_000);
  const newer = JSON.stringify(manifestOf(MODEL));
  server.overrides.set("/tiny/manifest.json", (response) => response.end(newer));
  await assert.rejects(translate(page), /is missing/);
  assert.deepEqual(
    (await list(page)).map((it) => [it.targets, it.size]),
    [[["de"], SIZE]],
  );

  server.mounts["/tiny/"] = MODEL;
  assert.equal(await translate(page), "Das Haus ist klein.");
  assert.doesNotMatch((await keys(page)).join(), new RegExp(decoder[0].sha256));
});
