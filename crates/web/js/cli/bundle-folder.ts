import { existsSync } from "node:fs";
import { readdir, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { filesIn, MANIFEST, parseManifest } from "../manifest.js";
import type { Files } from "../worker/bindings.js";
import { writeAtomically } from "./files.js";

/** The files of the bundle that `folder` holds now. It refuses somebody else's manifest.json. */
export async function bundleFilesIn(folder: string): Promise<string[]> {
  const present = existsSync(folder) ? await readdir(folder) : [];
  if (!present.includes(MANIFEST)) return [];
  const path = join(folder, MANIFEST);
  const manifest = parseManifest(await readFile(path));
  if (!manifest)
    throw new Error(`${path} is not a qhat model's; remove it or choose another --out`);
  const listed = filesIn(manifest).map((file) => file.name);
  return present.filter((name) => listed.includes(name));
}

/**
 * File names hold a checksum and the manifest comes last, so the folder holds a whole bundle,
 * old or new, at every moment. Only files that the old manifest listed are deleted.
 */
export async function writeBundle(folder: string, bundle: Files): Promise<void> {
  const stale = (await bundleFilesIn(folder)).filter((name) => !bundle.has(name));
  for (const [name, bytes] of bundle) await writeAtomically(join(folder, name), bytes);
  for (const name of stale) await rm(join(folder, name));
}
