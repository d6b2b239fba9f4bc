// The exports of crates/web, as wasm-bindgen presents them.

import type { EngineOptions, ModelFile } from "../protocol.js";
import type { Result, Sentence } from "../types.js";

export type EngineEvent =
  | { id: number; type: "sentence"; sentence: Sentence }
  | { id: number; type: "done"; result: Result };

export interface Engine {
  readonly from: string;
  readonly to: string;
  readonly idle: boolean;
  files(): ModelFile[];
  addFile(name: string, bytes: Uint8Array): void;
  submit(text: string, options: EngineOptions): number;
  cancel(id: number): void;
  /** No other method may be called until this settles. */
  step(): Promise<EngineEvent[]>;
}

export interface Checkpoint {
  repo: string;
  revision: string;
  files: (ModelFile & { sha256: string })[];
}

export type Files = Map<string, Uint8Array>;

export interface Bindings {
  default(options: { module_or_path: Response | Uint8Array }): Promise<unknown>;
  onPanic(callback: (message: string) => void): void;
  Engine: { create(manifest: Uint8Array, to: string | undefined): Promise<Engine> };
  checkpoint(name: string | undefined, to: string | undefined): Checkpoint;
  convert(files: Files, to: string | undefined, precision: string | undefined): Files;
}
