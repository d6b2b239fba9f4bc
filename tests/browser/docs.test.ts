// Runs each JavaScript sample of the docs. A comment that starts with → says what it must log.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { MODEL, ROOT } from "../node/support/setup.ts";
import { playground } from "./support.ts";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const captures = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);

for (const doc of ["javascript.md", "hosting.md", "polyfill.md"]) {
  for (const [index, sample] of captures(read(`docs/${doc}`), /^```js\n(.*?)^```/gms).entries()) {
    test(`sample ${index + 1} of ${doc} logs what it says`, async (t) => {
      const { server, page } = await playground(t);
      const module = sample
        .replaceAll('"qhat"', '"/qhat/index.js"')
        .replaceAll('"qhat/polyfill"', '"/qhat/polyfill.js"');
      server.mounts["/models/en-de/"] = MODEL;
      server.overrides.set("/sample.js", (response) => response.end(module));
      server.overrides.set("/api/translate", (response) => response.end('["Eine Fahrkarte."]'));
      const logged = await page.evaluate(async () => {
        const lines = [];
        console.log = (...values) => lines.push(values.join(" "));
        delete globalThis.Translator;
        await import("/sample.js");
        return lines;
      });
      assert.notEqual(logged.length, 0);
      assert.deepEqual(logged, captures(sample, /\/\/ → (.*)/g));
    });
  }
}

test("the samples of bundlers.md are the examples, which `cargo xtask examples` runs", () => {
  const text = read("docs/bundlers.md");
  const samples = [...text.matchAll(/\]\(\.\.\/(examples\/\S+)\):\n\n```\w+\n(.*?)^```/gms)];
  assert.equal(samples.length, text.match(/^```(?!sh)\w/gm).length);
  for (const [, path, sample] of samples) assert.equal(sample, read(path), path);
});
