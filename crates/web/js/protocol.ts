// The messages between a translator and its worker.

import type { Bytes } from "./chunks.js";
import type { ErrorCode } from "./errors.js";
import type { Result, Sentence, TranslateOptions } from "./types.js";

/** The builds of the engine. They have the same exports. */
export type ModuleName = "simd128" | "relaxed" | "webgpu";

export type EngineOptions = Omit<TranslateOptions, "fallback" | "signal"> & { assess?: boolean };

export interface ModelFile {
  name: string;
  size: number;
  sha256: string;
}

/** A file, and what needs it first. */
export type StagedFile = ModelFile & { stage: "encoder" | "decoder" };

export interface Languages {
  from: string;
  to: string;
}

/** Every `count`th sentence of a text, from `index` on. */
export interface Share {
  index: number;
  count: number;
}

export type Request =
  | { type: "start"; manifest: Uint8Array; to: string | undefined; textsAtOnce: number }
  | { type: "add"; name: string; bytes: Bytes }
  | { type: "run"; texts: string[]; options: EngineOptions; stream: boolean; share?: Share }
  | { type: "parts"; html: string; options: EngineOptions; sentences: number[] }
  | {
      type: "restore";
      html: string;
      options: EngineOptions;
      sentences: { index: number; translations: string[] }[];
    };

/** What each request resolves to. */
export interface Replies {
  start: Languages & { files: StagedFile[] };
  /** The bytes come back, with their fault if they are not that file's. */
  add: { bytes: Bytes; fault: string | undefined };
  run: Result[];
  parts: string[][];
  restore: string[];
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
