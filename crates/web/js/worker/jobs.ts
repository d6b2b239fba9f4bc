import type { FromWorker, ToWorker } from "../protocol.js";
import type { Result } from "../types.js";
import type { Engine } from "./bindings.js";

/** One call of the translator. Each of its texts is one request to the engine. */
interface Job {
  id: number;
  stream: boolean;
  /** The index of the text for each unfinished request. */
  waiting: Map<number, number>;
  results: Result[];
}

/** Hands calls to the engine, and routes the engine's events back to them. */
export class Jobs {
  readonly #byId = new Map<number, Job>();
  readonly #byRequest = new Map<number, Job>();

  constructor(
    readonly engine: Engine,
    private readonly send: (message: FromWorker) => void,
  ) {}

  get busy(): boolean {
    return !this.engine.idle;
  }

  get ids(): number[] {
    return [...this.#byId.keys()];
  }

  async add(call: ToWorker & { type: "run" }, betweenTexts: () => Promise<void>): Promise<void> {
    const job: Job = { id: call.id, stream: call.stream, waiting: new Map(), results: [] };
    this.#byId.set(job.id, job);
    for (const [index, text] of call.texts.entries()) {
      const request = this.engine.submit(text, call.options);
      job.waiting.set(request, index);
      this.#byRequest.set(request, job);
      await betweenTexts();
    }
    this.#resolveIfDone(job);
  }

  cancel(id: number): void {
    for (const request of this.#byId.get(id)?.waiting.keys() ?? []) {
      this.engine.cancel(request);
      this.#byRequest.delete(request);
    }
    this.#byId.delete(id);
  }

  async step(): Promise<void> {
    for (const event of await this.engine.step()) {
      const job = this.#byRequest.get(event.id);
      const index = job?.waiting.get(event.id);
      if (!job || index === undefined) continue;
      if (event.type === "done") {
        job.results[index] = event.result;
        job.waiting.delete(event.id);
        this.#byRequest.delete(event.id);
        this.#resolveIfDone(job);
      } else if (job.stream) {
        this.send({ type: "sentence", id: job.id, sentence: event.sentence });
      }
    }
  }

  #resolveIfDone({ id, waiting, results }: Job): void {
    if (waiting.size > 0) return;
    this.#byId.delete(id);
    this.send({ type: "resolve", id, value: results });
  }
}
