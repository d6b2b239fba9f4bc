// Trains the article's standard translator in qhat and in PyTorch by turns.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { OUT, python } from "./setup.ts";

const [WORDS, BATCH, TOKENS] = [5000, 64, 14];
/** Each turn takes this many steps to warm up, and as many again on the clock. */
const STEPS = 12;
const ROUNDS = 3;
const THREADS = String(availableParallelism());
const [CLI = "qhat", DEVICE = "cpu"] = process.argv.slice(2);
const PEER_DEVICE = DEVICE === "wgpu" ? "cuda" : "cpu";
const FOLDER = join(OUT, "training");

/** Lines that fill the vocabulary, each one token short of its length with the end token. */
function writeCorpus(path: string, lines: number): void {
  const line = (_: unknown, row: number): string =>
    Array.from({ length: TOKENS - 1 }, (_, at) => `w${((row * TOKENS + at) * 7919) % 5003}`).join(
      " ",
    );
  writeFileSync(path, Array.from({ length: lines }, line).join("\n"));
}

function qhatSpeed(): number {
  const [corpus, validation, config, run] = ["corpus", "validation", "config.toml", "run"].map(
    (name) => join(FOLDER, name),
  ) as [string, string, string, string];
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER, { recursive: true });
  writeCorpus(corpus, 2 * STEPS * BATCH);
  writeCorpus(validation, 1);
  writeFileSync(config, `epochs = 1\nbatch_size = ${BATCH}\nvalidate_every = ${STEPS}`);
  const flags = {
    src: corpus,
    ref: corpus,
    "valid-src": validation,
    "valid-ref": validation,
    config,
    out: run,
    device: DEVICE,
    threads: THREADS,
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
  execFileSync(CLI, ["train", "translator", ...args], { stdio: "pipe" });
  const [, timed = ""] = readFileSync(join(run, "metrics.jsonl"), "utf8").split("\n");
  return (JSON.parse(timed) as { tokensPerSecond: number }).tokensPerSecond;
}

const speeds = { qhat: [] as number[], peer: [] as number[] };
let version = "";
for (let round = 0; round < ROUNDS; round++) {
  speeds.qhat.push(qhatSpeed());
  const sizes = [WORDS, BATCH, TOKENS, STEPS, THREADS].map(String);
  const printed = python(["bench/training.py", ...sizes, PEER_DEVICE]).split(" ");
  speeds.peer.push(Number(printed[0]));
  version = printed[1] ?? "";
}

const [ours, theirs] = [speeds.qhat, speeds.peer].map((all) => {
  const sorted = all.map(Math.round).sort((left, right) => left - right);
  const median = sorted[ROUNDS >> 1] ?? NaN;
  return { median, text: `${median} (${sorted[0]} to ${sorted.at(-1)})` };
});
if (ours && theirs) {
  console.log(
    `| Target tokens/s, ${DEVICE}, ${THREADS} threads | PyTorch ${version} | qhat | Ratio |`,
  );
  console.log("|---|---|---|---|");
  console.log(
    `| Training | ${theirs.text} | ${ours.text} | ${(ours.median / theirs.median).toFixed(2)}× |`,
  );
}
