// Builds each example from the tarball, outside the checkout. `cargo xtask examples` runs this.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { on } from "node:events";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify, stripVTControlCharacters } from "node:util";
import { chromium } from "playwright-core";
import { serve } from "../node/support/server.ts";

const TRANSLATION = "Das Haus ist klein.";
const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
after(() => browser.close());

/** Follows the steps of docs/bundlers.md in a copy of the example. */
async function install(t, name) {
  const cwd = mkdtempSync(join(tmpdir(), `qhat-${name}-`));
  t.after(() => rmSync(cwd, { recursive: true, force: true, maxRetries: 5 }));
  cpSync(join(import.meta.dirname, "../../examples", name), cwd, { recursive: true });
  const npm = (...args) =>
    promisify(execFile)("npm", args, { cwd, env }).catch(({ stdout, stderr }) =>
      assert.fail(`npm ${args.join(" ")} failed:\n${stdout}${stderr}`),
    );
  await npm("install", "--no-audit", "--no-fund", process.env.QHAT_TARBALL);
  await npm("run", "model");
  return { cwd, npm };
}

/** Runs a tool's own server, and gives the address that it prints. */
async function start(t, cwd, tool, ...args) {
  const stdio = ["ignore", "pipe", "inherit"];
  const server = spawn("node", [join("node_modules", tool), ...args], { cwd, env, stdio });
  t.after(() => server.kill());
  for await (const [data] of on(server.stdout, "data", { close: ["close"] })) {
    const [url] = stripVTControlCharacters(String(data)).match(/http:\/\/127[\d.:]+/) ?? [];
    if (url) return url;
  }
  assert.fail(`${tool} did not start`);
}

async function assertTranslates(url) {
  const page = await browser.newPage();
  const crash = new Promise((_, reject) => page.on("pageerror", reject));
  const shown = page
    .goto(url)
    .then(() => page.textContent("output:not(:empty)", { timeout: 120_000 }));
  assert.equal(await Promise.race([shown, crash]), TRANSLATION);
  await page.close();
}

async function assertSiteTranslates(t, folder) {
  await assertTranslates((await serve(t, { "/": folder })).url);
}

test("node", async (t) => {
  const { npm } = await install(t, "node");
  assert.equal((await npm("start", "--silent")).stdout.trim(), TRANSLATION);
});

test("cascade", async (t) => {
  const { npm } = await install(t, "cascade");
  const lines = (await npm("start", "--silent")).stdout.trim().split("\n");
  assert.equal(lines[0], `model: ${TRANSLATION}`);
  assert.match(lines[1], /^fallback: /);
});

test("plain", async (t) => {
  const { cwd, npm } = await install(t, "plain");
  await npm("run", "build");
  await assertSiteTranslates(t, cwd);
});

test("vite", async (t) => {
  const { cwd, npm } = await install(t, "vite");
  await t.test("built", async (t) => {
    await npm("run", "build");
    await assertSiteTranslates(t, join(cwd, "dist"));
  });
  await t.test("in its development server", async (t) => {
    await assertTranslates(await start(t, cwd, "vite/bin/vite.js", "--host", "127.0.0.1"));
  });
});

test("webpack", async (t) => {
  const { cwd, npm } = await install(t, "webpack");
  await npm("run", "build");
  await assertSiteTranslates(t, join(cwd, "public"));
});

test("next", async (t) => {
  const { cwd, npm } = await install(t, "next");
  for (const bundler of ["--turbopack", "--webpack"]) {
    await t.test(bundler, async (t) => {
      await npm("run", "build", "--", bundler);
      const address = ["--hostname", "127.0.0.1", "--port", "0"];
      await assertTranslates(await start(t, cwd, "next/dist/bin/next", "start", ...address));
    });
  }
});
