// The little of a manifest that JavaScript reads. Only the engine validates one.

import type { ModelFile } from "./protocol.js";
import type { Thresholds } from "./types.js";

export const MANIFEST = "manifest.json";

export interface Manifest {
  from: string;
  tokeniser: ModelFile;
  encoder: ModelFile[];
  decoder: ModelFile[];
  targets: Record<string, { predictor?: { thresholds: Thresholds } | null }>;
}

/** Undefined when the bytes are something else, such as an error page. */
export function parseManifest(bytes: Uint8Array): Manifest | undefined {
  try {
    const manifest = JSON.parse(new TextDecoder().decode(bytes)) as Partial<Manifest>;
    const { tokeniser, targets } = manifest;
    return isFile(tokeniser) && targets ? (manifest as Manifest) : undefined;
  } catch {
    return undefined;
  }
}

/** Every file that a manifest, or a part of one, lists at any depth. */
export function filesIn(part: unknown): ModelFile[] {
  if (isFile(part)) return [part];
  return part instanceof Object ? Object.values(part).flatMap(filesIn) : [];
}

/** The files that one target language needs. */
export function filesFor(manifest: Manifest, to: string): ModelFile[] {
  return filesIn({ ...manifest, targets: manifest.targets[to] });
}

/** Null for a language that has no predictor. */
export function thresholdsFor(manifest: Uint8Array, to: string): Thresholds | null {
  const thresholds = parseManifest(manifest)?.targets[to]?.predictor?.thresholds;
  return thresholds ? { poor: thresholds.poor, good: thresholds.good } : null;
}

function isFile(value: unknown): value is ModelFile {
  return value instanceof Object && "name" in value && "size" in value && "sha256" in value;
}
