import assert from "node:assert/strict";
import { test } from "node:test";
import { WEIGHTS } from "../node/support/faults.ts";
import { outwait, playground, sabotage } from "./support.ts";

/** Translates with the tiny model, and says on which device. */
function translateOn(page, device) {
  return page.evaluate(async (device) => {
    const translator = await qhat.createTranslator({ modelUrl: "tiny", device });
    const { sentences } = await translator.translate("Hello.", { gate: "warn" });
    return { ...sentences[0], device: translator.device };
  }, device);
}

function pretendHardwareGpu(page) {
  return page.evaluate(() => {
    navigator.gpu.requestAdapter = async () => ({ info: { isFallbackAdapter: false } });
  });
}

const forceGpu = (page) =>
  page.evaluate(() => failureOf(qhat.createTranslator({ modelUrl: "tiny", device: "webgpu" })));

test("auto takes the CPU over SwiftShader, and never fetches the WebGPU module", async (t) => {
  const { server, page } = await playground(t);
  const adapter = () => navigator.gpu.requestAdapter().then(({ info }) => info.architecture);
  assert.equal(await page.evaluate(adapter), "swiftshader");
  assert.equal((await translateOn(page, "auto")).device, "cpu");
  assert.doesNotMatch(server.paths().join(), /webgpu/);
});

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

test("auto takes a hardware adapter whose engine starts", async (t) => {
  const { server, page } = await playground(t);
  await pretendHardwareGpu(page);
  sabotage(server, "webgpu");
  assert.equal((await translateOn(page, "auto")).device, "webgpu");
});

for (const [method, death] of [
  ["Engine.create", "panic"],
  ["Engine.create", "hang"],
  ["Engine.prototype.step", "trap"],
]) {
  test(`after a ${death} in the GPU's ${method}, auto takes the CPU with one download`, async (t) => {
    const { server, page } = await playground(t);
    await pretendHardwareGpu(page);
    sabotage(server, "webgpu", method, death);
    const [sentence] = await Promise.all([
      translateOn(page, "auto"),
      death === "hang" && outwait(server, page),
    ]);
    assert.deepEqual([sentence.device, sentence.status], ["cpu", "translated"]);
    assert.equal(server.paths().filter((path) => path.endsWith(WEIGHTS)).length, 1);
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
