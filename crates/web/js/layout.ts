import type { Sentence } from "./types.js";

const ENDS_WIDE = /(?![\p{Alphabetic}\p{N}])[\u3001-\u303f\uff01-\uff65]$/u;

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
    // As in the engine's own layout, "好。" brings its space, so the one after "Good." goes.
    const bringsSpace = ENDS_WIDE.test(translation ?? "") && !ENDS_WIDE.test(source);
    const isSpaceNext = /^ \p{Alphabetic}/u.test(this.input.slice(end, end + 3));
    this.#copied = end + Number(bringsSpace && isSpaceNext);
    return gap + (translation ?? source);
  }

  rest(): string {
    return this.input.slice(this.#copied);
  }
}
