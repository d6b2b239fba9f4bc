import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { serve } from "../node/support/server.ts";
import { MODEL, ROOT, TINY_MODEL } from "../node/support/setup.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const paths = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env.CHROMIUM || paths.find((path) => existsSync(path));
  assert(path, "no Chromium on PATH; set CHROMIUM to its program");
  return path;
}

// The software adapter is asked for by name, so that a machine with a GPU gives the same results.
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
});
after(() => browser.close());

/** A fresh tab. An uncaught error in it fails the test. */
async function newPage(t, options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(60_000);
  const uncaught = [];
  page.on("pageerror", (error) => uncaught.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(uncaught, []);
  });
  return page;
}

/** The built site, under a path of its own. `visit` opens it. */
export async function site(t, options = {}) {
  const server = await serve(t, {
    "/some/path/models/t5-small/": MODEL,
    "/some/path/": join(ROOT, "target/site"),
  });
  const page = await newPage(t, options);
  return { server, page, visit: () => page.goto(`${server.url}/some/path/`) };
}

const STRICT_POLICY = "script-src 'self' 'wasm-unsafe-eval'";

/** An empty page with the unbundled package as `qhat`, and models at /model/ and /tiny/. */
export async function playground(t, more = {}) {
  const mounts = { "/qhat/": join(ROOT, "dist"), "/model/": MODEL, "/tiny/": TINY_MODEL };
  const server = await serve(
    t,
    { ...mounts, ...more },
    { "content-security-policy": STRICT_POLICY },
  );
  const page = await newPage(t, {});
  await page.clock.install();
  await openPlayground(server, page);
  return { server, page };
}

export async function openPlayground(server, page) {
  server.overrides.set("/", (response) => response.end("<!doctype html>"));
  await page.goto(server.url);
  await page.evaluate(async () => {
    globalThis.qhat = await import("/qhat/index.js");
    // Playwright would drop an error's code on the way out.
    globalThis.failureOf = (promise) =>
      promise.then(
        () => ({ code: "none", message: "it resolved" }),
        ({ code, message }) => ({ code, message }),
      );
  });
}

/** Ways for an engine to die. Each is the body of a function that runs in its worker. */
export const DEATHS = {
  // The module's start function is the single instruction `unreachable`.
  trap: `new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.of(
    0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 8, 1, 0, 10, 5, 1, 3, 0, 0, 11)))`,
  panic: `panicHook("index out of bounds"); return new Promise(() => {})`,
  "stray error": `setTimeout(() => { throw new Error("lost device") }); return new Promise(() => {})`,
  failure: `return Promise.reject(Object.assign(new Error("bad step"), { code: "engine" }))`,
  hang: `fetch("/silent"); return new Promise(() => {})`,
  exit: `return fetch("/silent").then(() => { close(); return new Promise(() => {}) })`,
};

/**
 * Serves the real simd128 engine as `module`, with `method` of it replaced by one that dies.
 * A death that sends no message asks for /silent, so that the test knows when to move the clock.
 */
export function sabotage(server, module, method, death) {
  const folder = `/qhat/wasm/${module}`;
  const location = "/qhat/wasm/simd128/qhat_bg.wasm";
  server.overrides.set(`${folder}/qhat_bg.wasm`, (response) =>
    response.writeHead(302, { location }).end(),
  );
  server.overrides.set(`${folder}/qhat.js`, (response) =>
    response.end(`
      import { Engine } from "../simd128/qhat.js";
      export { default, Engine } from "../simd128/qhat.js";
      let panicHook;
      export const onPanic = (hook) => { panicHook = hook };
      ${method ? `${method} = () => { ${DEATHS[death]} }` : ""}
    `),
  );
}

/** Lets the time pass after which a silent worker counts as dead. */
export async function outwait(server, page) {
  (await server.hold("/silent")).end();
  await page.clock.runFor(21_000);
}
