// Times the peers and qhat in turn, on the same checkpoint and sentences.

import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { launch, runJob } from "./browser.ts";
import { runCommand } from "./command-line.ts";
import { compare } from "./compare.ts";
import { readCorpus } from "./corpus.ts";
import type { Job } from "./page/job.ts";
import { ctranslateModel, defaultCheckpoint, onnxModel } from "./peer-model.ts";
import { conditions, table, type Finding } from "./report.ts";
import { ROWS, type Row } from "./rows.ts";
import { OUT, settings } from "./setup.ts";
import { layOut } from "./site.ts";
import { saveAndScore } from "./translations.ts";

async function main() {
  const { src, reference, rows } = settings.options;
  const corpus = await readCorpus(src, reference);
  // Sampled first, so that a source too short for the last row is refused at once.
  const plan = rows.map((name) => {
    const row: Row = ROWS[name];
    return { name, row, sample: row.sample(corpus) };
  });
  const checkpoint = await defaultCheckpoint();
  const site = await layOut({ qhat: settings.bundle, peer: await onnxModel(checkpoint) });

  const browser = await launch();
  const findings: Finding[] = [];
  try {
    for (const { name, row, sample } of plan) {
      const run = async (job: Job) =>
        row.native
          ? runCommand(await ctranslateModel(checkpoint), job)
          : runJob(browser, { ...row.mounts, ...site }, job);
      const comparison = await compare(run, row, sample);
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
