// The rows of the table: what both systems do, and which figure is read from each run.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Run } from "./browser.ts";
import { openingSample, spacedSample, type Pair, type Sample } from "./corpus.ts";
import type { Job } from "./page/job.ts";
import { settings, type RowName } from "./setup.ts";
import type { Mounts } from "./site.ts";

const DOCUMENT_LINES = 200;

export interface Row {
  title: string;
  unit: string;
  work: Job["work"];
  sample(corpus: Pair[]): Sample;
  /** Lower is better. */
  figure(run: Run): number;
  /** Whether the translations are kept, counted and scored. */
  scored?: boolean;
  /** The figure is the same in every round, so one will do. */
  exact?: boolean;
  /** The peer gets the fastest of these. */
  batchSizes?: number[];
  mounts?: Mounts;
}

const oneAtATime = {
  unit: "ms a sentence",
  sample: (corpus: Pair[]) => spacedSample(corpus, settings.options.sentences),
  figure: ({ workMs }: Run) => workMs / settings.options.sentences,
};

const firstTranslation = {
  work: "sentences",
  sample: (corpus: Pair[]) => ({ pairs: corpus.slice(0, 1), warmUp: [] }),
} as const;

export const ROWS: Record<RowName, Row> = {
  sentence: { title: "One sentence at a time", work: "sentences", scored: true, ...oneAtATime },
  simd128: {
    title: "One sentence at a time, without relaxed SIMD",
    work: "sentences",
    scored: true,
    ...oneAtATime,
    // The peer's runtime has no relaxed SIMD to lose.
    mounts: { "/qhat/wasm/relaxed/": "dist/wasm/simd128" },
  },
  qhat: { title: "q̂ alone, against the peer's encoder", work: "assess", ...oneAtATime },
  document: {
    title: `A document of ${DOCUMENT_LINES} sentences`,
    unit: "s",
    work: "document",
    scored: true,
    sample: (corpus) => openingSample(corpus, DOCUMENT_LINES),
    figure: ({ workMs }) => workMs / 1000,
    batchSizes: [1, 4, 8, 16, 32],
  },
  load: {
    title: "From page load to the first translation",
    unit: "ms",
    ...firstTranslation,
    figure: ({ loadMs, workMs }) => loadMs + workMs,
  },
  download: {
    title: "Download for the first translation",
    unit: "MB gzipped",
    ...firstTranslation,
    figure: ({ files }) => files.reduce((sum, file) => sum + gzippedSize(file), 0) / 1e6,
    exact: true,
  },
};

function gzippedSize(file: string): number {
  return gzipSync(readFileSync(file)).length;
}
