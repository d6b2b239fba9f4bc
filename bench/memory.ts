// The peak memory of a page and its workers, which share one process.

import { readFileSync } from "node:fs";
import type { Browser } from "playwright-core";

/** Gives a function that tells how far any page's process has grown since this call, at most. */
export async function watchMemory(browser: Browser): Promise<() => number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const renderers = processInfo.filter(({ type }) => type === "renderer");
  const before = renderers.map(({ id }) => [id, peakBytes(id)] as const);
  return () => Math.max(...before.map(([id, bytes]) => peakBytes(id) - bytes || 0));
}

/** NaN for a process that has ended, and on any system but Linux. */
function peakBytes(process: number): number {
  try {
    const status = readFileSync(`/proc/${process}/status`, "utf8");
    return Number(/VmHWM:\s*(\d+)/.exec(status)?.[1]) * 1024;
  } catch {
    return NaN;
  }
}
