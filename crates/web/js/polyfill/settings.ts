import type { TranslatorOptions } from "../types.js";

type Location = TranslatorOptions["modelUrl"];

export interface PolyfillOptions extends Pick<
  TranslatorOptions,
  "device" | "cacheModel" | "fallback"
> {
  /** One model for every pair, or the model for each. The default is like "/models/en-de/". */
  modelUrl?: Location | ((from: string, to: string) => Location);
}

let settings: PolyfillOptions = {};

/** Sets what the W3C API has no words for. It replaces the settings of an earlier call. */
export function configure(options: PolyfillOptions): void {
  settings = { ...options };
}

export function optionsFor(from: string, to: string): TranslatorOptions {
  const { modelUrl = `/models/${from}-${to}/` } = settings;
  return {
    ...settings,
    to,
    modelUrl: typeof modelUrl === "function" ? modelUrl(from, to) : modelUrl,
  };
}
