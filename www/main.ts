import { createTranslator, QhatError, type Translator } from "qhat";
import { element, find } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { clearResults, copyTranslation, markStale, Results, type Slot } from "./results.js";
import * as status from "./status.js";

const MODEL_URL = "./models/t5-small/";
const TYPING_PAUSE_MS = 250;

const source = find("#source", HTMLTextAreaElement);
const language = find("#language", HTMLSelectElement);

let translator: Translator | undefined;
let loading = new AbortController();
let translating = new AbortController();
/** Sentences that the user wants despite the gate. The choice outlasts edits to the others. */
const insisted = new Set<string>();

async function load(): Promise<void> {
  loading.abort();
  loading = new AbortController();
  const { signal } = loading;
  unload();
  status.showLoading();
  try {
    const onProgress = status.showProgress;
    translator = await createTranslator({
      modelUrl: MODEL_URL,
      to: language.value,
      onProgress,
      signal,
    });
    status.showReady(translator.device);
    await translate();
  } catch (error) {
    if (!signal.aborted) fail(error);
  }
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
    unload();
    status.showStopped();
  }
  status.showError(error);
}

/** Drops the work on the previous text, and translates this one once the delay has passed. */
async function translate(delayMs = 0): Promise<void> {
  translating.abort();
  translating = new AbortController();
  const { signal } = translating;
  const current = translator;
  if (!current) return;
  status.clearError();
  markStale();
  await new Promise((resolve) => setTimeout(resolve, delayMs));

  const report = (error: unknown) => {
    if (!signal.aborted) fail(error);
  };
  const translateAnyway = async (slot: Slot) => {
    const text = slot.sentence.source;
    insisted.add(text);
    const { sentences } = await current.translate(text, { gate: "warn", lines: true, signal });
    if (sentences[0]) results.replace(slot, sentences[0]);
  };
  const results = new Results(source.value, current.to, (slot) => {
    translateAnyway(slot).catch(report);
  });

  try {
    for await (const sentence of current.stream(source.value, { signal })) {
      const slot = results.add(sentence);
      if (sentence.status === "withheld" && insisted.has(sentence.source)) {
        await translateAnyway(slot);
      }
    }
    results.finish();
  } catch (error) {
    report(error);
  }
}

function setSource(text: string): void {
  source.value = text;
  insisted.clear();
  void translate();
}

for (const [name, text] of Object.entries(EXAMPLES)) {
  const button = element("button", name);
  button.addEventListener("click", () => setSource(text));
  find("#examples", HTMLElement).append(button);
}
find("#clear", HTMLElement).addEventListener("click", () => {
  setSource("");
  source.focus();
});
find("#copy", HTMLElement).addEventListener("click", () => void copyTranslation());
find("#retry", HTMLElement).addEventListener("click", () => void load());
language.addEventListener("change", () => void load());
source.addEventListener("input", () => void translate(TYPING_PAUSE_MS));

void load();
