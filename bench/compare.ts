// Measures one row: the systems take turns, so that a drift in the machine's speed hits both.

import type { Browser } from "playwright-core";
import { runJob } from "./browser.ts";
import { evenlySpaced, type Sample } from "./corpus.ts";
import type { Job, Output, SystemName } from "./page/job.ts";
import type { Row } from "./rows.ts";
import { settings } from "./setup.ts";
import type { Mounts } from "./site.ts";

const TRIAL_LINES = 64;

export interface Side {
  /** One for each round. */
  figures: number[];
  outputs: Output[];
}

export interface Comparison extends Record<SystemName, Side> {
  batchSize: number | undefined;
}

export async function compare(
  browser: Browser,
  site: Mounts,
  row: Row,
  { pairs, warmUp }: Sample,
): Promise<Comparison> {
  const lines = pairs.map(({ source }) => source);
  const run = (job: Pick<Job, "system"> & Partial<Job>) =>
    runJob(browser, { ...row.mounts, ...site }, { work: row.work, lines, warmUp, ...job });

  const trials = [];
  for (const batchSize of row.batchSizes ?? []) {
    const { workMs } = await run({
      system: "peer",
      batchSize,
      lines: evenlySpaced(lines, TRIAL_LINES),
    });
    console.error(
      `${row.title}, the peer's trial of batch size ${batchSize}: ${workMs.toFixed()} ms`,
    );
    trials.push({ batchSize, workMs });
  }
  const batchSize = trials.sort((a, b) => a.workMs - b.workMs)[0]?.batchSize;

  const peer: Side = { figures: [], outputs: [] };
  const qhat: Side = { figures: [], outputs: [] };
  for (let round = 1; round <= (row.exact ? 1 : settings.options.rounds); round++) {
    for (const [system, side] of [
      ["peer", peer],
      ["qhat", qhat],
    ] as const) {
      const done = await run({ system, batchSize });
      const figure = row.figure(done);
      console.error(`${row.title}, round ${round}, ${system}: ${figure.toFixed(1)} ${row.unit}`);
      side.figures.push(figure);
      side.outputs = done.outputs;
    }
  }
  return { peer, qhat, batchSize };
}
