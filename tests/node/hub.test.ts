// The command pins only real checkpoints, so a pinned download is tested here with the tiny one.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Repository } from "../../dist/cli/hub.js";
import { answers } from "./support/faults.ts";
import { serve } from "./support/server.ts";
import { temporaryFolder, TINY_CHECKPOINT } from "./support/setup.ts";

const NAME = "model.safetensors";
const BYTES = readFileSync(join(TINY_CHECKPOINT, NAME));
const checksum = createHash("sha256").update(BYTES).digest("hex");
const PIN = {
  repo: "org/tiny",
  revision: "abc",
  files: [{ name: NAME, size: BYTES.length, checksum }],
};
const REMOTE = "/org/tiny/resolve/abc/";
const CACHED = join("models--org--tiny/snapshots/abc", NAME);

async function setUp(t) {
  const hub = await serve(t, { [REMOTE]: TINY_CHECKPOINT });
  const home = temporaryFolder(t);
  process.env = { HF_ENDPOINT: `${hub.url}/`, HF_HOME: home, TMPDIR: process.env.TMPDIR };
  t.mock.method(process.stderr, "write", () => true);
  return { hub, home };
}

const fetchPinned = () => new Repository(PIN).fetch(NAME);

async function assertFetches() {
  assert(BYTES.equals(await fetchPinned()));
}

test("a download is cached, and fetched again only when the cached copy is damaged", async (t) => {
  const { hub, home } = await setUp(t);
  await assertFetches();
  await assertFetches();
  assert.equal(hub.requests.length, 1);

  writeFileSync(join(home, "hub", CACHED), "damaged");
  await assertFetches();
  assert(BYTES.equals(readFileSync(join(home, "hub", CACHED))));
});

test("HF_HUB_CACHE moves the cache, and HF_HUB_OFFLINE allows nothing else", async (t) => {
  const { hub, home } = await setUp(t);
  process.env.HF_HUB_CACHE = join(home, "elsewhere");
  await assertFetches();
  assert(BYTES.equals(readFileSync(join(home, "elsewhere", CACHED))));

  process.env.HF_HUB_OFFLINE = "1";
  await assertFetches();
  delete process.env.HF_HUB_CACHE;
  await assert.rejects(fetchPinned(), /HF_HUB_OFFLINE/);
  assert.equal(hub.requests.length, 1);
});

test("the token goes to the hub, and not to the host that it redirects to", async (t) => {
  const { hub } = await setUp(t);
  const storage = await serve(t, { "/": TINY_CHECKPOINT });
  const location = `${storage.url}/${NAME}`;
  hub.overrides.set(REMOTE + NAME, (response) => response.writeHead(302, { location }).end());
  process.env.HF_TOKEN = "from-variable";
  await assertFetches();
  assert.equal(hub.requests[0].headers.authorization, "Bearer from-variable");
  assert.equal(storage.requests[0].headers.authorization, undefined);
});

test("the stored token is used when HF_TOKEN is not set", async (t) => {
  const { hub, home } = await setUp(t);
  writeFileSync(join(home, "token"), "from-file\n");
  await assertFetches();
  assert.equal(hub.requests[0].headers.authorization, "Bearer from-file");
});

for (const answer of ["missing", "html", "cut short", "corrupt"]) {
  test(`a download that is ${answer} is named so, and is not cached`, async (t) => {
    const { hub, home } = await setUp(t);
    hub.overrides.set(REMOTE + NAME, answers[answer]);
    await assert.rejects(fetchPinned(), new RegExp(`${NAME} is .*${answer}`, "i"));
    assert.deepEqual(readdirSync(home), []);
  });
}
