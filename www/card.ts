// One sentence with its verdict, q̂ and reasons.

import type { Sentence, Verdict } from "qhat";
import { element, find } from "./dom.js";

const VERDICT_NAMES: Record<Verdict, string> = { good: "Good", check: "Check", poor: "Poor" };

const template = find("#sentence-card", HTMLTemplateElement);

export function sentenceCard(
  sentence: Sentence,
  language: string,
  translateAnyway?: () => void,
): HTMLElement {
  const card = find("li", HTMLElement, document.importNode(template.content, true));
  const part = (selector: string) => find(selector, HTMLElement, card);
  const { verdict, qHat, status, translation, reasons } = sentence;

  card.dataset.verdict = verdict;
  card.dataset.status = status;
  part(".verdict").textContent = VERDICT_NAMES[verdict];
  const noRating = status === "copied" ? "Kept as it is" : "No q̂";
  part(".rating").append(...(qHat === null ? [element("span", noRating, "qhat")] : rating(qHat)));

  part(".source").append(...underlinedSource(sentence));
  part(".target").lang = language;
  part(".target").textContent = translation;
  for (const message of new Set(reasons.map((reason) => reason.message))) {
    part(".reasons").append(element("li", message));
  }
  if (status !== "assessed") part(".pending").remove();
  if (status === "withheld") {
    part("button").addEventListener("click", () => {
      part("button").textContent = "Translating…";
      translateAnyway?.();
    });
  } else {
    part(".withheld").remove();
    part("button").remove();
  }
  return card;
}

/** q̂ as a number and as a bar. */
export function rating(qHat: number): HTMLElement[] {
  const gauge = element("span", "", "gauge");
  gauge.style.setProperty("--filled", `${100 * qHat}%`);
  return [element("span", `q̂ ${qHat.toFixed(2)}`, "qhat"), gauge];
}

/** The source, with the parts that its reasons point at marked. Their spans may overlap. */
function underlinedSource({ source, start: offset, reasons }: Sentence): (string | Node)[] {
  const spans = reasons
    .map(({ start = offset, end = offset }) => ({ from: start - offset, to: end - offset }))
    .sort((a, b) => a.from - b.from);
  const parts: (string | Node)[] = [];
  let done = 0;
  for (const span of spans) {
    const from = Math.max(span.from, done);
    if (span.to <= from) continue;
    parts.push(source.slice(done, from), element("mark", source.slice(from, span.to)));
    done = span.to;
  }
  return [...parts, source.slice(done)];
}
