// The two kinds of fallback, behind one question.

import { QhatError } from "./errors.js";
import type { Languages } from "./protocol.js";
import type { Translator } from "./translator.js";
import type { Fallback, FallbackContext, FallbackFunction, Reason, Verdict } from "./types.js";

/** A fallback's translation of one text. Null leaves the sentence withheld. */
export type Answer = { text: string; verdict: Verdict; reasons: Reason[] } | null;

export function checkFallback(fallback: Fallback | undefined, { from, to }: Languages): void {
  if (!fallback || typeof fallback === "function") return;
  if (fallback.from !== from || fallback.to !== to) {
    const pair = `${fallback.from} to ${fallback.to}`;
    throw new QhatError("invalid-option", `fallback translates ${pair}, not ${from} to ${to}`);
  }
}

export function ask(fallback: Fallback, texts: string[], context: FallbackContext) {
  return typeof fallback === "function"
    ? askFunction(fallback, texts, context)
    : askTranslator(fallback, texts, context);
}

async function askFunction(
  fallback: FallbackFunction,
  texts: string[],
  context: FallbackContext,
): Promise<Answer[]> {
  const replies: unknown = await fallback([...texts], context);
  const isReply = (reply: unknown) => reply === null || typeof reply === "string";
  if (!Array.isArray(replies) || replies.length !== texts.length || !replies.every(isReply)) {
    throw new Error(`it must give an array of ${texts.length}, each a string or null`);
  }
  const message = "The fallback translated this, and its quality is not known.";
  return replies.map((text) =>
    text?.trim() ? { text, verdict: "check", reasons: [{ code: "fallback", message }] } : null,
  );
}

async function askTranslator(
  fallback: Translator,
  texts: string[],
  { terms, signal }: FallbackContext,
): Promise<Answer[]> {
  const results = await fallback.translate(texts, { lines: true, terms, signal });
  return results.map(({ text, verdict, sentences }) => {
    if (!sentences.every(({ status }) => status === "translated")) return null;
    // Its spans are not in the caller's input.
    const reasons = sentences.flatMap((it) => it.reasons);
    return { text, verdict, reasons: reasons.map(({ code, message }) => ({ code, message })) };
  });
}
