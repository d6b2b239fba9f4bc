import type { Backend } from "./device.js";
import { messageOf, QhatError } from "./errors.js";
import type { FromWorker, Replies, Request } from "./protocol.js";
import { onAbort } from "./signals.js";
import { spawn, type EngineWorker } from "./spawn.js";
import type { Sentence } from "./types.js";
import { Watchdog } from "./watchdog.js";

export interface CallOptions {
  signal?: AbortSignal;
  transfer?: ArrayBuffer[];
  onSentence?: (sentence: Sentence) => void;
}

interface Call extends CallOptions {
  resolve(value: unknown): void;
  reject(reason: unknown): void;
  abort: () => void;
}

/** Made once: an error's stack is dear, and every call ends. */
const ENDED = new Error("the call has ended");

/** Work that takes more than one call. */
export interface Work {
  /** Fires when the caller's signal does, the connection closes or the work ends. */
  signal: AbortSignal;
  end: () => void;
}

/** One worker and the calls that wait for it. Whatever befalls the worker, each call settles. */
export class Connection {
  readonly #calls = new Map<number, Call>();
  readonly #works = new Set<AbortController>();
  readonly #worker: EngineWorker;
  // Browsers do not report a worker that was killed or hangs: silence is the only sign.
  readonly #watchdog: Watchdog;
  #nextId = 0;
  #closed: QhatError | undefined;

  constructor(readonly backend: Backend) {
    this.#watchdog = new Watchdog(backend.patienceSeconds, () =>
      this.close(this.#failure(`it has not answered for ${backend.patienceSeconds} seconds`)),
    );
    try {
      this.#worker = spawn(backend.module, (message) => this.#receive(message));
    } catch (error) {
      throw this.#failure(`its worker could not start: ${messageOf(error)}`);
    }
  }

  call<R extends Request>(request: R, options: CallOptions = {}): Promise<Replies[R["type"]]> {
    return new Promise((resolve, reject) => {
      const { signal, transfer = [] } = options;
      if (this.#closed) throw this.#closed;
      signal?.throwIfAborted();

      const id = this.#nextId++;
      const abort = () => {
        this.#worker.postMessage({ type: "cancel", id }, []);
        this.#take(id)?.reject(signal?.reason);
      };
      this.#worker.postMessage({ ...request, id }, transfer);
      this.#calls.set(id, { ...options, resolve, reject, abort });
      signal?.addEventListener("abort", abort);
      this.#watchdog.start();
    });
  }

  begin(signal: AbortSignal | undefined): Work {
    const work = new AbortController();
    if (this.#closed) work.abort(this.#closed);
    const release = onAbort(signal, (reason) => work.abort(reason));
    this.#works.add(work);
    const end = () => {
      this.#works.delete(work);
      release();
      work.abort(ENDED);
    };
    return { signal: work.signal, end };
  }

  /** Ends the worker, which frees its memory. Waiting and later calls reject with `error`. */
  close(error: QhatError): void {
    if (this.#closed) return;
    this.#closed = error;
    this.#worker.terminate();
    for (const id of this.#calls.keys()) this.#take(id)?.reject(error);
    for (const work of this.#works) work.abort(error);
  }

  #receive(message: FromWorker): void {
    this.#watchdog.feed();
    switch (message.type) {
      case "resolve":
        return this.#take(message.id)?.resolve(message.value);
      case "reject":
        return this.#take(message.id)?.reject(new QhatError(message.code, message.message));
      case "sentence":
        return this.#calls.get(message.id)?.onSentence?.(message.sentence);
      case "fatal":
        return this.close(this.#failure(message.message));
    }
  }

  #take(id: number): Call | undefined {
    const call = this.#calls.get(id);
    call?.signal?.removeEventListener("abort", call.abort);
    this.#calls.delete(id);
    if (this.#calls.size === 0) this.#watchdog.stop();
    return call;
  }

  #failure(cause: string): QhatError {
    return this.backend.device === "webgpu"
      ? new QhatError("device", `the WebGPU engine failed: ${cause}`)
      : new QhatError("engine", `the translation engine failed: ${cause}`);
  }
}
