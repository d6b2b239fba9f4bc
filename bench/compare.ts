// Measures one row: the systems take turns, so that a drift in the machine's speed hits both.

import type { Run } from "./browser.ts";
import { evenlySpaced, type Sample } from "./corpus.ts";
import type { Job, SystemName } from "./page/job.ts";
import type { Row } from "./rows.ts";
import { settings } from "./setup.ts";

const TRIAL_LINES = 64;

export interface Side {
  /** One for each round. */
  figures: number[];
  latest?: Run;
}

export interface Comparison extends Record<SystemName, Side> {
  batchSize: number | undefined;
}

export async function compare(
  runJob: (job: Job) => Promise<Run>,
  row: Row,
  { pairs, warmUp }: Sample,
): Promise<Comparison> {
  const lines = pairs.map(({ source }) => source);
  const { work, threads = 1, beam } = row;
  const run = (job: Pick<Job, "system"> & Partial<Job>) =>
    runJob({ work, threads, beam, lines, warmUp, ...job });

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

  const peer: Side = { figures: [] };
  const qhat: Side = { figures: [] };
  for (let round = 1; round <= (row.exact ? 1 : settings.options.rounds); round++) {
    for (const [system, side] of [
      ["peer", peer],
      ["qhat", qhat],
    ] as const) {
      const done = await run({ system, batchSize });
      const figure = row.figure(done);
      console.error(`${row.title}, round ${round}, ${system}: ${figure.toFixed(1)} ${row.unit}`);
      side.figures.push(figure);
      side.latest = done;
    }
  }
  return { peer, qhat, batchSize };
}
