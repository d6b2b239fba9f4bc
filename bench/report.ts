// The Markdown table, and the conditions under which it was measured.

import { readFileSync } from "node:fs";
import os from "node:os";
import { basename } from "node:path";
import type { Comparison } from "./compare.ts";
import type { SystemName } from "./page/job.ts";
import type { Row } from "./rows.ts";
import { settings } from "./setup.ts";
import type { Score } from "./translations.ts";

export interface Finding extends Comparison {
  row: Row;
  scores: Record<SystemName, Score> | undefined;
}

const HEADINGS = ["Work", "Unit", "Peer", "qhat", "Ratio", "Peak MB", "Output tokens", "BLEU"];

const round = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, useGrouping: false })
  .format;

export function table(findings: Finding[]): string {
  const columns = HEADINGS.length - (settings.options.reference === null ? 1 : 0);
  const lines = [HEADINGS, HEADINGS.map(() => "---"), ...findings.map(cells)];
  return lines.map((line) => `| ${line.slice(0, columns).join(" | ")} |`).join("\n");
}

export function conditions(model: string, chromium: string): string {
  const { src, sentences, lines, rounds } = settings.options;
  const { dependencies } = JSON.parse(readFileSync("bench/package.json", "utf8"));
  const ctranslate = /ctranslate2==(.*)/.exec(readFileSync("bench/requirements.txt", "utf8"))?.[1];
  const cores = `${os.availableParallelism()} cores`;
  const memory = `${Math.round(os.totalmem() / 2 ** 30)} GiB`;
  return [
    `- Figures: the median (lowest to highest) of ${rounds} rounds. The ratio is the peer's figure over qhat's. Peak memory, tokens and BLEU are the peer's / qhat's.`,
    `- Work: ${model}, English to German, greedy and on one thread unless a row says otherwise. Of ${basename(src)}, ${sentences} evenly spaced lines go one at a time, and ${lines ?? "all"} are the corpus.`,
    `- Software: Transformers.js ${dependencies["@huggingface/transformers"]} with q8 weights in Chromium ${chromium}; on the command line, CTranslate2 ${ctranslate} with int8.`,
    `- Hardware: ${os.cpus()[0]?.model.trim()}, ${cores}, ${memory}, ${os.type()} ${os.machine()}.`,
  ].join("\n");
}

function cells({ row, peer, qhat, batchSize, scores }: Finding): string[] {
  const both = (key: keyof Score) => (scores ? `${scores.peer[key]} / ${scores.qhat[key]}` : "");
  const peaks = [peer, qhat].map(({ latest }) => latest?.peakBytes);
  return [
    batchSize ? `${row.title}, the peer in batches of ${batchSize}` : row.title,
    row.unit,
    withSpread(peer.figures),
    withSpread(qhat.figures),
    `${round(median(peer.figures) / median(qhat.figures))}×`,
    peaks.every(Boolean) ? peaks.map((bytes) => round(bytes! / 1e6)).join(" / ") : "",
    both("tokens"),
    both("bleu"),
  ];
}

function withSpread(figures: number[]): string {
  const spread = ` (${round(Math.min(...figures))} to ${round(Math.max(...figures))})`;
  return round(median(figures)) + (figures.length > 1 ? spread : "");
}

function median(figures: number[]): number {
  const sorted = figures.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}
