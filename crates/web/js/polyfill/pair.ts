import { Downloader } from "../downloader.js";
import { QhatError } from "../errors.js";
import { findManifest } from "../find-manifest.js";
import { resolveFolder } from "../location.js";
import { parseManifest } from "../manifest.js";
import { ModelCache } from "../model-cache.js";
import type { TranslatorOptions } from "../types.js";
import { optionsFor } from "./settings.js";

export interface PairOptions {
  sourceLanguage: string;
  targetLanguage: string;
}

/** Two language tags, fitted to the languages that models are named for. */
export class Pair {
  readonly from: string;
  readonly to: string;
  readonly isIdentity: boolean;
  readonly options: TranslatorOptions;

  /** A missing tag is a TypeError, and a malformed one a RangeError. */
  constructor({ sourceLanguage, targetLanguage }: PairOptions) {
    const [source, target] = [new Intl.Locale(sourceLanguage), new Intl.Locale(targetLanguage)];
    this.from = source.language;
    this.to = target.language;
    this.isIdentity =
      this.from === this.to && source.maximize().script === target.maximize().script;
    this.options = optionsFor(this.from, this.to);
  }

  /** Why there is no model for it, if there is none. Only the manifest is fetched. */
  async obstacle(): Promise<string | undefined> {
    const folder = resolveFolder(this.options.modelUrl);
    const downloader = new Downloader();
    try {
      const cache = await ModelCache.open(this.options);
      const manifest = parseManifest(await findManifest(folder, cache, downloader));
      if (!manifest) return `${folder.href} holds no model`;
      const fits = manifest.from === this.from && Object.hasOwn(manifest.targets, this.to);
      return fits ? undefined : `the model in ${folder.href} has other languages`;
    } catch (error) {
      if (error instanceof QhatError && error.code === "invalid-model") return error.message;
      throw error;
    } finally {
      downloader.abort();
    }
  }

  async isCached(): Promise<boolean> {
    const { origin, pathname } = resolveFolder(this.options.modelUrl);
    const models = (await (await ModelCache.open(this.options))?.list()) ?? [];
    const model = models.find(({ modelUrl }) => modelUrl === origin + pathname);
    return model?.from === this.from && model.targets.includes(this.to);
  }
}
