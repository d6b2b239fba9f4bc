// Downloads from the Hugging Face hub, through the cache that its own tools use.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { Downloader } from "../downloader.js";
import { messageOf } from "../errors.js";
import type { ModelFile } from "../protocol.js";
import type { Checkpoint, Files } from "../worker/bindings.js";
import { writeAtomically } from "./files.js";
import { withProgress } from "./progress.js";

export async function fetchCheckpoint({ repo, revision, files }: Checkpoint): Promise<Files> {
  const cache = setting("HF_HUB_CACHE") ?? join(hubHome(), "hub");
  const snapshot = join(cache, `models--${repo.replace("/", "--")}`, "snapshots", revision);
  const endpoint = (setting("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, "");
  if (!URL.canParse(endpoint)) throw new Error(`HF_ENDPOINT is not a URL: "${endpoint}"`);

  const checkpoint: Files = new Map();
  for (const file of files) {
    const path = join(snapshot, file.name);
    let bytes: Uint8Array | undefined = await readFile(path).catch(() => undefined);
    if (!bytes || faultOf(bytes, file)) {
      bytes = await download(new URL(`${endpoint}/${repo}/resolve/${revision}/${file.name}`), file);
      await keep(path, bytes);
    }
    checkpoint.set(file.name, bytes);
  }
  return checkpoint;
}

async function download(url: URL, file: ModelFile): Promise<Uint8Array> {
  if (/^(1|on|yes|true)$/i.test(setting("HF_HUB_OFFLINE") ?? "")) {
    throw new Error(`${file.name} is not in the cache, and HF_HUB_OFFLINE forbids downloading it`);
  }
  const downloader = new Downloader({ headers: await authorization() });
  try {
    const bytes = await withProgress(file.name, file.size, (onProgress) =>
      downloader.read(url, file.size, onProgress),
    );
    const fault = faultOf(bytes, file);
    if (fault) throw new Error(`${url.href} ${fault}`);
    return bytes;
  } finally {
    downloader.abort();
  }
}

function faultOf(bytes: Uint8Array, { size, sha256 }: ModelFile): string | undefined {
  const actual = createHash("sha256").update(bytes).digest("hex");
  if (actual === sha256) return undefined;
  if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    return "is an HTML page, not the model's file";
  }
  return bytes.length < size
    ? `is cut short: it has ${bytes.length} of ${size} bytes`
    : `is corrupt: its SHA-256 is ${actual}, not ${sha256}`;
}

/** A cache that cannot be written costs a second download later, and is no reason to stop. */
async function keep(path: string, bytes: Uint8Array): Promise<void> {
  try {
    await writeAtomically(path, bytes);
  } catch (error) {
    console.error(`qhat: could not cache ${path}: ${messageOf(error)}`);
  }
}

/** fetch drops this header when a redirect leads to another origin. */
async function authorization(): Promise<Record<string, string>> {
  const stored = () => readFile(join(hubHome(), "token"), "utf8").catch(() => "");
  const token = (setting("HF_TOKEN") ?? (await stored())).trim();
  // fetch would refuse it too, but with the secret in its message.
  if (/[^!-~]/.test(token)) throw new Error("the Hugging Face token holds an invalid character");
  return token ? { authorization: `Bearer ${token}` } : {};
}

function hubHome(): string {
  const caches = setting("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
  return setting("HF_HOME") ?? join(caches, "huggingface");
}

/** An empty variable counts as unset. */
function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}
