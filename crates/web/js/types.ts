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
}

export interface Reason {
  /** Stable, lower-case and hyphenated, such as "low-qhat". */
  code: string;
  message: string;
  /** The part of the input that the reason is about, if it is about a part. */
  start?: number;
  end?: number;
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
  /** "auto", the default, takes a hardware GPU if one starts, and otherwise the CPU. */
  device?: Device | "auto";
  /** An upper limit on threads. The engine uses one. */
  threads?: number;
  onProgress?: (progress: Progress) => void;
  /** Stops the loading. It has no effect once the translator is ready. */
  signal?: AbortSignal;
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
  signal?: AbortSignal;
}
