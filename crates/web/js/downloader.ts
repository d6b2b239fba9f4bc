import { messageOf, QhatError } from "./errors.js";
import { nodeModule } from "./platform.js";
import { Watchdog } from "./watchdog.js";

const STALL_SECONDS = 30;
/** Room for a manifest, or for an error page in a file's place, which the engine then names. */
const SPARE_BYTES = 1 << 20;

/** Reads whole files from the network or, in Node, from disk. None can hang or grow forever. */
export class Downloader {
  readonly #controller = new AbortController();
  readonly #active = new Set<URL>();
  // One for all files, as a browser queues some requests for as long as others are running.
  readonly #watchdog = new Watchdog(STALL_SECONDS, () => {
    const urls = [...this.#active].join(", ");
    this.abort(new QhatError("network", `${urls} stalled: no data for ${STALL_SECONDS} seconds`));
  });

  constructor(private readonly headers: Record<string, string> = {}) {}

  /** `onProgress` gets the number of bytes read so far. The caller checks what was read. */
  async read(
    url: URL,
    expectedSize = 0,
    onProgress?: (loaded: number) => void,
  ): Promise<Uint8Array<ArrayBuffer>> {
    // Filled as the data comes: joining the chunks at the end would hold up the page.
    const bytes = new Uint8Array(expectedSize + SPARE_BYTES);
    let loaded = 0;
    for await (const chunk of this.#watchedChunks(url)) {
      if (loaded + chunk.length > bytes.length) {
        throw new QhatError("invalid-model", `${url.href} is far larger than it should be`);
      }
      bytes.set(chunk, loaded);
      loaded += chunk.length;
      onProgress?.(Math.min(loaded, expectedSize));
    }
    return bytes.subarray(0, loaded);
  }

  /** Running and later reads reject with `reason`. */
  abort(reason?: unknown): void {
    this.#controller.abort(reason);
  }

  async *#watchedChunks(url: URL): AsyncGenerator<Uint8Array> {
    const { signal } = this.#controller;
    this.#active.add(url);
    this.#watchdog.start();
    try {
      for await (const chunk of chunksOf(url, { signal, headers: this.headers })) {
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
}

async function* chunksOf(
  url: URL,
  init: { signal: AbortSignal; headers: Record<string, string> },
): AsyncGenerator<Uint8Array> {
  if (nodeModule && url.protocol === "file:") {
    const options = { signal: init.signal, highWaterMark: 4 << 20 };
    yield* nodeModule("node:fs").createReadStream(url, options);
    return;
  }
  // Revalidate: a cached file of an older model would fail its checksum on every visit.
  const response = await fetch(url, { ...init, cache: "no-cache" });
  if (response.status === 404) {
    throw new QhatError("invalid-model", `${url.href} is missing (HTTP 404)`);
  }
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  const reader = response.body?.getReader();
  if (!reader) return;
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    throw new Error(`the transfer was cut short: ${messageOf(error)}`, { cause: error });
  }
}

function unreadable(url: URL, cause: unknown): QhatError {
  // Node's fetch says only "fetch failed", and keeps the reason in the cause.
  const reason = cause instanceof TypeError && cause.cause ? cause.cause : cause;
  const code = url.protocol === "file:" ? "invalid-model" : "network";
  return new QhatError(code, `could not read ${url.href}: ${messageOf(reason)}`, { cause });
}
