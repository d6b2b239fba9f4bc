import type { Bytes } from "./chunks.js";
import { Downloader } from "./downloader.js";
import { fileUrl } from "./location.js";
import { MANIFEST, parseManifest } from "./manifest.js";
import type { ModelCache } from "./model-cache.js";

/** How long a server may take to offer a newer model than the cached one. */
const UPDATE_PATIENCE_MS = 4000;

/** The server's manifest, or the cached one when the server is away, slow or a sign-in page. */
export async function findManifest(
  folder: URL,
  cache: ModelCache | undefined,
  downloader: Downloader,
): Promise<Bytes> {
  const url = fileUrl(folder, MANIFEST);
  const cached = await cache?.readManifest(folder);
  if (!cached) return downloader.read(url);

  const impatient = new Downloader({ retryDelaysMs: [] });
  const timer = setTimeout(() => impatient.abort(), UPDATE_PATIENCE_MS);
  const fresh = await impatient.read(url).catch(() => undefined);
  clearTimeout(timer);
  impatient.abort();
  return fresh && parseManifest(fresh) ? fresh : cached;
}
