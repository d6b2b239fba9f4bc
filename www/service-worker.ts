// Keeps one whole version of the page and the package, and serves that without the network.
// The model is not here: the package caches it.

/// <reference lib="webworker" />

import type { Device } from "qhat";

export interface SiteFile {
  path: string;
  /** Its checksum, so that neither an error page nor another version is kept in its place. */
  integrity: string;
  /** Set on the files that are kept only once this device has been used. */
  device?: Device;
}

/** "keep" is answered, on the port sent with it, by whether that device now works offline. */
export type Command = { type: "keep"; device: Device } | { type: "take-over" };

declare const self: ServiceWorkerGlobalScope;
/** The build writes these in, so that any change to the site makes a new worker. */
declare const SITE_FILES: SiteFile[];

const FILES = SITE_FILES;
const { scope } = self.registration;
const CACHE = `page ${scope}`;

const urlOf = (file: SiteFile) => new URL(file.path, scope).href;
/** Versions share the cache, and the files that they have in common. */
const keyOf = (file: SiteFile) => `${urlOf(file)}?${encodeURIComponent(file.integrity)}`;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));

self.addEventListener("fetch", (event) => {
  const url = event.request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const file = FILES.find((file) => urlOf(file) === url);
  if (file && event.request.method === "GET") event.respondWith(answer(file, event.request));
});

self.addEventListener("message", (event) => {
  const command = event.data as Command;
  if (command.type === "take-over") return event.waitUntil(self.skipWaiting());
  const needed = FILES.filter(({ device }) => !device || device === command.device);
  const kept = keep(needed).then(
    () => true,
    () => false,
  );
  event.waitUntil(kept.then((kept) => event.ports[0]?.postMessage(kept)));
});

/** Whatever worked offline before an update must work after it. */
async function install(): Promise<void> {
  const keys = await (await caches.open(CACHE)).keys();
  const wasKept = (file: SiteFile) => keys.some(({ url }) => url.startsWith(`${urlOf(file)}?`));
  await keep(FILES.filter((file) => !file.device || wasKept(file)));
}

async function activate(): Promise<void> {
  const cache = await caches.open(CACHE);
  const current = new Set(FILES.map(keyOf));
  for (const key of await cache.keys()) {
    if (!current.has(key.url)) await cache.delete(key);
  }
  await self.clients.claim();
}

async function answer(file: SiteFile, request: Request): Promise<Response> {
  const kept = await caches.match(keyOf(file), { cacheName: CACHE, ignoreVary: true });
  return kept ?? fetch(request);
}

async function keep(files: SiteFile[]): Promise<void> {
  const cache = await caches.open(CACHE);
  // One at a time, to leave the connection to the model's download.
  for (const file of files) {
    if (await cache.match(keyOf(file), { ignoreVary: true })) continue;
    const response = await fetch(urlOf(file), { integrity: file.integrity, cache: "no-cache" });
    await cache.put(keyOf(file), response);
  }
}
