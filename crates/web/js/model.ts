import { Downloader } from "./downloader.js";
import { QhatError } from "./errors.js";
import { MANIFEST, parseManifest, sharedFiles } from "./manifest.js";
import { nodeModule } from "./platform.js";
import type { ModelFile } from "./protocol.js";
import type { Progress } from "./types.js";

/** Browsers open six connections to a host, and the engine's own files need some. */
const MAX_PREFETCHED = 4;

/** The files of one bundle. Each is downloaded once, however many engines ask for it. */
export class Model {
  readonly manifest: Promise<Uint8Array>;
  readonly #folder: URL;
  readonly #downloader = new Downloader();
  readonly #downloads = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
  readonly #loaded = new Map<string, number>();
  #needed: ModelFile[] = [];

  constructor(
    location: string | URL,
    private readonly onProgress?: (progress: Progress) => void,
  ) {
    this.#folder = resolveFolder(location);
    this.manifest = this.#downloader.read(this.#url(MANIFEST));
    this.#prefetch().catch(() => {
      // Only a head start was lost. The engine reads the manifest too, and names its fault.
    });
  }

  /** Sets the files that progress is counted over. */
  expect(files: ModelFile[]): void {
    this.#needed = files;
    this.#report();
  }

  read({ name, size }: ModelFile): Promise<Uint8Array<ArrayBuffer>> {
    const download =
      this.#downloads.get(name) ??
      this.#downloader.read(this.#url(name), size, (loaded) => {
        this.#loaded.set(name, loaded);
        this.#report();
      });
    this.#downloads.set(name, download);
    return download;
  }

  /** Stops whatever is still downloading. */
  close(): void {
    this.#needed = [];
    this.#downloader.abort();
  }

  /** Starts on the files that every language needs, while the engine is still compiling. */
  async #prefetch(): Promise<void> {
    const files = sharedFiles(parseManifest(await this.manifest));
    await Promise.all(files.slice(0, MAX_PREFETCHED).map(async (file) => this.read(file)));
  }

  #report(): void {
    if (this.#needed.length === 0) return;
    const progress = { loaded: 0, total: 0 };
    for (const { name, size } of this.#needed) {
      progress.loaded += this.#loaded.get(name) ?? 0;
      progress.total += size;
    }
    this.onProgress?.(progress);
  }

  #url(name: string): URL {
    return new URL(encodeURIComponent(name) + this.#folder.search, this.#folder);
  }
}

function resolveFolder(location: string | URL): URL {
  const isPath = typeof location === "string" && !/^(https?|file):/i.test(location);
  const scope = globalThis as { document?: Document; location?: Location };
  try {
    const folder =
      nodeModule && isPath
        ? nodeModule("node:url").pathToFileURL(location)
        : new URL(location, scope.document?.baseURI ?? scope.location?.href);
    // Without the slash, the files would be looked for beside the folder.
    if (!folder.pathname.endsWith("/")) folder.pathname += "/";
    return new URL(`./${folder.search}`, folder);
  } catch (cause) {
    const message = `modelUrl "${String(location)}" is not the address of a folder`;
    throw new QhatError("invalid-option", message, { cause });
  }
}
