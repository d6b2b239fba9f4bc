/** The files that some translator of this page is fetching, by checksum. */
const underWay = new Map<string, Promise<void>>();

/** Lets translators that start together take turns at a file, so that only one downloads it. */
export class Claims {
  readonly #held = new Map<string, () => void>();
  #closed = false;

  /** Waits until no other translator is fetching the file. */
  async take(checksum: string): Promise<void> {
    if (this.#held.has(checksum)) return;
    while (underWay.has(checksum)) await underWay.get(checksum);
    if (this.#closed) return;
    underWay.set(checksum, new Promise((resolve) => this.#held.set(checksum, resolve)));
  }

  release(checksum: string): void {
    this.#held.get(checksum)?.();
    if (this.#held.delete(checksum)) underWay.delete(checksum);
  }

  close(): void {
    this.#closed = true;
    for (const checksum of this.#held.keys()) this.release(checksum);
  }
}
