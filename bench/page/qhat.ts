// qhat through its public interface, worker and tokeniser included.

import { createTranslator } from "qhat";
import type { System } from "./job.ts";

export async function load(): Promise<System> {
  const modelUrl = "/models/qhat/";
  const translator = await createTranslator({ to: "de", modelUrl, device: "cpu", threads: 1 });
  // Like the peer, take each line whole and decode them all.
  const options = { lines: true, gate: "warn" } as const;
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
