import type { CallOptions, Connection } from "./connection.js";
import { QhatError } from "./errors.js";
import type { Request } from "./protocol.js";
import type { Device, Result, Sentence } from "./types.js";

type Run = Request & { type: "run" };

/** A shorter call cannot fill a GPU's batch. */
const LARGE_CHARACTERS = 10_000;
const TRIAL_TEXT = /^.{0,4000}/su;

/** Starts a second engine with the same model. It ends when `signal` fires. */
export type StartGpu = (signal: AbortSignal) => Promise<Connection | undefined>;

/** Runs calls on the first engine, and large ones on a GPU once that has proved faster. */
export class Offload {
  #gpu: Connection | undefined;

  constructor(
    private readonly first: Connection,
    private startGpu: StartGpu | undefined,
  ) {}

  /** Where large calls run. */
  get device(): Device {
    return (this.#gpu ?? this.first).backend.device;
  }

  async run(request: Run, { signal, onSentence }: CallOptions): Promise<Result[]> {
    const characters = request.texts.reduce((sum, text) => sum + text.length, 0);
    const isLarge = characters >= LARGE_CHARACTERS && !request.options.assess;
    let [passedOn, repeated] = [0, 0];
    const gpu = this.#gpu;
    if (isLarge && gpu) {
      const count = (sentence: Sentence) => {
        passedOn++;
        onSentence?.(sentence);
      };
      try {
        return await gpu.call(request, { signal, onSentence: count });
      } catch (error) {
        if (!(error instanceof QhatError && error.code === "device")) throw error;
        gpu.close(error);
        this.#gpu = undefined;
      }
    }
    const passOnNew = (sentence: Sentence) => ++repeated > passedOn && onSentence?.(sentence);
    const results = await this.first.call(request, { signal, onSentence: passOnNew });
    if (isLarge) void this.#race(request);
    return results;
  }

  /** Once, in the background. Whatever goes wrong, the first engine goes on alone. */
  async #race({ texts, options: { html, beam } }: Run): Promise<void> {
    const { startGpu } = this;
    if (!startGpu) return;
    this.startGpu = undefined;
    const trial: Run = {
      type: "run",
      texts: [...(TRIAL_TEXT.exec(texts.join("\n\n")) ?? [])],
      options: { html, beam, gate: "warn", cache: false },
      stream: false,
    };
    const time = async (engine: Connection) => {
      const start = performance.now();
      await engine.call(trial);
      return performance.now() - start;
    };
    const { signal, end } = this.first.begin(undefined);
    try {
      const gpu = await startGpu(signal);
      // A GPU compiles its shaders at first use.
      await gpu?.call(trial);
      if (gpu && (await time(gpu)) < (await time(this.first))) this.#gpu = gpu;
    } catch {
      // There is no call to report it to.
    }
    if (!this.#gpu) end();
  }
}
