// The little of a manifest that JavaScript reads. Only the engine validates one.

import type { ModelFile } from "./protocol.js";

export const MANIFEST = "manifest.json";

export interface Manifest {
  tokeniser: ModelFile;
  encoder: ModelFile[];
  decoder: ModelFile[];
  targets: Record<string, { predictor: { files: ModelFile[] } | null }>;
}

export function parseManifest(bytes: Uint8Array): Manifest {
  return JSON.parse(new TextDecoder().decode(bytes)) as Manifest;
}

/** The files that every target language needs. */
export function sharedFiles({ tokeniser, encoder, decoder }: Manifest): ModelFile[] {
  return [tokeniser, ...encoder, ...decoder];
}

export function allFiles(manifest: Manifest): ModelFile[] {
  const predictors = Object.values(manifest.targets).flatMap((to) => to.predictor?.files ?? []);
  return [...sharedFiles(manifest), ...predictors];
}
