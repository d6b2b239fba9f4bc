// Keeps each system's translations for reading, and scores them with sacreBLEU.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Comparison } from "./compare.ts";
import type { Pair } from "./corpus.ts";
import type { SystemName } from "./page/job.ts";
import { OUT, python, settings } from "./setup.ts";

export interface Score {
  tokens: number;
  bleu: string | undefined;
}

/** Writes ROW.source.txt, ROW.reference.txt and one file for each system. */
export function saveAndScore(
  row: string,
  pairs: Pair[],
  comparison: Comparison,
): Record<SystemName, Score> {
  const save = (name: string, lines: (string | undefined)[]) => {
    const file = join(OUT, `${row}.${name}.txt`);
    writeFileSync(file, lines.join("\n") + "\n");
    return file;
  };
  save(
    "source",
    pairs.map(({ source }) => source),
  );
  const references = pairs.map(({ reference }) => reference);
  const referenceFile =
    settings.options.reference === null ? undefined : save("reference", references);

  const score = (system: SystemName): Score => {
    const { outputs } = comparison[system].latest!;
    const file = save(
      system,
      outputs.map(({ text }) => text),
    );
    return {
      tokens: outputs.reduce((sum, { tokens }) => sum + tokens, 0),
      bleu:
        referenceFile &&
        python(["-m", "sacrebleu", referenceFile, "--input", file, "--score-only"]),
    };
  };
  return { peer: score("peer"), qhat: score("qhat") };
}
