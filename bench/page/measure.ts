// Runs one job in a fresh page, on the page's own clock.

import type { Job, Output, System, Timing } from "./job.ts";

export async function measure(job: Job): Promise<Timing> {
  const opened = performance.now();
  const adapter = await import(`/page/${job.system}.js`);
  const system: System = await adapter.load(job);
  const loadMs = performance.now() - opened;

  if (job.warmUp.length > 0) {
    // Translating first means that no download is still under way while q̂ is timed.
    await system.translate(job.warmUp.slice(0, 1));
    await work(system, job.work, job.warmUp.slice(1));
  }
  const started = performance.now();
  const outputs = await work(system, job.work, job.lines);
  return { loadMs, workMs: performance.now() - started, outputs };
}

async function work(system: System, kind: Job["work"], lines: string[]): Promise<Output[]> {
  if (kind === "document") return system.translate(lines);
  const outputs = [];
  for (const line of lines) {
    if (kind === "assess") await system.assess(line);
    else outputs.push(...(await system.translate([line])));
  }
  return outputs;
}
