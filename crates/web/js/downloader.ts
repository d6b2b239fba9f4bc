import { bytesOf, Receiver, type Bytes } from "./chunks.js";
import { messageOf, QhatError } from "./errors.js";
import { nodeModule } from "./platform.js";
import { sleep } from "./signals.js";
import { Watchdog } from "./watchdog.js";

const STALL_SECONDS = 30;
const RETRY_DELAYS_MS = [250, 750, 2000];

interface DownloaderOptions {
  headers?: Record<string, string>;
  /** The pause before each retry. The count starts again whenever a try got further. */
  retryDelaysMs?: number[];
}

/** A failure that another try may not meet. */
class Hiccup extends QhatError {}

/** Reads whole files from the network or, in Node, from disk. None can hang or grow forever. */
export class Downloader {
  readonly #controller = new AbortController();
  readonly #active = new Set<URL>();
  // One for all files, as a browser queues some requests for as long as others are running.
  readonly #watchdog = new Watchdog(STALL_SECONDS, () => {
    const urls = [...this.#active].join(", ");
    this.abort(new QhatError("network", `${urls} stalled: no data for ${STALL_SECONDS} seconds`));
  });

  constructor(private readonly options: DownloaderOptions = {}) {}

  /** `onProgress` gets the number of bytes read so far. The caller checks what was read. */
  async read(url: URL, expectedSize = 0, onProgress?: (loaded: number) => void): Promise<Bytes> {
    const { retryDelaysMs = RETRY_DELAYS_MS } = this.options;
    const file = new Receiver(url.href, expectedSize, onProgress);
    let [failures, furthest] = [0, 0];
    for (;;) {
      try {
        return await file.receive(this.#watchedChunks(url, file));
      } catch (error) {
        if (file.loaded > furthest) [failures, furthest] = [0, file.loaded];
        const delay = retryDelaysMs[failures++];
        if (!(error instanceof Hiccup) || delay === undefined) throw error;
        // A manifest keeps its name when it changes, so its two halves might not match.
        if (file.loaded >= expectedSize) file.loaded = 0;
        await sleep(delay, this.#controller.signal);
      }
    }
  }

  /** Running and later reads reject with `reason`. */
  abort(reason?: unknown): void {
    this.#controller.abort(reason);
  }

  async *#watchedChunks(url: URL, file: Receiver): AsyncGenerator<Uint8Array> {
    const { signal } = this.#controller;
    this.#active.add(url);
    this.#watchdog.start();
    try {
      for await (const chunk of await this.#open(url, file)) {
        this.#watchdog.feed();
        yield chunk;
      }
    } catch (error) {
      signal.throwIfAborted();
      throw error instanceof QhatError ? error : unreadable(url, error);
    } finally {
      this.#active.delete(url);
      if (this.#active.size === 0) this.#watchdog.stop();
    }
  }

  /** The rest of the file, or all of it again if the server cannot resume. */
  async #open(url: URL, file: Receiver): Promise<AsyncIterable<Uint8Array>> {
    const { signal } = this.#controller;
    if (nodeModule && url.protocol === "file:") {
      return nodeModule("node:fs").createReadStream(url, { signal, highWaterMark: 4 << 20 });
    }
    const range = file.loaded > 0 && { range: `bytes=${file.loaded}-` };
    const headers = { ...this.options.headers, ...range };
    // Revalidate: a cached file of an older model would fail its checksum on every visit.
    const response = await fetch(url, { signal, headers, cache: "no-cache" });
    if (!response.ok) throw refusal(url, response.status);
    if (response.status !== 206) file.loaded = 0;
    return transfer(response);
  }
}

async function* transfer(response: Response): AsyncGenerator<Uint8Array> {
  try {
    yield* bytesOf(response.body);
  } catch (error) {
    throw new Error(`the transfer was cut short: ${messageOf(error)}`, { cause: error });
  }
}

function refusal(url: URL, status: number): QhatError {
  if (status === 404) return new QhatError("invalid-model", `${url.href} is missing (HTTP 404)`);
  const Failure = status >= 500 || status === 408 || status === 429 ? Hiccup : QhatError;
  return new Failure("network", `could not read ${url.href}: HTTP ${status}`);
}

export function unreadable(url: URL, cause: unknown): QhatError {
  // Node's fetch says only "fetch failed", and keeps the reason in the cause.
  const reason = cause instanceof TypeError && cause.cause ? cause.cause : cause;
  const message = `could not read ${url.href}: ${messageOf(reason)}`;
  return url.protocol === "file:"
    ? new QhatError("invalid-model", message, { cause })
    : new Hiccup("network", message, { cause });
}
