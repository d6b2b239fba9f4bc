import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NATIVE_CLI, temporaryFolder } from "../node/support/setup.ts";
import { playground } from "./support.ts";

const COLOURS = Object.entries({ red: "rot", blue: "blau", green: "grün", white: "weiß" });
const PAIRS = COLOURS.flatMap((first) =>
  COLOURS.map((second) => [0, 1].map((side) => `${first[side]} ${second[side]}.`)),
);

// Every batch is the whole corpus, since a software GPU compiles shaders for each new shape.
const FILES = {
  "colours.tsv": ["en\tde", ...PAIRS.map((pair) => pair.join("\t"))].join("\n"),
  "translator.toml": `
    epochs = 40
    batch_size = 16
    learning_rate = 0.05
    patience = 40
    model = { embedding = 16, hidden = 16, layers = 1, dropout = { inputs = 0.05 } }`,
  "predictor.toml": `
    preset = "paper"
    epochs = 2
    predictor = { filters = 4, hidden = 8 }`,
};

test("an LSTM that learns on wgpu gives the same text and q̂ in the browser", async (t) => {
  const cwd = temporaryFolder(t);
  const qhat = (args, input) =>
    execFileSync(NATIVE_CLI, args.split(" "), { cwd, input, stdio: "pipe" }).toString();
  for (const [name, text] of Object.entries(FILES)) writeFileSync(join(cwd, name), text);
  const onGpu = "--src colours.tsv --device wgpu";
  qhat(`train translator ${onGpu} --valid-src colours.tsv --config translator.toml --out first`);
  qhat(`train predictor ${onGpu} --model first/bundle --config predictor.toml --out second`);
  qhat("export second --out lstm");

  const text = PAIRS.map(([source]) => source).join("\n\n");
  const native = JSON.parse(qhat("translate --json --gate warn --model lstm", text));
  assert.equal(native.text.toLowerCase(), PAIRS.map(([, target]) => target).join("\n\n"));

  const { page } = await playground(t, { "/lstm/": join(cwd, "lstm") });
  for (const device of ["cpu", "webgpu"]) {
    const translate = async ([text, device]) => {
      const translator = await globalThis.qhat.createTranslator({ modelUrl: "lstm", device });
      return translator.translate(text, { gate: "warn" });
    };
    const result = await page.evaluate(translate, [text, device]);
    assert.equal(result.text, native.text, device);
    result.sentences.forEach(({ qHat }, at) => {
      const expected = native.sentences[at].qHat;
      assert(qHat > 0 && Math.abs(qHat - expected) < 0.01, `${device}: ${qHat}, not ${expected}`);
    });
  }
});
