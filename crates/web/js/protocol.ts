// The messages between a translator and its worker.

import type { ErrorCode } from "./errors.js";
import type { Result, Sentence, TranslateOptions } from "./types.js";

/** The builds of the engine. They have the same exports. */
export type ModuleName = "simd128" | "relaxed" | "webgpu";

export type EngineOptions = Omit<TranslateOptions, "signal"> & { assess?: boolean };

export interface ModelFile {
  name: string;
  size: number;
}

export interface Languages {
  from: string;
  to: string;
}

export type Request =
  | { type: "start"; manifest: Uint8Array; to: string | undefined }
  | { type: "add"; name: string; bytes: Uint8Array }
  | { type: "run"; texts: string[]; options: EngineOptions; stream: boolean };

/** What each request resolves to. */
export interface Replies {
  start: Languages & { files: ModelFile[] };
  add: null;
  run: Result[];
}

export type ToWorker = (Request | { type: "cancel" }) & { id: number };

export type FromWorker =
  | { type: "resolve"; id: number; value: Replies[keyof Replies] }
  | { type: "reject"; id: number; code: ErrorCode; message: string }
  | { type: "sentence"; id: number; sentence: Sentence }
  /** Work goes on, with nothing to show yet. */
  | { type: "alive" }
  /** The engine is unusable from here on. */
  | { type: "fatal"; message: string };
