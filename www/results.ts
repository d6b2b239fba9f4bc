// The translation of one text, shown as running text and as a card for each sentence.

import type { Sentence } from "qhat";
import { sentenceCard } from "./card.js";
import { element, find } from "./dom.js";
import { showForecast, showSummary } from "./summary.js";

const output = find("#translation", HTMLElement);
const details = find("#details", HTMLElement);
const cards = find("#sentences", HTMLElement);
const actions = ["#show", "#save", "#copy"].map((id) => find(id, HTMLButtonElement));

/** Where a sentence is on the page. */
export interface Slot {
  index: number;
  sentence: Sentence;
  text: HTMLElement;
  card: Element;
}

export class Results {
  readonly #slots: Slot[] = [];
  #previews: Element[] = [];
  #shownUpTo = 0;
  #finished = false;

  constructor(
    private readonly source: string,
    private readonly language: string,
    private readonly translateAnyway: (slot: Slot) => void,
  ) {}

  /** Shows q̂ ahead of the translations. A sentence that was not edited keeps its card. */
  preview(sentences: Sentence[]): void {
    const sourceOf = (card: Element) => find(".source", HTMLElement, card).textContent;
    const shown = new Map(Array.from(cards.children, (card) => [sourceOf(card), card]));
    this.#previews = sentences.map((sentence) => {
      const card = shown.get(sentence.source) ?? sentenceCard(sentence, this.language);
      shown.delete(sentence.source);
      return card;
    });
    fill(cards, this.#previews);
    details.hidden = sentences.length === 0;
    showForecast(sentences);
  }

  add(sentence: Sentence): Slot {
    const index = this.#slots.length;
    // The last results stay, dimmed, until there is something to put in their place.
    if (index === 0) {
      fill(output, []);
      if (this.#previews.length === 0) this.preview([]);
    }
    const card = this.#previews[index] ?? cards.appendChild(element("li", ""));
    const slot = { index, sentence, text: element("span", ""), card };
    output.append(this.source.slice(this.#shownUpTo, sentence.start), slot.text);
    details.hidden = false;
    this.#shownUpTo = sentence.end;
    this.#slots.push(slot);
    this.replace(slot, sentence);
    return slot;
  }

  replace(slot: Slot, sentence: Sentence): void {
    const { translation, source, verdict, status } = sentence;
    slot.text.textContent = translation ?? source;
    slot.text.lang = translation === null ? "en" : this.language;
    Object.assign(slot.text.dataset, { verdict, status });

    const hadFocus = slot.card.contains(document.activeElement);
    const card = sentenceCard(sentence, this.language, () => this.translateAnyway(slot));
    slot.card.replaceWith(card);
    if (hadFocus) card.focus();
    Object.assign(slot, { sentence, card });
    if (this.#finished) this.#summarise();
  }

  finish(): void {
    if (this.#slots.length === 0) return clearResults();
    output.append(this.source.slice(this.#shownUpTo));
    output.setAttribute("aria-busy", "false");
    for (const action of actions) action.disabled = false;
    this.#finished = true;
    this.#summarise();
  }

  #summarise(): void {
    const sentences = this.#slots.map((slot) => slot.sentence);
    showForecast(sentences);
    showSummary(sentences);
  }
}

/** Marks what is shown as belonging to an earlier text. */
export function markStale(): void {
  for (const list of [output, cards]) list.classList.add("stale");
  output.setAttribute("aria-busy", "true");
  for (const action of actions) action.disabled = true;
  showSummary([]);
}

export function clearResults(): void {
  markStale();
  for (const list of [output, cards]) fill(list, []);
  output.setAttribute("aria-busy", "false");
  details.hidden = true;
  showForecast([]);
}

function fill(list: HTMLElement, children: Element[]): void {
  list.classList.remove("stale");
  list.replaceChildren(...children);
}
