// Ways to pass on a finished translation: the clipboard, a file, or the screen itself.

import { languageChoice } from "./choices.js";
import { find } from "./dom.js";
import { saveFile } from "./files.js";
import { draft } from "./source.js";

const output = find("#translation", HTMLElement);
const copy = find("#copy", HTMLButtonElement);

export async function copyTranslation(): Promise<void> {
  try {
    await navigator.clipboard.writeText(output.textContent);
    copy.textContent = "Copied";
  } catch {
    // The clipboard is closed to pages on plain HTTP, and users can forbid it.
    getSelection()?.selectAllChildren(output);
    copy.textContent = "Selected";
  }
  setTimeout(() => (copy.textContent = "Copy"), 2500);
}

export function saveTranslation(): void {
  saveFile(output.textContent, languageChoice.value, draft().file);
}

export function showLargeText(): void {
  const language = languageChoice.value;
  const heading = find("#large-language", HTMLElement);
  heading.lang = language;
  heading.textContent = new Intl.DisplayNames(language, { type: "language" }).of(language) ?? "";
  // A copy of the nodes keeps the marks on doubtful and withheld sentences.
  const sentences = new Range();
  sentences.selectNodeContents(output);
  find("#large-target", HTMLElement).replaceChildren(sentences.cloneContents());
  find("#large-summary", HTMLElement).textContent = find("#summary", HTMLElement).textContent;
  find("#large-source", HTMLElement).textContent = draft().text;
  find("#large", HTMLDialogElement).showModal();
}
