// Times Transformers.js and qhat in turn, on the same checkpoint and sentences, in one Chromium.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launch } from "./browser.ts";
import { compare } from "./compare.ts";
import { readCorpus } from "./corpus.ts";
import { defaultCheckpoint, peerModel } from "./peer-model.ts";
import { conditions, table, type Finding } from "./report.ts";
import { ROWS } from "./rows.ts";
import { OUT, settings } from "./setup.ts";
import { layOut } from "./site.ts";
import { saveAndScore } from "./translations.ts";

async function main() {
  const { src, reference, rows } = settings.options;
  const corpus = await readCorpus(src, reference);
  // Sampled first, so that a source too short for the last row is refused at once.
  const plan = rows.map((name) => ({ name, row: ROWS[name], sample: ROWS[name].sample(corpus) }));
  const checkpoint = await defaultCheckpoint();
  const site = await layOut({ qhat: settings.bundle, peer: await peerModel(checkpoint) });

  const browser = await launch();
  const findings: Finding[] = [];
  try {
    for (const { name, row, sample } of plan) {
      const comparison = await compare(browser, site, row, sample);
      const scores = row.scored ? saveAndScore(name, sample.pairs, comparison) : undefined;
      findings.push({ row, scores, ...comparison });
    }
  } finally {
    await browser.close();
  }
  const report = `${table(findings)}\n\n${conditions(checkpoint.repo, browser.version())}\n`;
  await writeFile(join(OUT, "report.md"), report);
  console.log(`\n${report}`);
}

await main().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
