import { chunksOf } from "./chunks.js";
import type { Connection } from "./connection.js";
import { QhatError } from "./errors.js";
import { checkFallback } from "./fallback.js";
import { Handover } from "./handover.js";
import { Offload, type StartGpu } from "./offload.js";
import type { EngineOptions, Languages } from "./protocol.js";
import { abortable } from "./signals.js";
import type { Device, Fallback, Result, Sentence, Thresholds, TranslateOptions } from "./types.js";
import { checkText, engineOptions } from "./validate.js";

type Input = string | readonly string[];

export type Traits = Languages & { thresholds: Thresholds | null };

/** A loaded model. Calls may overlap: the engine batches them together. */
export class Translator {
  /** The source language, such as "en". */
  readonly from: string;
  /** The target language, as the model names it. */
  readonly to: string;
  /** The model's own limits on q̂; null when it has no predictor. */
  readonly thresholds: Thresholds | null;
  /** Settles when the whole model has loaded, or has failed to. See the option `readyFor`. */
  readonly ready: Promise<void>;
  readonly #connection: Connection;
  readonly #offload: Offload;
  readonly #fallback: Fallback | undefined;

  /** Use `createTranslator`. */
  constructor(
    connection: Connection,
    { from, to, thresholds }: Traits,
    ready: Promise<void>,
    fallback: Fallback | undefined,
    startGpu: StartGpu | undefined,
  ) {
    this.from = from;
    this.to = to;
    this.thresholds = thresholds;
    this.ready = ready;
    this.#connection = connection;
    this.#offload = new Offload(connection, startGpu);
    this.#fallback = fallback;
    ready.catch(() => {
      // Nobody need be waiting: the next translation reports the failure too.
    });
  }

  /** Where large calls run. Under "auto" it may change. */
  get device(): Device {
    return this.#offload.device;
  }

  /** Predicts the quality of each sentence's translation, and decodes nothing. */
  assess(text: string, options?: TranslateOptions): Promise<Result>;
  assess(texts: readonly string[], options?: TranslateOptions): Promise<Result[]>;
  assess(input: Input, options: TranslateOptions = {}): Promise<Result | Result[]> {
    return this.#run(input, options, true);
  }

  /** Translates the sentences that pass the gate. An array in gives an array out. */
  translate(text: string, options?: TranslateOptions): Promise<Result>;
  translate(texts: readonly string[], options?: TranslateOptions): Promise<Result[]>;
  translate(input: Input, options: TranslateOptions = {}): Promise<Result | Result[]> {
    return this.#run(input, options, false);
  }

  /** Yields the sentences in order, each as it is ready. Leaving the loop stops the work. */
  async *stream(text: string, options: TranslateOptions = {}): AsyncGenerator<Sentence, void> {
    const request = { texts: [checkText(text)], options: engineOptions(options), stream: true };
    const { signal, end } = this.#connection.begin(options.signal);
    try {
      const handover = this.#handover(options, request.options, signal);
      await abortable(this.ready, signal);
      const sentences = new ReadableStream<Sentence>({
        start: (queue) => {
          const onSentence = (sentence: Sentence) => queue.enqueue(sentence);
          this.#offload.run({ type: "run", ...request }, { signal, onSentence }).then(
            () => queue.close(),
            (error: unknown) => queue.error(error),
          );
        },
      });
      let index = 0;
      for await (const sentence of chunksOf(sentences)) {
        signal.throwIfAborted();
        await handover?.mendSentence(text, index++, sentence);
        yield sentence;
      }
    } finally {
      end();
    }
  }

  /** Frees the model's memory. Waiting and later calls reject with the code "destroyed". */
  destroy(): void {
    this.#connection.close(new QhatError("destroyed", "the translator was destroyed"));
  }

  async #run(input: Input, options: TranslateOptions, assess: boolean) {
    const isBatch = Array.isArray(input);
    const texts = isBatch
      ? Array.from(input, (text, index) => checkText(text, `the text at index ${index}`))
      : [checkText(input)];
    const request = { texts, options: { ...engineOptions(options), assess }, stream: false };
    const { signal, end } = this.#connection.begin(options.signal);
    try {
      const handover = assess ? undefined : this.#handover(options, request.options, signal);
      if (!assess) await abortable(this.ready, signal);
      const results = await this.#offload.run({ type: "run", ...request }, { signal });
      await handover?.mendResults(texts, results);
      return isBatch ? results : (results[0] as Result);
    } finally {
      end();
    }
  }

  #handover(call: TranslateOptions, options: EngineOptions, signal: AbortSignal) {
    const { fallback = this.#fallback } = call;
    if (!fallback) return undefined;
    checkFallback(fallback, this);
    const context = { from: this.from, to: this.to, terms: options.terms, signal };
    return new Handover(fallback, context, this.#connection, options);
  }
}
