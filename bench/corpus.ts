// Chooses the lines that are timed, and others to warm up on.

import { readFile } from "node:fs/promises";

const WARM_UP_LINES = 10;

export interface Pair {
  source: string;
  reference: string | undefined;
}

export interface Sample {
  pairs: Pair[];
  warmUp: string[];
}

/** The lines of `src` that hold text, each with its reference. Repeats would only meet a cache. */
export async function readCorpus(src: string, ref: string | null): Promise<Pair[]> {
  const sources = await readLines(src);
  const references = ref === null ? undefined : await readLines(ref);
  if (references && references.length !== sources.length) {
    throw new Error(`${src} has ${sources.length} lines, but ${ref} has ${references.length}.`);
  }
  const seen = new Set<string>();
  const pairs = sources
    .map((source, index) => ({ source, reference: references?.[index] }))
    .filter(({ source }) => source.trim() !== "" && !seen.has(source) && seen.add(source));
  if (pairs.length === 0) throw new Error(`${src} holds no text.`);
  return pairs;
}

export function spacedSample(corpus: Pair[], count: number): Sample {
  return sample(corpus, count, evenlySpaced(corpus, count));
}

export function openingSample(corpus: Pair[], count: number): Sample {
  return sample(corpus, count, corpus.slice(0, count));
}

/** Up to `count` lines: all that are not needed to warm up on. */
export function largeSample(corpus: Pair[], count: number | null): Sample {
  return spacedSample(
    corpus,
    Math.min(count ?? Infinity, Math.max(corpus.length - WARM_UP_LINES, 1)),
  );
}

export function evenlySpaced<T>(items: T[], count: number): T[] {
  const length = Math.min(count, items.length);
  return Array.from({ length }, (_, index) => items[Math.floor((index * items.length) / length)]!);
}

function sample(corpus: Pair[], count: number, pairs: Pair[]): Sample {
  const timed = new Set(pairs.map(({ source }) => source));
  const others = corpus.map(({ source }) => source).filter((source) => !timed.has(source));
  if (others.length < WARM_UP_LINES) {
    const needed = `${count} lines to time and ${WARM_UP_LINES} different ones to warm up on`;
    throw new Error(`The source must have ${needed}, but it has ${corpus.length} in all.`);
  }
  return { pairs, warmUp: evenlySpaced(others, WARM_UP_LINES) };
}

async function readLines(path: string): Promise<string[]> {
  const text = await readFile(path, "utf8");
  return text.replace(/\r?\n$/, "").split(/\r?\n/);
}
