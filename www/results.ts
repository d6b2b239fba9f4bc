// The translation of one text, shown as running text and as a card for each sentence.

import type { Sentence } from "qhat";
import { sentenceCard } from "./card.js";
import { element, find } from "./dom.js";

const output = find("#translation", HTMLElement);
const summary = find("#summary", HTMLElement);
const details = find("#details", HTMLElement);
const cards = find("#sentences", HTMLElement);
const copy = find("#copy", HTMLButtonElement);

/** Where a sentence is on the page. */
export interface Slot {
  sentence: Sentence;
  text: HTMLElement;
  card: HTMLElement;
}

export class Results {
  readonly #slots: Slot[] = [];
  #shownUpTo = 0;

  constructor(
    private readonly source: string,
    private readonly language: string,
    private readonly translateAnyway: (slot: Slot) => void,
  ) {}

  add(sentence: Sentence): Slot {
    // The last results stay, dimmed, until there is something to put in their place.
    if (this.#slots.length === 0) clearResults({ busy: true });
    const slot = { sentence, text: element("span", ""), card: element("li", "") };
    output.append(this.source.slice(this.#shownUpTo, sentence.start), slot.text);
    cards.append(slot.card);
    details.hidden = false;
    this.#shownUpTo = sentence.end;
    this.#slots.push(slot);
    this.#draw(slot);
    return slot;
  }

  replace(slot: Slot, sentence: Sentence): void {
    const hadFocus = slot.card.contains(document.activeElement);
    slot.sentence = sentence;
    this.#draw(slot);
    if (hadFocus) slot.card.focus();
    if (!copy.disabled) this.#summarise();
  }

  finish(): void {
    if (this.#slots.length === 0) return clearResults();
    output.append(this.source.slice(this.#shownUpTo));
    output.setAttribute("aria-busy", "false");
    copy.disabled = false;
    this.#summarise();
  }

  #draw(slot: Slot): void {
    const { translation, source, verdict, status } = slot.sentence;
    slot.text.textContent = translation ?? source;
    slot.text.lang = translation === null ? "en" : this.language;
    Object.assign(slot.text.dataset, { verdict, status });
    const card = sentenceCard(slot.sentence, this.language, () => this.translateAnyway(slot));
    slot.card.replaceWith(card);
    slot.card = card;
  }

  #summarise(): void {
    const counts = { good: 0, check: 0, poor: 0, withheld: 0 };
    for (const { sentence } of this.#slots) {
      counts[sentence.status === "withheld" ? "withheld" : sentence.verdict]++;
    }
    const parts = [
      [counts.good, "good"],
      [counts.check, "to check"],
      [counts.poor, "poor"],
      [counts.withheld, "withheld and left in English"],
    ] as const;
    const total = this.#slots.length;
    const tally = parts.filter(([count]) => count > 0).map((part) => part.join(" "));
    summary.textContent = `${total} ${total === 1 ? "sentence" : "sentences"}: ${tally.join(", ")}`;
  }
}

/** Marks what is shown as belonging to an earlier text or language. */
export function markStale(): void {
  document.body.classList.add("stale");
  output.setAttribute("aria-busy", "true");
  summary.textContent = "";
  copy.disabled = true;
}

export function clearResults({ busy = false } = {}): void {
  markStale();
  document.body.classList.remove("stale");
  output.setAttribute("aria-busy", String(busy));
  output.replaceChildren();
  cards.replaceChildren();
  details.hidden = true;
}

export async function copyTranslation(): Promise<void> {
  try {
    await navigator.clipboard.writeText(output.textContent);
    copy.textContent = "Copied";
  } catch {
    // The clipboard is closed to pages on plain HTTP, and users can forbid it.
    getSelection()?.selectAllChildren(output);
    copy.textContent = "Selected: copy it by hand";
  }
  setTimeout(() => (copy.textContent = "Copy"), 2500);
}
