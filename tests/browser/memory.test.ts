import assert from "node:assert/strict";
import { test } from "node:test";
import { playground } from "./support.ts";

/** Compiled code and the like. A translator that left one file's buffer behind would exceed it. */
const SLACK_BYTES = 1 << 20;

/** What the page's own JavaScript holds, with its array buffers. */
async function pageBytes(page) {
  const devtools = await page.context().newCDPSession(page);
  // The first collection finds dead buffers, and the second waits until they are freed.
  await devtools.send("HeapProfiler.collectGarbage");
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

test("twenty rounds of create and destroy leave no worker and no memory", async (t) => {
  const { page } = await playground(t);
  const ends = [];
  page.on("worker", (worker) => ends.push(new Promise((resolve) => worker.on("close", resolve))));
  const round = () =>
    page.evaluate(async () => {
      const translator = await qhat.createTranslator({ modelUrl: "tiny" });
      await translator.translate("Hello.");
      translator.destroy();
      // Destroying must be enough, even for an app that keeps the object.
      (globalThis.kept ??= []).push(translator);
    });

  await round();
  const before = await pageBytes(page);
  for (let count = 0; count < 20; count++) await round();
  await Promise.all(ends);
  assert.deepEqual([ends.length, page.workers().length], [21, 0]);
  const growth = (await pageBytes(page)) - before;
  t.diagnostic(`the page grew by ${growth} bytes`);
  assert(growth < SLACK_BYTES);
});

test("2,000 more sentences through one translator do not grow its memory", async (t) => {
  const { page } = await playground(t);
  await page.evaluate(async () => {
    globalThis.translator = await qhat.createTranslator({ modelUrl: "tiny" });
  });
  const translateFrom = (first, count) =>
    page.evaluate(
      async ([first, count]) => {
        // The tiny model knows few letters, so each sentence is told apart by its words.
        const words = (at) => [...at.toString(4)].map((digit) => ["to", "the", "in", "a"][digit]);
        let decoded = 0;
        for (let at = first; at < first + count; at += 50) {
          const texts = Array.from({ length: 50 }, (_, index) => words(at + index).join(" "));
          const results = await translator.translate(texts, { gate: "warn", lines: true });
          decoded += results.filter(({ sentences }) => sentences[0].tokens > 0).length;
        }
        return decoded;
      },
      [first, count],
    );
  const engineBytes = () =>
    page.workers()[0].evaluate(async () => {
      const { memory } = await (await import("/qhat/wasm/relaxed/qhat.js")).default();
      return memory.buffer.byteLength;
    });

  // The first sentences fill the bounded cache, and meet the longest translations.
  await translateFrom(4096, 6150);
  const before = [await engineBytes(), await pageBytes(page)];
  assert.equal(await translateFrom(10_246, 2000), 2000);
  const growth = [(await engineBytes()) - before[0], (await pageBytes(page)) - before[1]];
  t.diagnostic(`the engine grew by ${growth[0]} bytes, and the page by ${growth[1]}`);
  assert(growth.every((bytes) => bytes < SLACK_BYTES / 4));
});
