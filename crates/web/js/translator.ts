import type { Connection } from "./connection.js";
import { QhatError } from "./errors.js";
import type { Languages } from "./protocol.js";
import type { Device, Result, Sentence, TranslateOptions } from "./types.js";
import { checkText, engineOptions } from "./validate.js";

type Input = string | readonly string[];

/** A loaded model. Calls may overlap: the engine batches them together. */
export class Translator {
  /** The source language, such as "en". */
  readonly from: string;
  /** The target language, as the model names it. */
  readonly to: string;
  readonly device: Device;
  readonly #connection: Connection;

  /** Use `createTranslator`. */
  constructor(connection: Connection, { from, to }: Languages) {
    this.from = from;
    this.to = to;
    this.device = connection.backend.device;
    this.#connection = connection;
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
    const { signal } = options;
    signal?.throwIfAborted();
    const work = new AbortController();
    const stop = () => work.abort(signal?.reason);
    signal?.addEventListener("abort", stop);

    const sentences = new ReadableStream<Sentence>({
      start: (queue) => {
        const onSentence = (sentence: Sentence) => queue.enqueue(sentence);
        this.#connection
          .call({ type: "run", ...request }, { signal: work.signal, onSentence })
          .then(
            () => queue.close(),
            (error: unknown) => queue.error(error),
          );
      },
    }).getReader();

    try {
      for (let next = await sentences.read(); !next.done; next = await sentences.read()) {
        signal?.throwIfAborted();
        yield next.value;
      }
    } finally {
      signal?.removeEventListener("abort", stop);
      stop();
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
    const results = await this.#connection.call(
      { type: "run", texts, options: { ...engineOptions(options), assess }, stream: false },
      { signal: options.signal },
    );
    return isBatch ? results : (results[0] as Result);
  }
}
