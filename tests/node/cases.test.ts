// Runs the cases in tests/cases through the package.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { createTranslator } from "qhat";
import { MODEL, ROOT } from "./support/setup.ts";

const FOLDER = join(ROOT, "tests/cases");

const matches = (text, pattern) => new RegExp(pattern, "i").test(text);
const isWithheld = (sentence) => sentence.status === "withheld";

/** What each key of a case demands of the default result and of the one with the gate on "warn". */
const EXPECTATIONS = {
  sentences: (count, { gated }) => gated.sentences.length === count,
  keep: (strings, { warned }) => strings.every((string) => warned.text.includes(string)),
  says: (patterns, { warned }) => patterns.every((pattern) => matches(warned.text, pattern)),
  right_or_flagged: (pattern, { gated }) =>
    matches(gated.text, pattern) || gated.verdict !== "good",
  good: (good, { gated }) => (gated.verdict === "good") === good,
  unchanged: (unchanged, { gated, input }) => (gated.text === input) === unchanged,
  withheld: (all, { gated }) => gated.sentences.every((sentence) => isWithheld(sentence) === all),
};

async function failuresOf(translator, { kind, input, html, ...expected }) {
  const [gated, warned] = await Promise.all([
    translator.translate(input, { html }),
    translator.translate(input, { html, gate: "warn" }),
  ]);
  return Object.entries(expected)
    .filter(([key, value]) => !EXPECTATIONS[key](value, { input, gated, warned }))
    .map(([key]) => ({ kind, input, key, output: warned.text, verdict: gated.verdict }));
}

for (const file of readdirSync(FOLDER, { recursive: true }).filter((name) =>
  name.endsWith(".jsonl"),
)) {
  test(`every case in ${file} holds`, async (t) => {
    // Cases for another language than German lie in a folder named for it.
    const to = dirname(file) === "." ? "de" : dirname(file);
    const translator = await createTranslator({ to, modelUrl: MODEL });
    t.after(() => translator.destroy());
    const lines = readFileSync(join(FOLDER, file), "utf8").split("\n").filter(Boolean);
    const failures = [];
    for (const line of lines) failures.push(...(await failuresOf(translator, JSON.parse(line))));
    assert.deepEqual(failures, []);
  });
}
