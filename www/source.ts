// The text to translate, and the file that it came from.

import { find } from "./dom.js";

export interface Draft {
  text: string;
  file?: { name: string; html: boolean; bom: boolean; crlf: boolean };
}

export const editor = find("#source", HTMLTextAreaElement);
let file: Draft["file"];

export function draft(): Draft {
  return { text: editor.value, file };
}

export function setDraft(draft: Draft): void {
  editor.value = draft.text;
  file = draft.file;
  find("#file-name", HTMLElement).textContent = file?.name ?? "";
  // Markup is nothing to hold up to a stranger.
  find("#show", HTMLElement).hidden = file?.html ?? false;
}

editor.addEventListener("input", () => {
  if (file && editor.value === "") setDraft({ text: "" });
});
