// What of the page and the model is on this device, told to the user.

import { deleteModel, listModels, type CachedModel, type Translator } from "qhat";
import { keepApp } from "./app.js";
import { find } from "./dom.js";
import { megabytes } from "./status.js";

export const MODEL_URL = new URL("models/t5-small/", document.baseURI).href;

const LANGUAGES = new Intl.DisplayNames("en", { type: "language" });

const badge = find("#offline", HTMLElement);
const forget = find("#forget", HTMLButtonElement);

export async function isStored(language: string): Promise<boolean> {
  return (await storedModel())?.targets.includes(language) ?? false;
}

/** Says "Works offline" only once everything that this translator needs is stored. */
export async function showOfflineState({ device, to }: Translator, signal: AbortSignal) {
  const works = (await keepApp(device)) && (await isStored(to));
  if (!signal.aborted) showBadge(works);
  await describeStorage();
}

export async function describeStorage(): Promise<void> {
  const model = await storedModel();
  const names = model?.targets.map((language) => LANGUAGES.of(language) ?? language) ?? [];
  const languages = new Intl.ListFormat("en").format(names) || "an unfinished download";
  forget.disabled = !model;
  find("#stored", HTMLElement).textContent = model
    ? `Stored: ${languages} (${megabytes(model.size)} MB). To add a language, choose it once while you are online.`
    : "No model is stored, so the next visit needs the network.";
}

export async function forgetModel(): Promise<void> {
  await deleteModel(MODEL_URL);
  showBadge(false);
  await describeStorage();
}

function showBadge(works: boolean): void {
  badge.textContent = works ? "Works offline" : "Not stored for offline use";
}

async function storedModel(): Promise<CachedModel | undefined> {
  return (await listModels()).find((model) => model.modelUrl === MODEL_URL);
}
