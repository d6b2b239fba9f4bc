// The page's one translator, and the one text that it is working on.

import { createTranslator, QhatError, type Translator } from "qhat";
import { chosenCaution, chosenDevice, languageChoice } from "./choices.js";
import { isStored, MODEL_URL, showOfflineState } from "./offline.js";
import { clearResults, markStale } from "./results.js";
import { draft } from "./source.js";
import * as status from "./status.js";
import { insisted, Translation } from "./translation.js";

let translator: Translator | undefined;
let loading = new AbortController();
let translating = new AbortController();

export async function load(): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  const to = languageChoice.value;
  unload();
  status.showLoading();
  try {
    const stored = await isStored(to);
    const loaded = await createTranslator({
      modelUrl: MODEL_URL,
      to,
      device: chosenDevice(),
      readyFor: "assess",
      onProgress: (progress) => signal.aborted || status.showProgress(progress, stored),
      signal,
    });
    translator = loaded;
    void translate();
    await loaded.ready;
    status.showReady(loaded.device);
    await showOfflineState(loaded, signal);
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
}

/** Drops the work on the previous text, and starts on this one. */
export async function translate(pauseMs = 0): Promise<void> {
  translating.abort();
  translating = new AbortController();
  const { signal } = translating;
  if (!translator) return;
  status.clearError();
  markStale();

  const report = (error: unknown) => {
    if (!signal.aborted) fail(error);
  };
  const { text, file } = draft();
  const caution = chosenCaution().options(translator.thresholds);
  const options = { ...caution, html: file?.html ?? false, signal };
  await new Translation(translator, text, options, report).run(pauseMs).catch(report);
}

function unload(): void {
  translating.abort();
  translator?.destroy();
  translator = undefined;
  insisted.clear();
  clearResults();
}

function fail(error: unknown): void {
  if (error instanceof QhatError && error.code === "invalid-input") {
    clearResults();
  } else {
    loading.abort();
    unload();
    status.showStopped();
  }
  status.showError(error);
}
