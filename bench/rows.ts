// The rows of the table: what both systems do, and which figure is read from each run.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import type { Run } from "./browser.ts";
import { largeSample, openingSample, spacedSample, type Pair, type Sample } from "./corpus.ts";
import type { Job } from "./page/job.ts";
import { settings } from "./setup.ts";
import type { Mounts } from "./site.ts";

const DOCUMENT_LINES = 200;
const MEMORY_LINES = 10;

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
  threads?: number;
  beam?: number;
  /** The command line against CTranslate2, in place of the package against Transformers.js. */
  native?: boolean;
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

const allAtOnce = {
  unit: "s",
  work: "document",
  scored: true,
  figure: ({ workMs }: Run) => workMs / 1000,
} as const;

const document = {
  ...allAtOnce,
  sample: (corpus: Pair[]) => openingSample(corpus, DOCUMENT_LINES),
  batchSizes: [4, 8, 16, 32],
};

const wholeCorpus = {
  ...allAtOnce,
  sample: (corpus: Pair[]) => largeSample(corpus, settings.options.lines),
  threads: 2,
  native: true,
};

const download = { unit: "MB gzipped", ...firstTranslation, exact: true };

export type RowName = keyof typeof ROWS;

export const ROWS = {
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
  document: { title: `A document of ${DOCUMENT_LINES} sentences`, ...document },
  "two-cores": { title: "The same document on two cores", ...document, threads: 2 },
  load: {
    title: "From page load to the first translation",
    unit: "ms",
    ...firstTranslation,
    figure: ({ loadMs, workMs }) => loadMs + workMs,
  },
  memory: {
    title: `Peak memory of a page that loads and translates ${MEMORY_LINES} sentences`,
    unit: "MB",
    work: "sentences",
    sample: (corpus) => ({ ...spacedSample(corpus, MEMORY_LINES), warmUp: [] }),
    figure: ({ peakBytes }) => (peakBytes || NaN) / 1e6,
  },
  download: {
    title: "Download for the first translation",
    ...download,
    figure: ({ files }) => gzippedMegabytes(files),
  },
  "download-qhat": {
    title: "Download for the first q̂, against the peer without its decoder",
    ...download,
    figure: ({ files }) =>
      gzippedMegabytes(files.filter((it) => !basename(it).startsWith("decoder"))),
  },
  "cli-sentence": {
    title: "Command line, one sentence at a time",
    work: "sentences",
    scored: true,
    ...oneAtATime,
    native: true,
  },
  "cli-greedy": { title: "Command line, the corpus on two cores", ...wholeCorpus },
  "cli-beam": { title: "Command line, the corpus on two cores, beam 5", ...wholeCorpus, beam: 5 },
} satisfies Record<string, Row>;

function gzippedMegabytes(files: string[]): number {
  return files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0) / 1e6;
}
