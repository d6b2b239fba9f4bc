import { randomUUID } from "node:crypto";
import { statSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";

/** WebAssembly can hold no larger array. */
const MAX_FILE_BYTES = 2 ** 31 - 1;

export function checkSize(name: string, size: number): void {
  if (size <= MAX_FILE_BYTES) return;
  throw new Error(`${name} has ${size} bytes; over 2 GiB, only the native qhat can convert it`);
}

export async function readIfPresent(path: string): Promise<Buffer | undefined> {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found) return undefined;
  checkSize(path, found.size);
  return readFile(path);
}

/** Readers find the old file or the new one, never a part. */
export async function writeAtomically(path: string, bytes: Uint8Array): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await writeFile(partial, bytes);
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
}
