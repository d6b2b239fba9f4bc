// The page as an app: kept for offline use, updated when the user agrees, and installable.

import type { Device } from "qhat";
import { find, onClick } from "./dom.js";
import type { Command } from "./service-worker.js";
import { draft, type Draft } from "./source.js";

/** Browsers withhold these on plain HTTP, and where the user forbids storage. */
const workers = (navigator as Partial<Navigator>).serviceWorker;

let registering: Promise<ServiceWorkerRegistration | undefined> | undefined;

export function startApp(): void {
  registering = register();
  void registering.then((registration) => registration && offerUpdates(registration));
  offerInstall();
}

/** Whether the page, with its engine for this device, now loads without the network. */
export async function keepApp(device: Device): Promise<boolean> {
  await registering;
  // A first installation that failed has removed its registration.
  const registration = await register();
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (!worker) return false;
  while (worker.state !== "activated") {
    if (worker.state === "redundant") return false;
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  const { port1, port2 } = new MessageChannel();
  worker.postMessage({ type: "keep", device } satisfies Command, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data === true)));
}

/** The text that was on the page when an update reloaded it. */
export function takeCarriedDraft(): Draft | null {
  const carried = history.state as Draft | null;
  history.replaceState(null, "");
  return carried;
}

async function register(): Promise<ServiceWorkerRegistration | undefined> {
  return workers?.register("service-worker.js").catch(() => undefined);
}

function offerUpdates(registration: ServiceWorkerRegistration): void {
  const offer = () => {
    find("#update", HTMLElement).hidden = !(registration.waiting && registration.active);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  onClick("#update button", () => {
    registration.waiting?.postMessage({ type: "take-over" } satisfies Command);
  });

  // Every open tab reloads, as its scripts would not match the engines that it loads from now on.
  let running = registration.active;
  workers?.addEventListener("controllerchange", () => {
    running ??= workers.controller;
    offer();
    if (workers.controller === running) return;
    history.replaceState(draft(), "");
    location.reload();
  });
}

/** Only Chromium lets a page offer this. Other browsers have it in their menus. */
function offerInstall(): void {
  const row = find("#install", HTMLElement);
  addEventListener("beforeinstallprompt", (event) => {
    row.hidden = false;
    find("button", HTMLElement, row).onclick = () => {
      row.hidden = true;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
  // Otherwise the browser may delete the model to make room. Firefox would ask in a plain tab.
  if (workers && matchMedia("(display-mode: standalone)").matches) void navigator.storage.persist();
}
