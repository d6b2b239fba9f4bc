// The page's side of bench/responsiveness.ts. The steps run in order, and share one translator.

import { createTranslator, type Translator } from "qhat";

const MODEL = { modelUrl: "/models/qhat/", device: "cpu" } as const;
const ALL_AFRESH = { gate: "warn", cache: false } as const;
const TRIALS = 11;

let translator: Translator;

function document(sentences: number): string {
  const sentence = (_: unknown, at: number) =>
    `The committee will discuss proposal number ${at} at its next meeting, after the summer.`;
  return Array.from({ length: sentences }, sentence).join(" ");
}

export async function load() {
  (await createTranslator(MODEL)).destroy();
}

export async function reload() {
  translator = await createTranslator(MODEL);
}

export async function translate() {
  await translator.translate(document(200), ALL_AFRESH);
}

export async function stream() {
  for await (const sentence of translator.stream(document(200), ALL_AFRESH)) void sentence;
}

export async function assess() {
  await translator.assess(document(2000), ALL_AFRESH);
}

export const abortDownload = () =>
  timeAborts((signal) => createTranslator({ ...MODEL, cacheModel: false, signal }), 10);

export const abortTranslation = () => timeAborts(translateAtLength, 50);

export const abortToIdle = () => timeAborts(translateAtLength, 50, () => translator.assess(""));

function translateAtLength(signal: AbortSignal) {
  return translator.translate(document(200), { ...ALL_AFRESH, signal });
}

/** Each trial aborts `stepMs` later in the work than the one before. */
async function timeAborts(
  work: (signal: AbortSignal) => Promise<unknown>,
  stepMs: number,
  afterwards?: () => Promise<unknown>,
): Promise<number[]> {
  const times = [];
  for (let trial = 1; trial <= TRIALS; trial++) {
    const controller = new AbortController();
    const wasAborted = work(controller.signal).then(
      () => false,
      (error: unknown) => error === controller.signal.reason,
    );
    await new Promise((resolve) => setTimeout(resolve, trial * stepMs));
    const started = performance.now();
    controller.abort();
    if (!(await wasAborted)) throw new Error("the work ended before it was aborted");
    await afterwards?.();
    times.push(performance.now() - started);
  }
  return times;
}
