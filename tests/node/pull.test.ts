import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTranslator } from "qhat";
import { serve } from "./support/server.ts";
import {
  manifestOf,
  ROOT,
  run,
  temporaryFolder,
  TINY_CHECKPOINT,
  TINY_MODEL,
} from "./support/setup.ts";

/** Runs `qhat pull` in an empty folder, with an empty cache and a hub that has no files. */
async function setUp(t) {
  const cwd = temporaryFolder(t);
  const hub = await serve(t, {});
  const env = { HF_ENDPOINT: hub.url, HF_HOME: temporaryFolder(t) };
  const pull = (...args) =>
    run(process.execPath, [join(ROOT, "dist/cli/main.js"), "pull", ...args], { cwd, env });
  return { cwd, out: join(cwd, "model"), hub, pull };
}

test("a checkpoint folder gives the bundle that the native command gives", async (t) => {
  const { cwd, pull } = await setUp(t);
  const { status, stderr } = await pull(TINY_CHECKPOINT, "--to", "de", "--out", "models/en-de");
  assert.equal(status, 0, stderr);
  assert.deepEqual(manifestOf(join(cwd, "models/en-de")), manifestOf(TINY_MODEL));
  assert.deepEqual(readdirSync(join(cwd, "models/en-de")), readdirSync(TINY_MODEL));
});

test("a bundle is replaced by a working one, with nothing left beside it", async (t) => {
  const { cwd, out, pull } = await setUp(t);
  cpSync(TINY_MODEL, out, { recursive: true });
  assert.equal((await pull(TINY_CHECKPOINT, "--precision", "f32", "--out", "model/")).status, 0);
  assert.notDeepEqual(manifestOf(out), manifestOf(TINY_MODEL));
  assert.deepEqual(readdirSync(cwd), ["model"]);

  const translator = await createTranslator({ modelUrl: out });
  t.after(() => translator.destroy());
  assert.equal((await translator.translate("Hello.")).sentences[0].status, "translated");
});

test("replacing a bundle deletes its old files and no others", async (t) => {
  const { out, pull } = await setUp(t);
  await pull(TINY_CHECKPOINT, "--precision", "f32", "--out", out);
  writeFileSync(join(out, "notes.txt"), "mine");
  assert.equal((await pull(TINY_CHECKPOINT, "--out", out)).status, 0);
  assert.deepEqual(readdirSync(out).sort(), [...readdirSync(TINY_MODEL), "notes.txt"].sort());
});

test("somebody else's manifest.json is left alone", async (t) => {
  const { cwd, pull } = await setUp(t);
  for (const text of ['{ "name": "app" }', "// not JSON"]) {
    writeFileSync(join(cwd, "manifest.json"), text);
    const { status, stderr } = await pull(TINY_CHECKPOINT, "--out", ".");
    assert.equal(status, 1);
    assert.match(stderr, /manifest\.json is not a qhat model's/);
    assert.equal(readFileSync(join(cwd, "manifest.json"), "utf8"), text);
  }
});

test("the default model is asked for at its pinned revision, and a failure keeps the old bundle", async (t) => {
  const { out, hub, pull } = await setUp(t);
  cpSync(TINY_MODEL, out, { recursive: true });
  const { status, stderr } = await pull("--to", "de", "--out", out);
  assert.equal(status, 1);
  assert.match(stderr, /missing \(HTTP 404\)/);
  assert.match(hub.paths()[0], /^\/google-t5\/t5-small\/resolve\/[0-9a-f]{40}\//);
  assert.deepEqual(manifestOf(out), manifestOf(TINY_MODEL));
});

for (const [args, message] of [
  [[], /--out/],
  [["--out", "model", "--to", "ja"], /ja/],
  [["--out", "model", "--precision", "f8"], /--precision.*f8/],
  [["--out", "model", "--fast"], /--fast/],
  [["--out", "model", "nobody/nothing"], /nobody\/nothing/],
  [["--out", "model", "."], /config\.json is missing/],
]) {
  test(`"pull ${args.join(" ")}" is refused before any download`, async (t) => {
    const { cwd, hub, pull } = await setUp(t);
    const { status, stderr } = await pull(...args);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual([hub.paths(), readdirSync(cwd)], [[], []]);
  });
}
