import { Layout } from "../layout.js";
import type { Translator } from "../translator.js";

/** Nothing is given out until a sentence has been translated, as all might yet be withheld. */
export async function* translateInChunks(
  engine: Translator,
  input: string,
  signal: AbortSignal | undefined,
) {
  const layout = new Layout(input);
  let [pending, hasTranslated] = ["", false];
  let refusal: string | undefined;
  for await (const sentence of engine.stream(input, { signal })) {
    pending += layout.through(sentence);
    hasTranslated ||= sentence.status === "translated";
    if (sentence.status === "withheld")
      refusal ??= sentence.reasons.map((it) => it.message).join(" ");
    if (!hasTranslated) continue;
    yield pending;
    pending = "";
  }
  if (!hasTranslated && refusal !== undefined) {
    throw new DOMException(`the translation was withheld: ${refusal}`, "NotReadableError");
  }
  pending += layout.rest();
  if (pending) yield pending;
}
