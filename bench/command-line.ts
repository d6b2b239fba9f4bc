// Runs one job in a fresh process, which reads lines and writes a JSON result for each.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Run } from "./browser.ts";
import type { Job, Output } from "./page/job.ts";
import { settings } from "./setup.ts";

export async function runCommand(peerModel: string, job: Job): Promise<Run> {
  const opened = performance.now();
  const [program, args] = command(peerModel, job);
  const child = spawn(program, args, { stdio: ["pipe", "pipe", "inherit"] });
  const results = createInterface(child.stdout)[Symbol.asyncIterator]();

  async function receive(): Promise<Output> {
    const { done, value } = await results.next();
    if (done) throw new Error(`${program} stopped early.`);
    const { text, sentences } = JSON.parse(value) as { text: string; sentences: Output[] };
    return { text, tokens: sentences.reduce((sum, { tokens }) => sum + tokens, 0) };
  }
  async function singly(lines: string[]): Promise<Output[]> {
    const outputs = [];
    for (const line of lines) {
      child.stdin.write(`${line}\n`);
      outputs.push(await receive());
    }
    return outputs;
  }
  async function atOnce(lines: string[]): Promise<Output[]> {
    child.stdin.end(`${lines.join("\n")}\n`);
    const outputs = [];
    while (outputs.length < lines.length) outputs.push(await receive());
    return outputs;
  }

  try {
    await singly(job.warmUp);
    const started = performance.now();
    const outputs = await (job.work === "document" ? atOnce : singly)(job.lines);
    return { loadMs: started - opened, workMs: performance.now() - started, outputs, files: [] };
  } finally {
    child.kill();
  }
}

function command(peerModel: string, job: Job): [string, string[]] {
  const { system, work, warmUp, lines, threads, beam = 1 } = job;
  const search = ["--threads", `${threads}`, "--beam", `${beam}`];
  if (system === "qhat") {
    const everyLine = ["--lines", "--json", "--gate", "warn"];
    return [settings.cli!, ["translate", "--model", settings.bundle, ...everyLine, ...search]];
  }
  const singly = warmUp.length + (work === "document" ? 0 : lines.length);
  return [settings.python, ["bench/ctranslate.py", peerModel, "--singly", `${singly}`, ...search]];
}
