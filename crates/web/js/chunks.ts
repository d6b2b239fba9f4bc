// A model file is moved in chunks: copying one whole would hold up the page.

import { QhatError } from "./errors.js";
import { nextTask } from "./next-task.js";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Room for a manifest, or for an error page in a file's place, which the engine then names. */
const SPARE_BYTES = 1 << 20;
const CHUNK_BYTES = 1 << 20;

/** Collects a file, and refuses to grow far past its size. */
export class Receiver {
  loaded = 0;
  readonly #buffer: Bytes;

  constructor(
    private readonly name: string,
    private readonly expectedSize: number,
    private readonly onProgress?: (loaded: number) => void,
  ) {
    this.#buffer = new Uint8Array(expectedSize + SPARE_BYTES);
  }

  async receive(chunks: AsyncIterable<Uint8Array>): Promise<Bytes> {
    let unbroken = 0;
    for await (const chunk of chunks) {
      this.#push(chunk);
      // Data that has arrived already would otherwise all be copied in one task.
      if ((unbroken += chunk.length) < CHUNK_BYTES) continue;
      unbroken = 0;
      await nextTask();
    }
    return this.#buffer.subarray(0, this.loaded);
  }

  #push(chunk: Uint8Array): void {
    if (this.loaded + chunk.length > this.#buffer.length) {
      throw new QhatError("invalid-model", `${this.name} is far larger than it should be`);
    }
    this.#buffer.set(chunk, this.loaded);
    this.loaded += chunk.length;
    this.onProgress?.(Math.min(this.loaded, this.expectedSize));
  }
}

/** Safari cannot iterate a stream itself. */
export async function* chunksOf<T>(stream: ReadableStream<T> | null): AsyncGenerator<T, void> {
  const reader = stream?.getReader();
  if (!reader) return;
  for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
}

/** Chromium would collect a filling reader as garbage in mid-read, and the read would never end. */
const waiting = new Set<ReadableStreamBYOBReader>();

/** Like `chunksOf`, but each chunk lies where the last one did, so a download leaves no garbage. */
export async function* bytesOf(stream: ReadableStream<Bytes> | null): AsyncGenerator<Bytes, void> {
  const reader = stream && fillingReader(stream);
  if (!reader) return yield* chunksOf(stream);
  for (let room = new ArrayBuffer(CHUNK_BYTES); ;) {
    waiting.add(reader);
    const reading = reader.read(new Uint8Array(room));
    const { done, value } = await reading.finally(() => waiting.delete(reader));
    if (done) return;
    yield value;
    room = value.buffer;
  }
}

/** Not every browser's responses have one. */
function fillingReader(stream: ReadableStream<Bytes>): ReadableStreamBYOBReader | undefined {
  try {
    return stream.getReader({ mode: "byob" });
  } catch {
    return undefined;
  }
}

export function streamOf(bytes: Bytes): ReadableStream<Bytes> {
  let sent = 0;
  return new ReadableStream({
    async pull(queue) {
      await nextTask();
      if (sent >= bytes.length) return queue.close();
      queue.enqueue(bytes.slice(sent, sent + CHUNK_BYTES));
      sent += CHUNK_BYTES;
    },
  });
}
