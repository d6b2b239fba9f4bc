// The environment, as Hugging Face's tools read it.

import { homedir } from "node:os";
import { join } from "node:path";

export function hubHome(): string {
  const caches = setting("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
  return setting("HF_HOME") ?? join(caches, "huggingface");
}

/** An empty variable counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}
