// The two requests that the hub is sent.

import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Downloader, unreadable } from "../downloader.js";
import type { HubFile } from "../worker/bindings.js";
import { checkSize } from "./files.js";
import { withProgress } from "./progress.js";
import { hubHome, setting } from "./settings.js";

const MAX_REDIRECTS = 5;
const TIMEOUT_MS = 60_000;
const SHA1_DIGITS = 40;

/** The commit that `revision` stands for and what the file is there, if there is one. */
export async function describe(
  repo: string,
  revision: string,
  name: string,
): Promise<{ commit: string; file: HubFile } | undefined> {
  const url = addressOf(repo, revision, name);
  const { status, headers } = await head(url);
  if (status === 404 && headers.get("x-error-code") !== "RepoNotFound") return undefined;
  // The hub does not tell a private model from a missing one.
  if ([401, 403, 404].includes(status)) {
    throw new Error(`there is no model or folder ${repo}, or it needs HF_TOKEN (HTTP ${status})`);
  }
  if (status >= 400) throw new Error(`could not look up ${url.href}: HTTP ${status}`);

  const field = (what: string, pattern: RegExp, ...names: string[]): string => {
    const value = names.map((name) => headers.get(name)).find((value) => value !== null);
    const found = pattern.exec(value ?? "")?.[1];
    if (!found) throw new Error(`the answer for ${url.href} gives no ${what}`);
    return found;
  };
  const commit = field("revision", /^([\da-f]{40})$/, "x-repo-commit");
  const size = Number(field("size", /^(\d+)$/, "x-linked-size", "content-length"));
  const checksum = field(
    "checksum",
    /^(?:W\/)?"?([\da-f]{40}|[\da-f]{64})"?$/,
    "x-linked-etag",
    "etag",
  );
  checkSize(name, size);
  return { commit, file: { name, size, checksum } };
}

export async function download(repo: string, revision: string, file: HubFile): Promise<Uint8Array> {
  const url = addressOf(repo, revision, file.name);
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

export function faultOf(bytes: Uint8Array, { size, checksum }: HubFile): string | undefined {
  const isHeldByGit = checksum.length === SHA1_DIGITS;
  const hash = isHeldByGit
    ? createHash("sha1").update(`blob ${bytes.length}\0`)
    : createHash("sha256");
  const actual = hash.update(bytes).digest("hex");
  if (actual === checksum) return undefined;
  if (/^\s*<(!doctype|html)/i.test(new TextDecoder().decode(bytes.subarray(0, 256)))) {
    return "is an HTML page, not the model's file";
  }
  return bytes.length < size
    ? `is cut short: it has ${bytes.length} of ${size} bytes`
    : `is corrupt: its checksum is ${actual}, not ${checksum}`;
}

function addressOf(repo: string, revision: string, name: string): URL {
  const endpoint = (setting("HF_ENDPOINT") ?? "https://huggingface.co").replace(/\/+$/, "");
  if (!URL.canParse(endpoint)) throw new Error(`HF_ENDPOINT is not a URL: "${endpoint}"`);
  return new URL(`${endpoint}/${repo}/resolve/${revision}/${name}`);
}

/** Follows redirects within the hub. One that leads to its storage carries the description. */
async function head(first: URL): Promise<Response> {
  const headers = { ...(await authorization()), "accept-encoding": "identity" };
  for (let url = first, count = 0; count < MAX_REDIRECTS; count++) {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, {
      method: "HEAD",
      redirect: "manual",
      headers,
      signal,
    }).catch((error: unknown) => Promise.reject(unreadable(first, error)));
    const location = response.headers.get("location");
    if (!location || !/^\/(?!\/)/.test(location)) return response;
    url = new URL(first.origin + location);
  }
  throw new Error(`${first.href} redirects too often`);
}

/** fetch drops this header when a redirect leads to another origin. */
async function authorization(): Promise<Record<string, string>> {
  const stored = () => readFile(join(hubHome(), "token"), "utf8").catch(() => "");
  const token = (setting("HF_TOKEN") ?? (await stored())).trim();
  // fetch would refuse it too, but with the secret in its message.
  if (/[^!-~]/.test(token)) throw new Error("the Hugging Face token holds an invalid character");
  return token ? { authorization: `Bearer ${token}` } : {};
}
