import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { allFiles, MANIFEST, parseManifest } from "../manifest.js";
import type { Files } from "../worker/bindings.js";

/** Passes only a folder that is absent, is empty, or holds a bundle and nothing else. */
export async function checkReplaceable(folder: string): Promise<void> {
  if (!existsSync(folder)) return;
  const owned = await bundleFileNames(folder);
  const entries = await readdir(folder, { withFileTypes: true });
  const foreign = entries.find((entry) => entry.isDirectory() || !owned.has(entry.name));
  if (foreign) {
    throw new Error(
      `${folder} holds ${foreign.name}, which is not part of a qhat model; choose another --out`,
    );
  }
}

/** Writes beside `folder` and then swaps, so that nobody finds half a bundle there. */
export async function writeBundle(folder: string, bundle: Files): Promise<void> {
  const target = existsSync(folder) ? await realpath(folder) : resolve(folder);
  const fresh = `${target}.${randomUUID()}.partial`;
  const old = `${fresh}.old`;
  await mkdir(fresh, { recursive: true });
  try {
    for (const [name, bytes] of bundle) await writeFile(join(fresh, name), bytes);
    await checkReplaceable(target);
    if (existsSync(target)) await rename(target, old);
    await rename(fresh, target);
    await rm(old, { recursive: true, force: true });
  } finally {
    if (existsSync(old) && !existsSync(target)) await rename(old, target);
    await rm(fresh, { recursive: true, force: true });
  }
}

/** The names that the folder's manifest accounts for: none, unless it is a manifest of ours. */
async function bundleFileNames(folder: string): Promise<Set<string>> {
  try {
    const files = allFiles(parseManifest(await readFile(join(folder, MANIFEST))));
    return new Set([MANIFEST, ...files.map((file) => file.name)]);
  } catch {
    return new Set();
  }
}
