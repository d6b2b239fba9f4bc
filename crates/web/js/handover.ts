import type { Connection } from "./connection.js";
import { messageOf } from "./errors.js";
import { ask, type Answer } from "./fallback.js";
import { Layout } from "./layout.js";
import type { EngineOptions } from "./protocol.js";
import { abortable } from "./signals.js";
import type { Fallback, FallbackContext, Result, Sentence } from "./types.js";
import { worst } from "./verdicts.js";

/** A withheld sentence, and its index among those of its input. */
interface Withheld {
  sentence: Sentence;
  index: number;
  /** The plain texts that the fallback gets for it. HTML may have several, or none. */
  parts: string[];
  answers: NonNullable<Answer>[];
}

/** By input. */
type Batch = [input: string, withheld: Withheld[]][];

/** Hands one call's withheld sentences to a fallback, and writes its answers into the results. */
export class Handover {
  constructor(
    private readonly fallback: Fallback,
    private readonly context: FallbackContext,
    private readonly connection: Connection,
    private readonly options: EngineOptions,
  ) {}

  async mendResults(inputs: string[], results: Result[]): Promise<void> {
    const pairs = results.map((result, at) => [inputs[at] as string, result] as const);
    await this.#mend(pairs.map(([input, { sentences }]) => [input, sort(sentences, 0)]));
    for (const [input, result] of pairs) {
      result.text = Layout.whole(input, result.sentences);
      result.verdict = worst(result.sentences);
    }
  }

  mendSentence(input: string, index: number, sentence: Sentence): Promise<void> {
    return this.#mend([[input, sort([sentence], index)]]);
  }

  async #mend(batch: Batch): Promise<void> {
    for (const [input, withheld] of batch) await this.#removeMarkup(input, withheld);
    await this.#ask(batch.flatMap(([, withheld]) => withheld));
    for (const [input, withheld] of batch) {
      const answered = withheld.filter(({ answers }) => answers.length > 0);
      const translations = await this.#restoreMarkup(input, answered);
      for (const [at, { sentence, answers }] of answered.entries()) {
        sentence.status = "translated";
        sentence.translatedBy = "fallback";
        sentence.translation = translations[at] ?? null;
        sentence.verdict = worst(answers);
        const reasons = answers.flatMap((answer) => answer.reasons);
        sentence.reasons = [...new Map(reasons.map((it) => [it.message, it])).values()];
      }
    }
  }

  /** A fallback that fails, as a server does offline, costs nothing that the model translated. */
  async #ask(withheld: Withheld[]): Promise<void> {
    const texts = withheld.flatMap(({ parts }) => parts);
    if (texts.length === 0) return;
    try {
      const answers = await abortable(ask(this.fallback, texts, this.context), this.context.signal);
      let used = 0;
      for (const it of withheld) {
        const own = answers.slice(used, (used += it.parts.length));
        if (own.every((answer) => answer !== null)) it.answers = own;
      }
    } catch (error) {
      this.context.signal.throwIfAborted();
      const message = `The fallback failed: ${messageOf(error)}`;
      for (const { sentence } of withheld)
        sentence.reasons.push({ code: "fallback-failed", message });
    }
  }

  async #removeMarkup(html: string, withheld: Withheld[]): Promise<void> {
    if (!this.options.html || withheld.length === 0) return;
    const sentences = withheld.map(({ index }) => index);
    const request = { type: "parts", html, options: this.options, sentences } as const;
    const parts = await this.connection.call(request, { signal: this.context.signal });
    for (const [at, it] of withheld.entries()) it.parts = parts[at] ?? [];
  }

  async #restoreMarkup(html: string, answered: Withheld[]): Promise<string[]> {
    const sentences = answered.map(({ index, answers }) => ({
      index,
      translations: answers.map(({ text }) => text),
    }));
    if (!this.options.html || answered.length === 0) {
      return sentences.flatMap(({ translations }) => translations);
    }
    const request = { type: "restore", html, options: this.options, sentences } as const;
    return this.connection.call(request, { signal: this.context.signal });
  }
}

/** Credits the model with what it translated, and gives what it withheld. */
function sort(sentences: Sentence[], firstIndex: number): Withheld[] {
  return sentences.flatMap((sentence, at) => {
    sentence.translatedBy = sentence.status === "translated" ? "model" : null;
    if (sentence.status !== "withheld") return [];
    return { sentence, index: firstIndex + at, parts: [sentence.source], answers: [] };
  });
}
