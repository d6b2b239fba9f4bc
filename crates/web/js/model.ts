import type { Bytes } from "./chunks.js";
import { Claims } from "./claims.js";
import { Downloader } from "./downloader.js";
import { QhatError } from "./errors.js";
import { findManifest } from "./find-manifest.js";
import { fileUrl, resolveFolder } from "./location.js";
import { filesIn, parseManifest } from "./manifest.js";
import { ModelCache } from "./model-cache.js";
import type { ModelFile, Replies, StagedFile } from "./protocol.js";
import type { TranslatorOptions } from "./types.js";

/** Browsers open six connections to a host, and the engine's own files need some. */
const MAX_PREFETCHED = 4;
/** Wrong bytes may be the transfer's fault once. Twice, they are the server's. */
const MAX_DOWNLOADS = 2;

interface Copy {
  bytes: Bytes;
  cached: boolean;
}

/** The files of one bundle, from the cache or the server. */
export class Model {
  readonly manifest: Promise<Bytes>;
  readonly #folder: URL;
  readonly #cache: Promise<ModelCache | undefined>;
  readonly #downloader = new Downloader();
  readonly #claims = new Claims();
  readonly #copies = new Map<string, Promise<Copy>>();
  readonly #loaded = new Map<string, number>();
  /** The decoder waits for it, and so downloads while the engine unpacks the encoder. */
  readonly #encoderHasCome: Promise<void>;
  #needed: ModelFile[] = [];

  /** With `manifest`, it is that very model, whatever the server has by now. */
  constructor(
    private readonly options: TranslatorOptions,
    manifest?: Bytes,
  ) {
    this.#folder = resolveFolder(options.modelUrl);
    this.#cache = ModelCache.open(options);
    this.manifest = this.#cache.then(
      (it) => manifest ?? findManifest(this.#folder, it, this.#downloader),
    );
    // Only a head start can be lost. The engine reads the manifest too, and names its fault.
    this.#encoderHasCome = this.#prefetch("tokeniser", "encoder").catch(() => undefined);
    if (options.readyFor !== "assess") {
      this.#encoderHasCome.then(() => this.#prefetch("decoder")).catch(() => undefined);
    }
  }

  /** The engine has accepted the manifest. Progress is counted over these files. */
  async begin(files: ModelFile[]): Promise<void> {
    this.#needed = files;
    this.#report();
    // An older model stays usable offline until this one is whole.
    if (!(await (await this.#cache)?.readManifest(this.#folder))) await this.keepManifest();
  }

  /** Lends a file to the engine, which checks it. Only bytes that pass are cached. */
  async deliver(file: StagedFile, lend: (bytes: Bytes) => Promise<Replies["add"]>): Promise<void> {
    if (file.stage === "decoder") await this.#encoderHasCome;
    let copy = await this.#read(file);
    for (let downloads = 0; ; copy = await this.#replace(file)) {
      const { bytes, fault } = await lend(copy.bytes);
      if (!fault) return this.#keep(file, { ...copy, bytes });
      if (!copy.cached && ++downloads === MAX_DOWNLOADS) {
        throw new QhatError("invalid-model", fault);
      }
    }
  }

  async keepManifest(): Promise<void> {
    await (await this.#cache)?.writeManifest(this.#folder, await this.manifest);
  }

  /** Stops whatever is still downloading, and lets go of the bytes. */
  close(): void {
    this.#needed = [];
    this.#downloader.abort();
    this.#claims.close();
    this.#copies.clear();
  }

  /** Starts on the files that every language needs, while the engine is still compiling. */
  async #prefetch(...parts: ("tokeniser" | "encoder" | "decoder")[]): Promise<void> {
    const manifest = parseManifest(await this.manifest);
    const files = filesIn(parts.map((part) => manifest?.[part]));
    await Promise.all(files.slice(0, MAX_PREFETCHED).map((file) => this.#read(file)));
  }

  #read(file: ModelFile): Promise<Copy> {
    const copy = this.#copies.get(file.name) ?? this.#find(file);
    this.#copies.set(file.name, copy);
    return copy;
  }

  async #find(file: ModelFile): Promise<Copy> {
    const cache = await this.#cache;
    if (cache) await this.#claims.take(file.sha256);
    const bytes = await cache?.readFile(file, (loaded) => this.#advance(file, loaded));
    if (!bytes) return this.#download(file);
    this.#claims.release(file.sha256);
    return { bytes, cached: true };
  }

  async #download(file: ModelFile): Promise<Copy> {
    const url = fileUrl(this.#folder, file.name);
    const onProgress = (loaded: number) => this.#advance(file, loaded);
    return { bytes: await this.#downloader.read(url, file.size, onProgress), cached: false };
  }

  async #replace(file: ModelFile): Promise<Copy> {
    await (await this.#cache)?.deleteFile(file);
    return this.#download(file);
  }

  async #keep(file: ModelFile, { bytes, cached }: Copy): Promise<void> {
    if (!cached) await (await this.#cache)?.writeFile(file, bytes);
    this.#claims.release(file.sha256);
  }

  /** Progress never runs backwards, even when a download starts again. */
  #advance({ name }: ModelFile, loaded: number): void {
    this.#loaded.set(name, Math.max(loaded, this.#loaded.get(name) ?? 0));
    this.#report();
  }

  #report(): void {
    if (this.#needed.length === 0) return;
    const progress = { loaded: 0, total: 0 };
    for (const { name, size } of this.#needed) {
      progress.loaded += this.#loaded.get(name) ?? 0;
      progress.total += size;
    }
    this.options.onProgress?.(progress);
  }
}
