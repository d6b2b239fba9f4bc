// The environment, as Hugging Face's tools read it.

import { setGlobalProxyFromEnv } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { getCACertificates, setDefaultCACertificates } from "node:tls";

export function hubHome(): string {
  const caches = setting("XDG_CACHE_HOME") ?? join(homedir(), ".cache");
  return setting("HF_HOME") ?? join(caches, "huggingface");
}

/** An empty variable counts as unset. */
export function setting(name: string): string | undefined {
  return process.env[name] || undefined;
}

/** Left to itself, Node ignores a company's proxy and its certificate. */
export function useSystemNetwork(): void {
  setGlobalProxyFromEnv();
  setDefaultCACertificates([...getCACertificates("default"), ...getCACertificates("system")]);
}
