import type { Bytes } from "../chunks.js";
import { messageOf, type ErrorCode } from "../errors.js";
import type { FromWorker, Replies, ToWorker } from "../protocol.js";
import type { Bindings } from "./bindings.js";
import { Jobs } from "./jobs.js";
import { Markups } from "./markups.js";

/** What differs between a browser's worker and Node's. */
export interface Host {
  send: (message: FromWorker, transfer?: ArrayBuffer[]) => void;
  /** Resolves once the event loop has had a turn. */
  nextTask: () => Promise<unknown>;
}

/** The longest run of engine steps during which messages, such as aborts, go unheard. */
const SLICE_MS = 20;
const HEARTBEAT_MS = 500;

/** Drives the engine. Messages wait in a queue, as the engine takes no call during a step. */
export class Server {
  readonly #inbox: ToWorker[] = [];
  #jobs: Jobs | undefined;
  #markups: Markups | undefined;
  #running = false;
  #sliceEnd = 0;
  #nextHeartbeat = 0;

  constructor(
    private readonly bindings: Promise<Bindings>,
    private readonly host: Host,
  ) {
    // After a panic, the promise of an async export never settles: only the hook tells of it.
    bindings
      .then((loaded) => loaded.onPanic((message) => this.crash(message)))
      .catch((error: unknown) => this.crash(error));
  }

  receive(message: ToWorker): void {
    this.#inbox.push(message);
    if (!this.#running) this.#run().catch((error: unknown) => this.crash(error));
  }

  crash(cause: unknown): void {
    this.host.send({ type: "fatal", message: messageOf(cause) });
  }

  async #run(): Promise<void> {
    this.#running = true;
    while (this.#inbox.length > 0 || this.#jobs?.busy) {
      for (const message of this.#inbox.splice(0)) {
        await this.#handle(message).catch((error: unknown) => this.#reject([message.id], error));
      }
      if (this.#jobs?.busy) await this.#step(this.#jobs);
      await this.#breathe();
    }
    this.#running = false;
  }

  async #step(jobs: Jobs): Promise<void> {
    for (const id of jobs.hungry) {
      try {
        while (jobs.hungry.has(id)) {
          jobs.feed(id);
          await this.#breathe();
        }
      } catch (error) {
        this.#reject([id], error);
      }
    }
    if (jobs.engine.idle) return;
    // A failed step ends every request in the batch.
    await jobs.step().catch((error: unknown) => this.#reject(jobs.ids, error));
  }

  #reject(ids: number[], error: unknown): void {
    // The engine's own errors carry a code. Anything else is a trap, and ends the worker.
    if (!hasCode(error)) throw error;
    for (const id of ids) {
      this.#jobs?.cancel(id);
      this.host.send({ type: "reject", id, code: error.code, message: error.message });
    }
  }

  async #handle(message: ToWorker): Promise<void> {
    const { id } = message;
    const resolve = (value: Replies[keyof Replies], transfer?: ArrayBuffer[]) =>
      this.host.send({ type: "resolve", id, value }, transfer);
    if (message.type === "start") {
      const engine = await (await this.bindings).Engine.create(message.manifest, message.to);
      this.#jobs = new Jobs(engine, message.textsAtOnce, this.host.send);
      this.#markups = new Markups(engine);
      return resolve({ from: engine.from, to: engine.to, files: engine.files() });
    }
    if (!this.#jobs || !this.#markups) throw new Error("the engine was used before it had started");
    switch (message.type) {
      case "add": {
        const { name, bytes } = message;
        const fault = this.#jobs.engine.addFile(name, bytes, await sha256(bytes));
        return resolve({ bytes, fault }, [bytes.buffer]);
      }
      case "parts":
        return resolve(this.#markups.parts(message));
      case "restore":
        return resolve(this.#markups.restore(message));
      case "run":
        return this.#jobs.add(message);
      case "cancel":
        return this.#jobs.cancel(id);
    }
  }

  /** Returns to the event loop when the slice is used up, and shows a sign of life. */
  async #breathe(): Promise<void> {
    const now = performance.now();
    if (now < this.#sliceEnd) return;
    if (now >= this.#nextHeartbeat) {
      this.host.send({ type: "alive" });
      this.#nextHeartbeat = now + HEARTBEAT_MS;
    }
    await this.host.nextTask();
    this.#sliceEnd = performance.now() + SLICE_MS;
  }
}

/** Many times faster than the engine's own, but only secure pages have it. */
async function sha256(bytes: Bytes): Promise<Uint8Array | undefined> {
  const digest = await (crypto as Partial<Crypto>).subtle?.digest("SHA-256", bytes);
  return digest && new Uint8Array(digest);
}

function hasCode(error: unknown): error is Error & { code: ErrorCode } {
  return error instanceof Error && "code" in error && typeof error.code === "string";
}
