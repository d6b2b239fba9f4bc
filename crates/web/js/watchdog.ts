/**
 * Raises an alarm when it runs for too long without being fed.
 * It counts ticks, not elapsed time, so a laptop that slept or a frozen tab raises none.
 */
export class Watchdog {
  #timer: ReturnType<typeof setInterval> | undefined;
  #quietSeconds = 0;

  constructor(
    private readonly limitSeconds: number,
    private readonly alarm: () => void,
  ) {}

  /** While it runs, it also keeps a Node process alive. */
  start(): void {
    this.#timer ??= setInterval(() => {
      if (++this.#quietSeconds < this.limitSeconds) return;
      this.stop();
      this.alarm();
    }, 1000);
  }

  feed(): void {
    this.#quietSeconds = 0;
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.feed();
  }
}
