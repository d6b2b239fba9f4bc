// The line under each pane, which sums up all sentences.

import type { Sentence } from "qhat";
import { rating } from "./card.js";
import { find } from "./dom.js";

const forecast = find("#forecast", HTMLElement);
const summary = find("#summary", HTMLElement);

/** The lowest q̂, kept next to the text because a phone's keyboard hides the cards. */
export function showForecast(sentences: Sentence[]): void {
  const qHats = sentences.flatMap(({ qHat }) => qHat ?? []);
  if (qHats.length === 0) return forecast.replaceChildren();
  const lowest = qHats.reduce((a, b) => Math.min(a, b));
  const label = qHats.length === 1 ? "Predicted quality" : "Hardest sentence";
  forecast.replaceChildren(`${label} `, ...rating(lowest));
}

export function showSummary(sentences: Sentence[]): void {
  const counts = { good: 0, check: 0, poor: 0, withheld: 0 };
  for (const { status, verdict } of sentences) counts[status === "withheld" ? status : verdict]++;
  const parts = [
    [counts.good, "good"],
    [counts.check, "to check"],
    [counts.poor, "poor"],
    [counts.withheld, "withheld and left as written"],
  ] as const;
  const tally = parts.filter(([count]) => count > 0).map((part) => part.join(" "));
  const total = sentences.length === 1 ? "1 sentence" : `${sentences.length} sentences`;
  summary.textContent = sentences.length === 0 ? "" : `${total}: ${tally.join(", ")}`;
}
