import type { Translator } from "./translator.js";

export type Verdict = "good" | "check" | "poor";

export type Device = "cpu" | "webgpu";

export interface Result {
  /** The translation in the input's layout. A withheld sentence stays as it was written. */
  text: string;
  /** The worst verdict of the sentences; "good" when there are none. */
  verdict: Verdict;
  sentences: Sentence[];
}

export interface Sentence {
  source: string;
  /** Where `source` lies in the input, in UTF-16 units. */
  start: number;
  end: number;
  /** "copied" means that there was nothing to translate. */
  status: "translated" | "withheld" | "copied" | "assessed";
  /** The quality predicted before decoding, from 0 to 1; null when no predictor ran. */
  qHat: number | null;
  verdict: Verdict;
  reasons: Reason[];
  /** Null when the sentence was not decoded. */
  translation: string | null;
  /** ln P(translation | source). */
  logProb: number | null;
  /** The length of the translation in tokens, with the end token. */
  tokens: number | null;
  /** The quality estimated after decoding, from 0 to 1. */
  quality: number | null;
  /** Who wrote `translation`, if anyone did. Present when the call has a `fallback`. */
  translatedBy?: "model" | "fallback" | null;
}

export interface Reason {
  /** Stable, lower-case and hyphenated, such as "low-qhat". */
  code: string;
  message: string;
  /** The part of the input that the reason is about, if it is about a part. */
  start?: number;
  end?: number;
}

/** The limits between a model's verdicts. */
export interface Thresholds {
  /** Below this q̂, a sentence is poor. */
  poor: number;
  /** From this q̂ on, it is good, unless a check finds fault. */
  good: number;
}

/** Bytes of the model downloaded so far. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface TranslatorOptions {
  /** The folder that `qhat pull` wrote. In Node it may also be a path or a file URL. */
  modelUrl: string | URL;
  /** The target language, such as "de" or "de-AT". The default is the model's first. */
  to?: string;
  /** "auto", the default, starts on the CPU, and gives large calls to a GPU that proves faster. */
  device?: Device | "auto";
  /** The most CPU workers that share a call's sentences, each with its own model. Default 1. */
  threads?: number;
  /**
   * With "assess", `createTranslator` resolves as soon as the encoder has loaded. The decoder
   * follows, `translate` and `stream` wait for it, and `translator.ready` tells how it went.
   */
  readyFor?: "translate" | "assess";
  /** Whether a browser keeps the model for later visits, and for use offline. The default is true. */
  cacheModel?: boolean;
  /** The `fallback` of every call that names none. */
  fallback?: Fallback;
  onProgress?: (progress: Progress) => void;
  /** Stops the loading. It has no effect once the whole model has loaded. */
  signal?: AbortSignal;
}

/** A model in the browser's cache, as `listModels` gives it and `deleteModel` takes it. */
export interface CachedModel {
  /** The folder's absolute address, with a final slash and no query. */
  modelUrl: string;
  from: string;
  /** The target languages that load with the network off. None after a broken download. */
  targets: string[];
  /** Bytes in the cache. Files that models share are stored once, and count for each. */
  size: number;
}

/** Takes over the sentences that were withheld. */
export type Fallback = Translator | FallbackFunction;

/** Gives a plain-text translation for each sentence, or null to leave it withheld. */
export type FallbackFunction = (
  sentences: string[],
  context: FallbackContext,
) => Promise<readonly (string | null)[]> | readonly (string | null)[];

export interface FallbackContext {
  from: string;
  to: string;
  terms: Record<string, string> | undefined;
  /** Fires when the call is aborted or the translator is destroyed. */
  signal: AbortSignal;
}

export interface TranslateOptions {
  /** "skip", the default, withholds sentences predicted to be poor; "warn" decodes them all. */
  gate?: "skip" | "warn";
  /** Replaces the model's limit on q̂ below which a sentence is poor. */
  threshold?: number;
  /** The beam width. 1, the default, is greedy search. */
  beam?: number;
  /** The text is HTML, and its markup is kept. */
  html?: boolean;
  /** Each text is one segment already, and is not split into sentences. */
  lines?: boolean;
  /** Fixed translations. A term mapped to itself is kept as it is. */
  terms?: Record<string, string>;
  /** Whether the work on recent sentences is reused. The default is true. */
  cache?: boolean;
  /** Gets the withheld sentences, and nothing else. Null turns the translator's own off. */
  fallback?: Fallback | null;
  signal?: AbortSignal;
}
