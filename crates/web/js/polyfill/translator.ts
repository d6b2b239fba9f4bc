import { onAbort } from "../signals.js";
import type { Translator as Engine } from "../translator.js";
import { translateInChunks } from "./chunks.js";
import { asDomException, LATER } from "./errors.js";
import { isLoading, load } from "./load.js";
import { CreateMonitor, reporter } from "./monitor.js";
import { Pair, type PairOptions } from "./pair.js";

export type Availability = "unavailable" | "downloadable" | "downloading" | "available";

export interface CreateOptions extends PairOptions {
  /** Stops the loading, and later destroys the translator. */
  signal?: AbortSignal;
  monitor?: (monitor: CreateMonitor) => void;
}

export interface CallOptions {
  signal?: AbortSignal;
}

/** The engine's limit on one input, in bytes of UTF-8. */
const INPUT_QUOTA = 16 << 20;

/** The W3C's `Translator`. */
export class Translator {
  readonly sourceLanguage: string;
  readonly targetLanguage: string;
  readonly inputQuota = INPUT_QUOTA;
  /** None for a pair of the same language. */
  readonly #engine: Engine | undefined;
  readonly #life = new AbortController();

  private constructor({ from, to }: Pair, engine: Engine | undefined, signal?: AbortSignal) {
    this.sourceLanguage = from;
    this.targetLanguage = to;
    this.#engine = engine;
    const release = onAbort(signal, (reason) => this.#life.abort(reason));
    onAbort(this.#life.signal, () => {
      release();
      engine?.destroy();
    });
  }

  static async availability(options: PairOptions): Promise<Availability> {
    const pair = new Pair(options);
    try {
      if (pair.isIdentity || (await pair.isCached())) return "available";
      if (isLoading(pair)) return "downloading";
      return (await pair.obstacle()) ? "unavailable" : "downloadable";
    } catch (error) {
      throw asDomException(error, LATER);
    }
  }

  static async create(options: CreateOptions): Promise<Translator> {
    const pair = new Pair(options);
    const { signal } = options;
    signal?.throwIfAborted();
    const monitor = new CreateMonitor();
    options.monitor?.(monitor);
    const report = reporter(monitor);
    if (pair.isIdentity) report(0);
    const engine = pair.isIdentity ? undefined : await load(pair, report, signal);
    const translator = new Translator(pair, engine, signal);
    report(1);
    signal?.throwIfAborted();
    return translator;
  }

  async translate(input: string, { signal }: CallOptions = {}): Promise<string> {
    let output = "";
    for await (const chunk of this.#chunks(input, signal)) output += chunk;
    return output;
  }

  translateStreaming(input: string, { signal }: CallOptions = {}): ReadableStream<string> {
    this.#refuseIfEnded(signal);
    const work = new AbortController();
    const release = onAbort(signal, (reason) => work.abort(reason));
    return new ReadableStream({
      start: async (queue) => {
        try {
          for await (const chunk of this.#chunks(input, work.signal)) queue.enqueue(chunk);
          queue.close();
        } finally {
          release();
        }
      },
      cancel: (reason) => work.abort(reason),
    });
  }

  measureInputUsage(input: string, { signal }: CallOptions = {}): Promise<number> {
    return new Promise((resolve) => {
      this.#refuseIfEnded(signal);
      resolve(new TextEncoder().encode(input).length);
    });
  }

  destroy(): void {
    this.#life.abort(new DOMException("the translator was destroyed", "AbortError"));
  }

  async *#chunks(input: string, signal: AbortSignal | undefined): AsyncGenerator<string> {
    const usage = await this.measureInputUsage(input, { signal });
    if (usage > INPUT_QUOTA) {
      const message = `the input has ${usage} bytes, and the limit is ${INPUT_QUOTA}`;
      const error = new DOMException(message, "QuotaExceededError");
      throw Object.assign(error, { requested: usage, quota: INPUT_QUOTA });
    }
    try {
      yield* this.#engine ? translateInChunks(this.#engine, input, signal) : [input];
    } catch (error) {
      this.#life.signal.throwIfAborted();
      throw asDomException(error, LATER);
    }
  }

  #refuseIfEnded(signal: AbortSignal | undefined): void {
    this.#life.signal.throwIfAborted();
    signal?.throwIfAborted();
  }
}
