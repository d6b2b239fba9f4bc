import type { Replies, Request } from "../protocol.js";
import type { Engine, Markup } from "./bindings.js";

/** Takes markup off the sentences that go to a fallback, and puts it back. */
export class Markups {
  /** A stream asks about one document sentence by sentence, and it is parsed only once. */
  #latest: { html: string; options: string; markup: Markup } | undefined;

  constructor(private readonly engine: Engine) {}

  parts(request: Request & { type: "parts" }): Replies["parts"] {
    const markup = this.#parse(request);
    return request.sentences.map((index) => markup.parts(index));
  }

  restore(request: Request & { type: "restore" }): Replies["restore"] {
    const markup = this.#parse(request);
    return request.sentences.map(({ index, translations }) => markup.restore(index, translations));
  }

  #parse(request: Request & { type: "parts" | "restore" }): Markup {
    const { html } = request;
    const options = JSON.stringify(request.options);
    if (this.#latest?.html !== html || this.#latest.options !== options) {
      const markup = this.engine.markup(html, request.options);
      this.#latest?.markup.free();
      this.#latest = { html, options, markup };
    }
    return this.#latest.markup;
  }
}
