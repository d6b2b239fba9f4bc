import type { Sentence } from "./types.js";

/** Puts translations into the layout of an input, one sentence after another. */
export class Layout {
  #copied = 0;

  constructor(private readonly input: string) {}

  static whole(input: string, sentences: Sentence[]): string {
    const layout = new Layout(input);
    return sentences.map((sentence) => layout.through(sentence)).join("") + layout.rest();
  }

  /** The output from the end of the last sentence to the end of this one. */
  through({ start, end, source, translation }: Sentence): string {
    const gap = this.input.slice(this.#copied, start);
    this.#copied = end;
    return gap + (translation ?? source);
  }

  rest(): string {
    return this.input.slice(this.#copied);
  }
}
