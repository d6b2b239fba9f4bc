// A CPU engine stands in for the GPU's, and the page's clock decides which of the two is faster.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WEIGHTS } from "../node/support/faults.ts";
import { playground, sabotage } from "./support.ts";

/** A translator under "auto", for which the GPU's trial and then the CPU's take these times. */
async function start(t, { hardware = true, times = [1, 2], dies = [] } = {}) {
  const { server, page } = await playground(t);
  sabotage(server, "webgpu", ...dies);
  await page.evaluate(
    async ([hardware, [gpu, cpu]]) => {
      const adapter = hardware
        ? { info: { isFallbackAdapter: false } }
        : await navigator.gpu.requestAdapter();
      navigator.gpu.requestAdapter = async () => {
        globalThis.asked = true;
        return adapter;
      };
      globalThis.translator = await qhat.createTranslator({ modelUrl: "tiny" });
      const readings = [0, gpu, 0, cpu];
      performance.now = () => readings.shift() ?? 0;
      globalThis.large = ["One.", "Two.", "Three."].join("\n".repeat(5000));
    },
    [hardware, times],
  );
  const translate = () => page.evaluate(() => translator.translate(large, { gate: "warn" }));
  const state = () => page.evaluate(() => [translator.device, globalThis.asked ?? false]);
  return { server, page, translate, state };
}

const adopted = (page) => page.waitForFunction(() => translator.device === "webgpu");
const gpuClosed = (page) => page.waitForEvent("worker").then((it) => it.waitForEvent("close"));

test("short calls never touch the GPU, and large ones never a software adapter", async (t) => {
  const { server, page, translate, state } = await start(t, { hardware: false });
  await page.evaluate(() => translator.translate("Hello."));
  assert.deepEqual(await state(), ["cpu", false]);
  await translate();
  await translate();
  assert.deepEqual(await state(), ["cpu", true]);
  assert.doesNotMatch(server.paths().join(), /webgpu/);
});

test("a faster GPU gets large calls with no second download, and ends with the translator", async (t) => {
  const { server, page, translate } = await start(t);
  const [closed, first] = [gpuClosed(page), await translate()];
  await adopted(page);
  assert.equal((await translate()).text, first.text);
  assert.equal(server.paths().filter((path) => path.endsWith(WEIGHTS)).length, 1);
  await page.evaluate(() => translator.destroy());
  await closed;
});

for (const [what, options] of [
  ["is slower", { times: [2, 1] }],
  ["panics as it starts", { dies: ["Engine.create", "panic"] }],
  ["traps in its trial", { dies: ["Engine.prototype.step", "trap"] }],
]) {
  test(`a GPU that ${what} is freed`, async (t) => {
    const { page, translate, state } = await start(t, options);
    const [, first] = await Promise.all([gpuClosed(page), translate()]);
    assert.equal((await translate()).text, first.text);
    assert.deepEqual(await state(), ["cpu", true]);
  });
}

test("the CPU finishes a stream in which the GPU dies, and repeats no sentence", async (t) => {
  const { page, translate, state } = await start(t);
  await translate();
  await adopted(page);
  await page.workers()[1].evaluate(() => {
    const post = self.postMessage.bind(self);
    self.postMessage = (message) => {
      post(message);
      if (message.type === "sentence") post({ type: "fatal", message: "lost device" });
    };
  });
  const sources = await page.evaluate(async () => {
    const sentences = await Array.fromAsync(translator.stream(large, { gate: "warn" }));
    return sentences.map(({ source }) => source);
  });
  assert.deepEqual(sources, ["One.", "Two.", "Three."]);
  assert.deepEqual(await state(), ["cpu", true]);
});
