import assert from "node:assert/strict";
import { test } from "node:test";
import { outwait, playground, sabotage } from "./support.ts";

const SILENCE = /has not answered/;

for (const [death, says] of [
  ["trap", /unreachable/],
  ["panic", /index out of bounds/],
  ["stray error", /lost device/],
  ["failure", /bad step/],
  ["hang", SILENCE],
  ["exit", SILENCE],
]) {
  test(`every promise settles after a worker's ${death}`, async (t) => {
    const { server, page } = await playground(t);
    sabotage(server, "relaxed", "Engine.prototype.step", death);
    const [failures] = await Promise.all([
      page.evaluate(async () => {
        const translator = await qhat.createTranslator({ modelUrl: "tiny" });
        const calls = [
          translator.translate("One."),
          translator.assess(["Two.", "Three."]),
          translator.stream("Four.").next(),
        ];
        const waiting = await Promise.all(calls.map(failureOf));
        return [...waiting, await failureOf(translator.translate("Later."))];
      }),
      says === SILENCE && outwait(server, page),
    ]);
    for (const { code, message } of failures) {
      assert.equal(code, "engine");
      assert.match(message, says);
    }
  });
}

test("a trap while the model loads rejects createTranslator", async (t) => {
  const { server, page } = await playground(t);
  sabotage(server, "relaxed", "Engine.prototype.addFile", "trap");
  const failure = await page.evaluate(() => failureOf(qhat.createTranslator({ modelUrl: "tiny" })));
  assert.equal(failure.code, "engine");
  assert.match(failure.message, /unreachable/);
});
