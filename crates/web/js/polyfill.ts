// The W3C Translator API. Importing this defines `Translator` where the platform has none.

import { Translator } from "./polyfill/translator.js";

export type { CreateMonitor } from "./polyfill/monitor.js";
export { configure, type PolyfillOptions } from "./polyfill/settings.js";
export { Translator };

if (!("Translator" in globalThis)) {
  const descriptor = { value: Translator, writable: true, configurable: true };
  Object.defineProperty(globalThis, "Translator", descriptor);
}
