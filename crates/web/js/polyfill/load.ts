import { createTranslator } from "../create.js";
import { abortable } from "../signals.js";
import { asDomException, WHILE_CREATING } from "./errors.js";
import type { Pair } from "./pair.js";

const loading = new Set<Pair>();

export function isLoading({ from, to }: Pair): boolean {
  return [...loading].some((pair) => pair.from === from && pair.to === to);
}

export async function load(pair: Pair, report: (share: number) => void, signal?: AbortSignal) {
  try {
    const obstacle = await abortable(pair.obstacle(), signal);
    if (obstacle) {
      throw new DOMException(
        `cannot translate ${pair.from} to ${pair.to}: ${obstacle}`,
        "NotSupportedError",
      );
    }
    loading.add(pair);
    report(0);
    return await createTranslator({
      ...pair.options,
      signal,
      // 1 means that the translator is ready.
      onProgress: ({ loaded, total }) =>
        report(Math.min(Math.floor((100 * loaded) / total), 99) / 100),
    });
  } catch (error) {
    throw asDomException(error, WHILE_CREATING);
  } finally {
    loading.delete(pair);
  }
}
