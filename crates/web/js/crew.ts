import { Connection, type CallOptions } from "./connection.js";
import type { Backend } from "./device.js";
import { QhatError } from "./errors.js";
import { Layout } from "./layout.js";
import type { Replies, Request } from "./protocol.js";
import type { Result, Sentence } from "./types.js";
import { worst } from "./verdicts.js";

type Of<Type> = Request & { type: Type };

/** Several engines that act as one. Each has the whole model, and takes every nth sentence. */
export class Crew extends Connection {
  readonly #members: Pick<Connection, "call" | "close">[] = [
    { call: super.call.bind(this), close: super.close.bind(this) },
  ];
  #runs = 0;

  constructor(backend: Backend, size: number) {
    super(backend);
    try {
      while (this.#members.length < size) this.#members.push(new Connection(backend));
    } catch (error) {
      this.close(error as QhatError);
      throw error;
    }
  }

  override async call<R extends Request>(request: R, options: CallOptions = {}) {
    try {
      return (await this.#spread(request, options)) as Replies[R["type"]];
    } catch (error) {
      // No result is whole without a dead engine's share.
      if (error instanceof QhatError && error.code === "engine") this.close(error);
      throw error;
    }
  }

  override close(error: QhatError): void {
    for (const member of this.#members) member.close(error);
  }

  async #spread(request: Request, options: CallOptions) {
    switch (request.type) {
      case "start":
        return (await Promise.all(this.#members.map((member) => member.call(request))))[0];
      case "add":
        return this.#add(request);
      case "run":
        return this.#run(request, options);
      default:
        return super.call(request, options);
    }
  }

  /** The engines pass one copy of the file along. */
  async #add({ name, bytes }: Of<"add">): Promise<Replies["add"]> {
    let fault;
    for (const member of this.#members) {
      const request = { type: "add", name, bytes } as const;
      ({ bytes, fault } = await member.call(request, { transfer: [bytes.buffer] }));
      if (fault) break;
    }
    return { bytes, fault };
  }

  async #run(request: Of<"run">, { signal, onSentence }: CallOptions): Promise<Result[]> {
    const count = this.#members.length;
    const listener = inTurn(count, onSentence);
    // Overlapping calls start at different engines, in case each has only one sentence.
    const offset = this.#runs++;
    const shares = this.#members.map((member, at) => {
      const index = (at + offset) % count;
      const options = { signal, onSentence: (sentence: Sentence) => listener(index, sentence) };
      return member.call({ ...request, share: { index, count } }, options);
    });
    const results = await Promise.all(shares).finally(() => this.#runs--);
    const sentencesOf = (text: number) => results.flatMap((share) => share[text]?.sentences ?? []);
    return request.stream ? [] : request.texts.map((text, at) => join(text, sentencesOf(at)));
  }
}

/** Passes on one sentence of each share in turn, which is their order in the text. */
function inTurn(count: number, onSentence: CallOptions["onSentence"]) {
  const queues = Array.from({ length: count }, (): Sentence[] => []);
  let turn = 0;
  return (share: number, sentence: Sentence) => {
    queues[share]?.push(sentence);
    for (let next; (next = queues[turn % count]?.shift()); turn++) onSentence?.(next);
  };
}

function join(input: string, sentences: Sentence[]): Result {
  sentences.sort((a, b) => a.start - b.start);
  return { text: Layout.whole(input, sentences), verdict: worst(sentences), sentences };
}
