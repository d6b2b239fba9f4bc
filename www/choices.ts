// The language, the device and the level of caution, remembered between visits.

import type { Device, Thresholds, TranslateOptions } from "qhat";
import { find } from "./dom.js";

/** How far the cautious gate stands from the model's limit for "poor" to that for "good". */
const CAUTIOUS_SHARE = 2 / 3;

interface Caution {
  options: (limits: Thresholds | null) => TranslateOptions;
  hint: string;
}

const CAUTION = {
  cautious: {
    options: (limits) =>
      limits ? { threshold: limits.poor + CAUTIOUS_SHARE * (limits.good - limits.poor) } : {},
    hint: "Also withholds doubtful sentences.",
  },
  balanced: { options: () => ({}), hint: "Withholds what is likely to be wrong." },
  permissive: { options: () => ({ gate: "warn" }), hint: "Translates everything, with warnings." },
} satisfies Record<string, Caution>;

export const languageChoice = find("#language", HTMLSelectElement);
export const deviceChoice = find("#device", HTMLSelectElement);
export const cautionChoice = find("#caution", HTMLElement);

export function chosenDevice(): Device | "auto" {
  return deviceChoice.value as Device | "auto";
}

export function chosenCaution(): Caution {
  const { value } = find(":checked", HTMLInputElement, cautionChoice);
  return CAUTION[value as keyof typeof CAUTION];
}

export function restoreChoices(): void {
  for (const choice of [languageChoice, deviceChoice, cautionChoice]) {
    const key = `qhat-${choice.id}`;
    const stored = withStorage((storage) => storage.getItem(key));
    for (const option of choice.querySelectorAll("option")) {
      if (option.value === stored) option.selected = true;
    }
    for (const radio of choice.querySelectorAll("input")) {
      if (radio.value === stored) radio.checked = true;
    }
    choice.addEventListener("change", ({ target }) => {
      const { value } = target as HTMLInputElement | HTMLSelectElement;
      withStorage((storage) => storage.setItem(key, value));
      showHint();
    });
  }
  showHint();
}

function showHint(): void {
  find("#caution-hint", HTMLElement).textContent = chosenCaution().hint;
}

/** Where storage is forbidden or full, the choices last for this visit. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
