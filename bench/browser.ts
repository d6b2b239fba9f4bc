// One Chromium for the whole run, and a fresh profile for each job, so that no cache carries over.

import { chromium, type Browser } from "playwright-core";
import { watchMemory } from "./memory.ts";
import type { Job, Timing } from "./page/job.ts";
import { settings } from "./setup.ts";
import { serve, type Mounts } from "./site.ts";

export interface Run extends Timing {
  /** The libraries, runtimes and models that the page fetched. */
  files: string[];
  /** What the page added to its process at most. Only Linux tells. */
  peakBytes?: number;
}

export function launch(): Promise<Browser> {
  // With no name resolving, a library that reaches for its CDN fails and is not timed wrongly.
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"];
  return chromium.launch({ executablePath: settings.chromium, args });
}

export async function runJob(browser: Browser, mounts: Mounts, job: Job): Promise<Run> {
  const site = await serve(mounts);
  const page = await browser.newPage();
  try {
    await page.goto(site.url);
    const peak = await watchMemory(browser);
    const timing: Timing = await page.evaluate(
      `import("/page/measure.js").then(({ measure }) => measure(${JSON.stringify(job)}))`,
    );
    return { ...timing, files: [...site.served], peakBytes: peak() };
  } finally {
    await page.close();
    site.close();
  }
}
