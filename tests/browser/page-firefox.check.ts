// Not part of `npm test`, as it needs Firefox: `npm run test:firefox`.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { launch } from "puppeteer-core";
import { EXAMPLES } from "../../www/examples.ts";
import { serve } from "../node/support/server.ts";
import { MODEL, ROOT } from "../node/support/setup.ts";

/** No updates, telemetry or other traffic of Firefox's own. */
const QUIET = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "toolkit.telemetry.enabled": false,
};

function findFirefox() {
  const folders = process.env.PATH.split(delimiter);
  const paths = folders.flatMap((folder) => [join(folder, "firefox-esr"), join(folder, "firefox")]);
  const path = process.env.FIREFOX || paths.find((path) => existsSync(path));
  assert(path, "no Firefox on PATH; set FIREFOX to its program");
  return path;
}

test("Firefox translates, withholds, translates anyway, and does so offline", async (t) => {
  const server = await serve(t, { "/models/t5-small/": MODEL, "/": join(ROOT, "target/site") });
  const browser = await launch({
    browser: "firefox",
    executablePath: findFirefox(),
    extraPrefsFirefox: QUIET,
    timeout: 120_000,
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  const uncaught = [];
  page.on("pageerror", (error) => uncaught.push(error.message));

  const textOf = async (selector) =>
    (await page.waitForSelector(selector)).evaluate((found) => found.textContent);
  const translation = async () => {
    await page.waitForSelector("#copy:enabled");
    return textOf("#translation");
  };

  await page.goto(server.url);
  await page.type("#source", EXAMPLES["Hard to translate"]);
  const gated = await translation();
  assert.match(gated, /Dank/);
  assert.match(await textOf("#forecast"), /q̂ 0\.\d\d/);
  assert(gated.endsWith(await textOf(".sentence[data-status=withheld] .source")));

  await page.click(".sentence button");
  const insisted = await textOf(".sentence[data-verdict=poor][data-status=translated] .target");
  assert((await translation()).endsWith(insisted));
  assert.equal(await textOf("#offline:not(:empty)"), "Works offline");

  server.stop();
  await page.reload();
  await page.click("#clear");
  await page.type("#source", "The house is small.");
  assert.equal(await translation(), "Das Haus ist klein.");
  assert.deepEqual(uncaught, []);
});
