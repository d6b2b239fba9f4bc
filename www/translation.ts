// One text on its way to the page: first q̂, then each sentence as it is decoded.

import type { Result, Sentence, TranslateOptions, Translator } from "qhat";
import { Results, type Slot } from "./results.js";

/** Assessing a longer text first would hold back its first translations. */
const MAX_PREVIEWED_CHARACTERS = 3000;

/** Sentences that the user wants despite the gate. The choice outlasts edits to the others. */
export const insisted = new Set<string>();

export class Translation {
  readonly #results: Results;
  #ungated?: Promise<Result>;

  constructor(
    private readonly translator: Translator,
    private readonly text: string,
    private readonly options: TranslateOptions,
    onError: (error: unknown) => void,
  ) {
    this.#results = new Results(text, translator.to, (slot) => {
      this.#translateAnyway(slot).catch(onError);
    });
  }

  /** Decoding waits for `pauseMs`, as the user may type on. */
  async run(pauseMs: number): Promise<void> {
    const { translator, text, options } = this;
    const pause = new Promise((resolve) => setTimeout(resolve, pauseMs));
    if (text.length <= MAX_PREVIEWED_CHARACTERS) {
      this.#results.preview((await translator.assess(text, options)).sentences);
    }
    await pause;
    for await (const sentence of translator.stream(text, options)) {
      const slot = this.#results.add(sentence);
      if (sentence.status === "withheld" && insisted.has(sentence.source)) {
        await this.#translateAnyway(slot);
      }
    }
    options.signal?.throwIfAborted();
    this.#results.finish();
  }

  async #translateAnyway(slot: Slot): Promise<void> {
    insisted.add(slot.sentence.source);
    const sentence = await this.#withoutGate(slot);
    this.options.signal?.throwIfAborted();
    if (sentence) this.#results.replace(slot, sentence);
  }

  async #withoutGate({ sentence, index }: Slot): Promise<Sentence | undefined> {
    const options = { ...this.options, gate: "warn" } as const;
    if (!options.html) {
      const alone = await this.translator.translate(sentence.source, { ...options, lines: true });
      return alone.sentences[0];
    }
    // Only the whole document tells how a sentence must be escaped, in an attribute for instance.
    this.#ungated ??= this.translator.translate(this.text, options);
    return (await this.#ungated).sentences[index];
  }
}
