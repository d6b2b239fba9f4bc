// The exports of crates/web, as wasm-bindgen presents them.

import type { EngineOptions, StagedFile } from "../protocol.js";
import type { Result, Sentence } from "../types.js";

export type EngineEvent =
  | { id: number; type: "sentence"; sentence: Sentence }
  | { id: number; type: "done"; result: Result };

export interface Engine {
  readonly from: string;
  readonly to: string;
  readonly idle: boolean;
  files(): StagedFile[];
  /** Gives the fault of bytes that are not that file's. */
  addFile(name: string, bytes: Uint8Array, sha256: Uint8Array | undefined): string | undefined;
  submit(text: string, options: EngineOptions, share: number, shares: number): number;
  markup(text: string, options: EngineOptions): Markup;
  cancel(id: number): void;
  /** No other method may be called until this settles. */
  step(): Promise<EngineEvent[]>;
}

export interface Markup {
  parts(sentence: number): string[];
  restore(sentence: number, translations: string[]): string;
  free(): void;
}

export interface HubFile {
  name: string;
  size: number;
  /** The SHA-256 of a large file. For one that Git itself holds, the SHA-1 that Git gives it. */
  checksum: string;
}

export interface Checkpoint {
  repo: string;
  /** This and the files are known beforehand only if qhat pins the checkpoint. */
  revision: string | null;
  files: HubFile[] | null;
}

export type Files = Map<string, Uint8Array>;

/** What every module has. */
export interface Module {
  default(options: { module_or_path: Response | Uint8Array }): Promise<unknown>;
  onPanic(callback: (message: string) => void): void;
}

export interface Bindings extends Module {
  Engine: { create(manifest: Uint8Array, to: string | undefined): Promise<Engine> };
}

/** The module `pull`. */
export interface Converter extends Module {
  checkpoint(name: string | undefined, to: string | undefined): Checkpoint;
  Importer: new (
    to: string | undefined,
    from: string | undefined,
    prefix: string | undefined,
    precision: string,
  ) => Importer;
}

interface Importer {
  /** The file to add next, until the bundle can be made. */
  wanted(): string | undefined;
  /** Without bytes, it says that the checkpoint has no such file. */
  add(name: string, bytes: Uint8Array | undefined): void;
  finish(repo: string | undefined, revision: string | undefined): Files;
}
