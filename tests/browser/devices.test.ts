import assert from "node:assert/strict";
import { test } from "node:test";
import { playground, sabotage } from "./support.ts";

/** Translates with the tiny model, and says on which device. */
function translateOn(page, device) {
  return page.evaluate(async (device) => {
    const translator = await qhat.createTranslator({ modelUrl: "tiny", device });
    const { sentences } = await translator.translate("Hello.", { gate: "warn" });
    return { ...sentences[0], device: translator.device };
  }, device);
}

const forceGpu = (page) =>
  page.evaluate(() => failureOf(qhat.createTranslator({ modelUrl: "tiny", device: "webgpu" })));

test("forced WebGPU agrees with the CPU", async (t) => {
  const { page } = await playground(t);
  const cpu = await translateOn(page, "cpu");
  const gpu = await translateOn(page, "webgpu");
  assert.equal(gpu.device, "webgpu");
  assert.equal(gpu.translation, cpu.translation);
  assert.equal(gpu.tokens, cpu.tokens);
  // The CPU rounds activations to integers, and the GPU does not.
  const gap = Math.abs(gpu.logProb - cpu.logProb) / cpu.tokens;
  assert(gap < 0.02, `ln P is ${gpu.logProb} on the GPU and ${cpu.logProb} on the CPU`);
});

test("WebGPU is read once for q̂ and once for each token", async (t) => {
  const { page } = await playground(t);
  await page.evaluate(async () => {
    globalThis.translator = await qhat.createTranslator({ modelUrl: "tiny", device: "webgpu" });
  });
  const [worker] = page.workers();
  await worker.evaluate(() => {
    const { mapAsync } = GPUBuffer.prototype;
    globalThis.reads = 0;
    GPUBuffer.prototype.mapAsync = function (...args) {
      globalThis.reads++;
      return mapAsync.apply(this, args);
    };
  });
  const { sentences } = await page.evaluate(() => translator.translate("Hello.", { gate: "warn" }));
  const reads = await worker.evaluate(() => globalThis.reads);
  assert(reads > 0 && reads <= sentences[0].tokens + 1, `${reads}: ${JSON.stringify(sentences)}`);
});

for (const [what, stub] of [
  ["is missing", "delete Navigator.prototype.gpu"],
  ["has no adapter", "void (navigator.gpu.requestAdapter = async () => null)"],
  ["never answers", "void (navigator.gpu.requestAdapter = () => new Promise(() => {}))"],
]) {
  test(`when WebGPU ${what}, auto takes the CPU and forcing it fails`, async (t) => {
    const { page } = await playground(t);
    await page.evaluate(stub);
    const [auto, forced] = await Promise.all([translateOn(page, "auto"), forceGpu(page)]);
    assert.equal(auto.device, "cpu");
    assert.equal(forced.code, "device");
    assert.match(forced.message, /WebGPU is not available/);
  });
}

test("forced WebGPU reports a panic, and does not fall back", async (t) => {
  const { server, page } = await playground(t);
  sabotage(server, "webgpu", "Engine.create", "panic");
  const message = "the WebGPU engine failed: index out of bounds";
  assert.deepEqual(await forceGpu(page), { code: "device", message });
});

test("a lost GPU device rejects the call, and gives no result", async (t) => {
  const { page } = await playground(t);
  await page.evaluate(async () => {
    globalThis.translator = await qhat.createTranslator({ modelUrl: "tiny", device: "webgpu" });
  });
  await page.workers()[0].evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function (descriptor) {
      this.destroy();
      return createCommandEncoder.call(this, descriptor);
    };
  });
  const failure = await page.evaluate(() => failureOf(translator.translate("Hello.")));
  assert.equal(failure.code, "device", failure.message);
});
