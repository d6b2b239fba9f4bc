import type { FromWorker, ToWorker } from "../protocol.js";
import type { Result } from "../types.js";
import type { Engine } from "./bindings.js";

type Call = ToWorker & { type: "run" };

/** One call of the translator. Each of its texts is one request to the engine. */
interface Job extends Call {
  /** How many of its texts the engine has been given. */
  submitted: number;
  /** The index of the text for each unfinished request. */
  waiting: Map<number, number>;
  results: Result[];
}

/** Hands calls to the engine, and routes the engine's events back to them. */
export class Jobs {
  /** The calls that have more texts, and room for them in the engine. */
  readonly hungry = new Set<number>();
  readonly #byId = new Map<number, Job>();
  readonly #byRequest = new Map<number, Job>();

  constructor(
    readonly engine: Engine,
    /** Requests take turns, so a call with thousands in the engine would hold up all others. */
    private readonly textsAtOnce: number,
    private readonly send: (message: FromWorker) => void,
  ) {}

  get busy(): boolean {
    return this.hungry.size > 0 || !this.engine.idle;
  }

  get ids(): number[] {
    return [...this.#byId.keys()];
  }

  add(call: Call): void {
    const job: Job = { ...call, submitted: 0, waiting: new Map(), results: [] };
    this.#byId.set(job.id, job);
    this.#advance(job);
  }

  /** Gives the engine one more text of a hungry call. */
  feed(id: number): void {
    const job = this.#byId.get(id) as Job;
    const { index, count } = job.share ?? { index: 0, count: 1 };
    // The shares move on with each text, so that short texts are spread over a crew too.
    const share = (index + job.submitted) % count;
    const request = this.engine.submit(
      job.texts[job.submitted] as string,
      job.options,
      share,
      count,
    );
    job.waiting.set(request, job.submitted++);
    this.#byRequest.set(request, job);
    this.#advance(job);
  }

  cancel(id: number): void {
    for (const request of this.#byId.get(id)?.waiting.keys() ?? []) {
      this.engine.cancel(request);
      this.#byRequest.delete(request);
    }
    this.#byId.delete(id);
    this.hungry.delete(id);
  }

  async step(): Promise<void> {
    for (const event of await this.engine.step()) {
      const job = this.#byRequest.get(event.id);
      const index = job?.waiting.get(event.id);
      if (!job || index === undefined) continue;
      if (event.type === "done") {
        // A stream has had its sentences already.
        if (!job.stream) job.results[index] = event.result;
        job.waiting.delete(event.id);
        this.#byRequest.delete(event.id);
        this.#advance(job);
      } else if (job.stream) {
        this.send({ type: "sentence", id: job.id, sentence: event.sentence });
      }
    }
  }

  #advance({ id, texts, submitted, waiting, results }: Job): void {
    const hasMore = submitted < texts.length;
    if (hasMore && waiting.size < this.textsAtOnce) this.hungry.add(id);
    else this.hungry.delete(id);
    if (hasMore || waiting.size > 0) return;
    this.#byId.delete(id);
    this.send({ type: "resolve", id, value: results });
  }
}
