import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Files } from "../worker/bindings.js";
import { loadBindings } from "../worker/node-bindings.js";
import { bundleFilesIn, writeBundle } from "./bundle-folder.js";
import { fetchCheckpoint } from "./hub.js";
import { formatSize } from "./progress.js";

const CHECKPOINT_FILES = ["config.json", "spiece.model", "model.safetensors"];

export interface PullOptions {
  /** A checkpoint's name on the hub, or its folder. */
  source: string | undefined;
  out: string;
  to: string | undefined;
  precision: "int" | "f32";
}

export async function pull({ source, out, to, precision }: PullOptions): Promise<void> {
  // A wrong --out is refused before the download, not after it.
  await bundleFilesIn(out);
  const bindings = await loadBindings("pull");
  bindings.onPanic((message) => console.error(`qhat: the converter crashed: ${message}`));

  const checkpoint =
    source !== undefined && existsSync(source)
      ? await readCheckpoint(source)
      : await fetchCheckpoint(bindings.checkpoint(source, to));
  console.error("Converting the checkpoint");
  const bundle = bindings.convert(checkpoint, to, precision);
  await writeBundle(out, bundle);

  const size = [...bundle.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  console.error(`Wrote ${formatSize(size)} to ${out}`);
}

async function readCheckpoint(folder: string): Promise<Files> {
  const files: Files = new Map();
  for (const name of CHECKPOINT_FILES) {
    const path = join(folder, name);
    if (!existsSync(path)) throw new Error(`${folder} is not a checkpoint: ${name} is missing`);
    files.set(name, await readFile(path));
  }
  return files;
}
