import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createTranslator } from "qhat";
import { answers } from "./support/faults.ts";
import { serve } from "./support/server.ts";
import {
  manifestOf,
  NATIVE_CLI,
  ROOT,
  run,
  temporaryFolder,
  TINY_CHECKPOINT,
  TINY_MODEL,
} from "./support/setup.ts";

const FIXTURES = join(ROOT, "crates/core/tests/fixtures");
const COMMIT = "c0".repeat(20);

/** Runs `qhat pull` in an empty folder, with an empty cache and a hub that has no files. */
async function setUp(t) {
  const cwd = temporaryFolder(t);
  const hub = await serve(t, {});
  const env = { HF_ENDPOINT: hub.url, HF_HOME: temporaryFolder(t) };
  const pull = (...args) =>
    run(process.execPath, [join(ROOT, "dist/cli/main.js"), "pull", ...args], { cwd, env });
  return { cwd, out: join(cwd, "model"), hub, env, pull };
}

test("a checkpoint folder gives the bundle that the native command gives", async (t) => {
  const { cwd, pull } = await setUp(t);
  const { status, stderr } = await pull(TINY_CHECKPOINT, "--to", "de", "--out", "models/en-de");
  assert.equal(status, 0, stderr);
  assert.deepEqual(manifestOf(join(cwd, "models/en-de")), manifestOf(TINY_MODEL));
  assert.deepEqual(readdirSync(join(cwd, "models/en-de")), readdirSync(TINY_MODEL));
});

test("the hub is reached through the environment's proxy", async (t) => {
  const { env, hub, pull } = await setUp(t);
  const proxy = await serve(t, {});
  const asked = [];
  proxy.server.on("connect", (request, socket) => {
    asked.push(request.url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  Object.assign(env, { HF_ENDPOINT: hub.url.replace("http:", "https:"), HTTPS_PROXY: proxy.url });
  assert.equal((await pull("someone/model", "--out", "model")).status, 1);
  assert.deepEqual(asked, [new URL(hub.url).host]);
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

/** Answers for a checkpoint as the hub does: weights are redirected to storage, the rest within. */
function publish(hub, repo, folder) {
  hub.mounts["/storage/"] = folder;
  for (const name of readdirSync(folder)) {
    const bytes = readFileSync(join(folder, name));
    const hash = (kind, head) => `"${createHash(kind).update(head).update(bytes).digest("hex")}"`;
    const commit = { "x-repo-commit": COMMIT };
    const linked = { "x-linked-etag": hash("sha256", ""), "x-linked-size": bytes.length };
    const redirect = name.includes("model.")
      ? { location: `${hub.url}/storage/${name}`, ...commit, ...linked }
      : { location: `/files/${name}` };
    for (const revision of ["main", COMMIT]) {
      const path = `/${repo}/resolve/${revision}/${name}`;
      hub.overrides.set(path, (response) => response.writeHead(302, redirect).end());
    }
    const held = { etag: hash("sha1", `blob ${bytes.length}\0`), "content-length": bytes.length };
    hub.overrides.set(`/files/${name}`, (response) =>
      response.writeHead(200, { ...commit, ...held }).end(bytes),
    );
  }
}

for (const [fixture, ...args] of [
  ["marian-shared", "--to", "fr,es"],
  ["marian-separate"],
  ["marian-untied", "--from", "nl"],
  ["t5-gated", "--from", "en", "--to", "fr", "--prefix", "into French: "],
]) {
  test(`${fixture} from the hub gives the native command's bundle, also offline`, async (t) => {
    const { cwd, out, hub, env, pull } = await setUp(t);
    publish(hub, "owner/name", join(FIXTURES, fixture));
    const { status, stderr } = await pull("owner/name", ...args, "--out", out);
    assert.equal(status, 0, stderr);
    assert.equal(manifestOf(out).checkpoint.revision, COMMIT);

    hub.stop();
    Object.assign(env, { HF_HUB_OFFLINE: "1" });
    await pull("owner/name", ...args, "--out", "again");
    await run(NATIVE_CLI, ["pull", "owner/name", ...args, "--out", "native"], { cwd, env });
    for (const copy of ["again", "native"])
      assert.deepEqual(manifestOf(join(cwd, copy)), manifestOf(out));

    const translator = await createTranslator({ modelUrl: out, to: "fr" });
    t.after(() => translator.destroy());
    const [{ status: outcome, qHat }] = (await translator.translate("Go.", { gate: "warn" }))
      .sentences;
    assert.deepEqual([outcome, qHat], ["translated", null]);
  });
}

test("weights that do not match the hub's checksum are refused", async (t) => {
  const { out, hub, pull } = await setUp(t);
  publish(hub, "owner/name", join(FIXTURES, "marian-separate"));
  hub.overrides.set("/storage/model.safetensors", answers.corrupt);
  assert.match((await pull("owner/name", "--out", out)).stderr, /model\.safetensors is corrupt/);
});

for (const [args, message] of [
  [[], /--out/],
  [["--out", "model", "--to", "ja"], /ja/],
  [["--out", "model", "--precision", "f8"], /--precision.*f8/],
  [["--out", "model", "--fast"], /--fast/],
  [["--out", "model", "nothing"], /nothing/],
  [["--out", "model", "./nothing"], /no such folder/],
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
