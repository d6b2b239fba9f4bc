// Checkpoints from the Hugging Face hub, through the cache that its own tools use.

import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../errors.js";
import type { Checkpoint, HubFile } from "../worker/bindings.js";
import { readIfPresent, writeAtomically } from "./files.js";
import { describe, download, faultOf } from "./hub-client.js";
import { hubHome, setting } from "./settings.js";

/** The branch of a checkpoint that is not pinned. */
const MAIN = "main";

/** One checkpoint's files, all from one revision. */
export class Repository {
  /** Without a pin, it is the one that the hub's first answer names. */
  revision: string | undefined;
  readonly #cache: string;
  readonly #isOffline = /^(1|on|yes|true)$/i.test(setting("HF_HUB_OFFLINE") ?? "");

  constructor(readonly checkpoint: Checkpoint) {
    const cache = setting("HF_HUB_CACHE") ?? join(hubHome(), "hub");
    this.#cache = join(cache, `models--${checkpoint.repo.replace("/", "--")}`);
    this.revision = checkpoint.revision ?? undefined;
  }

  /** A file that matches its pin or the hub's checksum, or undefined if the checkpoint lacks it. */
  async fetch(name: string): Promise<Uint8Array | undefined> {
    const { repo, files } = this.checkpoint;
    if (!files && this.#isOffline) return this.#fetchOffline(name);
    let file = files?.find((file) => file.name === name);
    if (!files) {
      const described = await describe(repo, this.revision ?? MAIN, name);
      this.revision ??= described?.commit;
      file = described?.file;
    }
    return file && this.#fetchChecked(this.revision ?? MAIN, file);
  }

  async #fetchChecked(revision: string, file: HubFile): Promise<Uint8Array> {
    const path = join(this.#cache, "snapshots", revision, file.name);
    const cached = await readFile(path).catch(() => undefined);
    if (cached && !faultOf(cached, file)) return cached;
    if (this.#isOffline) throw notCached(file.name);

    const bytes = await download(this.checkpoint.repo, revision, file);
    try {
      await writeAtomically(path, bytes);
      if (!this.checkpoint.files) await writeAtomically(this.#mainRef, Buffer.from(revision));
    } catch (error) {
      // That costs a second download later, and is no reason to stop.
      console.error(`qhat: could not cache ${path}: ${messageOf(error)}`);
    }
    return bytes;
  }

  /** With no hub to ask, the revision that was downloaded last is taken as it is. */
  async #fetchOffline(name: string): Promise<Uint8Array | undefined> {
    this.revision = (await readIfPresent(this.#mainRef))?.toString().trim();
    if (!this.revision) throw notCached(this.checkpoint.repo);
    return readIfPresent(join(this.#cache, "snapshots", this.revision, name));
  }

  get #mainRef(): string {
    return join(this.#cache, "refs", MAIN);
  }
}

function notCached(name: string): Error {
  return new Error(`${name} is not in the cache, and HF_HUB_OFFLINE forbids downloading it`);
}
