import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { answers } from "../node/support/faults.ts";
import { ROOT } from "../node/support/setup.ts";
import { button, translation, type } from "./page-support.ts";
import { site } from "./support.ts";

const STYLE = "/some/path/style.css";

const offlineState = (page) => page.locator("#offline:not(:empty)").innerText();
const checksum = (text) => createHash("sha256").update(text).digest("base64");
const built = (name) => readFileSync(join(ROOT, "target/site", name), "utf8");
const hasNewStyle = (page) => page.locator("footer").isHidden();

/** Makes the server hold a later build, in which the footer is hidden. */
function deployUpdate(server) {
  const style = `${built("style.css")} footer { display: none }`;
  const worker = built("service-worker.js").replace(checksum(built("style.css")), checksum(style));
  server.overrides.set(STYLE, (response) => response.end(style));
  server.overrides.set("/some/path/service-worker.js", (response) => response.end(worker));
}

async function assertTranslatesAfterReload(page) {
  await page.reload();
  await type(page, "The house is small.");
  assert.equal(await translation(page), "Das Haus ist klein.");
}

test("after one visit, the page loads and translates with the server stopped", async (t) => {
  const { server, page, visit } = await site(t);
  await visit();
  assert.equal(await offlineState(page), "Works offline");
  const unused = server.paths().filter((path) => /wasm\/(webgpu|pull)|\/cli\//.test(path));
  assert.deepEqual(unused, []);

  server.stop();
  await assertTranslatesAfterReload(page);
  await page.goto(`${server.url}/some/path/index.html?from=home-screen#top`);
  assert.equal(await offlineState(page), "Works offline");
});

test("an update waits for the user, keeps the text, and works offline", async (t) => {
  const { server, page, visit } = await site(t);
  await visit();
  await offlineState(page);
  deployUpdate(server);
  await page.reload();
  await button(page, "Update").waitFor();
  assert(!(await hasNewStyle(page)));

  server.stop();
  await type(page, "The house is small.");
  await Promise.all([page.waitForEvent("load"), button(page, "Update").click()]);
  assert(await hasNewStyle(page));
  assert.equal(await translation(page), "Das Haus ist klein.");
  assert.equal(await button(page, "Update").count(), 0);
});

test("an update with an error page in a file's place leaves the old version whole", async (t) => {
  const { server, page, visit } = await site(t);
  await visit();
  await offlineState(page);
  deployUpdate(server);
  server.overrides.set(STYLE, answers.html);
  const outcome = await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    await new Promise((resolve) => (installing.onstatechange = resolve));
    return installing.state;
  });
  assert.equal(outcome, "redundant");
  server.stop();
  await assertTranslatesAfterReload(page);
  assert.equal(await button(page, "Update").count(), 0);
});

test("the page does not claim to work offline until it is stored whole", async (t) => {
  const { server, page, visit } = await site(t);
  server.overrides.set("/some/path/icon-512.png", answers.html);
  await visit();
  assert.equal(await offlineState(page), "Not stored for offline use");
  server.overrides.clear();
  await assertTranslatesAfterReload(page);
  assert.equal(await offlineState(page), "Works offline");
});

test("the settings name what is stored, and delete it", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  await offlineState(page);
  await button(page, "Settings").click();
  await page.getByText(/Stored: German.* \(\d+\.\d MB\)/).waitFor();
  await button(page, "Delete model").click();
  await page.getByText("No model is stored").waitFor();
  assert.equal(await offlineState(page), "Not stored for offline use");
});

test("Chromium finds the page installable", async (t) => {
  const { page, visit } = await site(t);
  await visit();
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  assert.equal(manifest.startUrl, page.url());
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // A test's tab is a private one, from which nothing can be installed.
  const faults = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(faults, []);
});
