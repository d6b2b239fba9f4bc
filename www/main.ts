import { startApp, takeCarriedDraft } from "./app.js";
import { cautionChoice, deviceChoice, languageChoice, restoreChoices } from "./choices.js";
import { element, find, onClick } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { readFile } from "./files.js";
import { describeStorage, forgetModel } from "./offline.js";
import { load, translate } from "./session.js";
import { copyTranslation, saveTranslation, showLargeText } from "./sharing.js";
import { editor, setDraft, type Draft } from "./source.js";
import { showError } from "./status.js";
import { insisted } from "./translation.js";

const TYPING_PAUSE_MS = 250;

const picker = find("#file", HTMLInputElement);

function start(draft: Draft): void {
  setDraft(draft);
  insisted.clear();
  void translate();
}

function open(file: File | undefined): void {
  if (!file) return;
  readFile(file).then(start, (error: unknown) => showError(error, "This file cannot be opened."));
}

for (const [name, text] of Object.entries(EXAMPLES)) {
  const button = element("button", name);
  button.addEventListener("click", () => start({ text }));
  find("#examples", HTMLElement).append(button);
}
onClick("#clear", () => {
  start({ text: "" });
  editor.focus();
});
onClick("#open", () => picker.click());
onClick("#show", showLargeText);
onClick("#save", saveTranslation);
onClick("#copy", copyTranslation);
onClick("#retry", load);
onClick("#forget", forgetModel);
onClick("#open-settings", () => {
  find("#settings", HTMLDialogElement).showModal();
  return describeStorage();
});
picker.addEventListener("change", () => {
  open(picker.files?.[0]);
  // Otherwise, choosing the same file again would be no change.
  picker.value = "";
});
languageChoice.addEventListener("change", () => void load());
deviceChoice.addEventListener("change", () => void load());
cautionChoice.addEventListener("change", () => void translate());
editor.addEventListener("input", () => void translate(TYPING_PAUSE_MS));

const carried = takeCarriedDraft();
if (carried) setDraft(carried);
restoreChoices();
startApp();
void load();
