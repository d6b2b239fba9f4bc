// The models that a browser keeps. A manifest is filed under its folder's address, and every other
// file under its checksum, so that models with a file in common store it once.

import { bytesOf, Receiver, streamOf, type Bytes } from "./chunks.js";
import { resolveFolder } from "./location.js";
import { filesFor, filesIn, parseManifest, type Manifest } from "./manifest.js";
import type { ModelFile } from "./protocol.js";
import type { CachedModel } from "./types.js";

const CACHE_NAME = "qhat-models";
// The Cache API wants addresses for keys. These are never fetched.
const MANIFESTS = "https://qhat.invalid/manifests/";
const FILES = "https://qhat.invalid/files/";

const manifestKey = ({ origin, pathname }: URL) =>
  MANIFESTS + encodeURIComponent(origin + pathname);
const fileKey = ({ sha256 }: ModelFile) => FILES + sha256;

/** Loading never depends on it: what it cannot read is not there, and what it cannot write is lost. */
export class ModelCache {
  private constructor(private readonly cache: Cache) {}

  /** Undefined in Node, on insecure pages, and where the user forbids storage. */
  static async open({ cacheModel = true } = {}): Promise<ModelCache | undefined> {
    const cache = cacheModel && (await attempt(() => caches.open(CACHE_NAME)));
    return cache ? new ModelCache(cache) : undefined;
  }

  async readManifest(folder: URL): Promise<Bytes | undefined> {
    const bytes = await this.#read(manifestKey(folder), 0);
    return bytes && parseManifest(bytes) && bytes;
  }

  /** Also drops the files that only the manifest before it listed. */
  async writeManifest(folder: URL, bytes: Bytes): Promise<void> {
    const earlier = await this.readManifest(folder);
    if (earlier?.join() === bytes.join()) return;
    await this.#write(manifestKey(folder), bytes);
    if (earlier) await attempt(() => this.#sweep());
  }

  /** The bytes may have been damaged since they were checked. */
  readFile(file: ModelFile, onProgress: (loaded: number) => void): Promise<Bytes | undefined> {
    return this.#read(fileKey(file), file.size, onProgress);
  }

  writeFile(file: ModelFile, bytes: Bytes): Promise<void> {
    return this.#write(fileKey(file), bytes);
  }

  async deleteFile(file: ModelFile): Promise<void> {
    await attempt(() => this.cache.delete(fileKey(file)));
  }

  async list(): Promise<CachedModel[]> {
    const stored = new Set(await this.#keys(FILES));
    const isStored = (file: ModelFile) => stored.has(fileKey(file));
    return Array.from(await this.#manifests(), ([modelUrl, manifest]) => ({
      modelUrl,
      from: manifest.from,
      targets: Object.keys(manifest.targets).filter((to) => filesFor(manifest, to).every(isStored)),
      size: filesIn(manifest).reduce((sum, file) => sum + (isStored(file) ? file.size : 0), 0),
    }));
  }

  async delete(folder: URL): Promise<boolean> {
    const existed = await this.cache.delete(manifestKey(folder));
    await this.#sweep();
    return existed;
  }

  /** Deletes the files that no manifest lists. */
  async #sweep(): Promise<void> {
    const stored = await this.#keys(FILES);
    const listed = new Set(filesIn([...(await this.#manifests()).values()]).map(fileKey));
    for (const key of stored) if (!listed.has(key)) await this.cache.delete(key);
  }

  /** By folder. */
  async #manifests(): Promise<Map<string, Manifest>> {
    const manifests = new Map<string, Manifest>();
    for (const key of await this.#keys(MANIFESTS)) {
      const bytes = await this.#read(key, 0);
      const manifest = bytes && parseManifest(bytes);
      if (manifest) manifests.set(decodeURIComponent(key.slice(MANIFESTS.length)), manifest);
    }
    return manifests;
  }

  async #keys(prefix: string): Promise<string[]> {
    return (await this.cache.keys()).map(({ url }) => url).filter((url) => url.startsWith(prefix));
  }

  #read(key: string, size: number, onProgress?: (loaded: number) => void) {
    return attempt(async () => {
      const response = await this.cache.match(key);
      return response && new Receiver(key, size, onProgress).receive(bytesOf(response.body));
    });
  }

  #write(key: string, bytes: Bytes): Promise<void> {
    return attempt(() => this.cache.put(key, new Response(streamOf(bytes))));
  }
}

async function attempt<T>(work: () => Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch {
    return undefined;
  }
}

/** The models that this browser has kept for this site. In Node there are none. */
export async function listModels(): Promise<CachedModel[]> {
  return (await (await ModelCache.open())?.list()) ?? [];
}

/** Frees a model's storage, but for files that another needs, and says whether it was cached. */
export async function deleteModel(modelUrl: string | URL): Promise<boolean> {
  const folder = resolveFolder(modelUrl);
  return (await (await ModelCache.open())?.delete(folder)) ?? false;
}
