import type { Verdict } from "./types.js";

export function worst(judged: { verdict: Verdict }[]): Verdict {
  const isGiven = (verdict: Verdict) => judged.some((it) => it.verdict === verdict);
  return (["poor", "check"] as const).find(isGiven) ?? "good";
}
