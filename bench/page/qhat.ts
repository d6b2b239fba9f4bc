// qhat through its public interface, worker and tokeniser included.

import { createTranslator } from "qhat";
import type { Job, System } from "./job.ts";

export async function load({ threads }: Job): Promise<System> {
  const modelUrl = "/models/qhat/";
  // Like the peer, write nothing to the browser's cache.
  const translator = await createTranslator({
    to: "de",
    modelUrl,
    device: "cpu",
    threads,
    cacheModel: false,
  });
  // Like the peer, take each line whole, decode them all and remember none.
  const options = { lines: true, gate: "warn", cache: false } as const;
  return {
    async translate(lines) {
      const results = await translator.translate(lines, options);
      return results.map(({ text, sentences }) => ({
        text,
        tokens: sentences.reduce((sum, { tokens }) => sum + (tokens ?? 0), 0),
      }));
    },
    assess: (line) => translator.assess(line, options),
  };
}
