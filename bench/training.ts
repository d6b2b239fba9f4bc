// Trains the article's standard translator on the CPU, in qhat and in PyTorch by turns.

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
const FOLDER = join(OUT, "training");

// The same model and update, from PyTorch's fastest parts: oneDNN's LSTM and the fused Adam.
const PEER = `
import sys, time, torch
from torch import nn
words, batch, tokens, steps, threads = map(int, sys.argv[1:])
torch.set_num_threads(threads)
parts = nn.ModuleList([
    nn.Embedding(words, 500), nn.Embedding(words, 500), nn.LSTM(500, 500, 2, dropout=0.3),
    nn.LSTMCell(1000, 500), nn.LSTMCell(500, 500), nn.Linear(500, 1000, bias=False),
    nn.Linear(1500, 500, bias=False), nn.Linear(500, words), nn.Dropout(0.3)])
source_words, target_words, encoder, lower, upper, query, combine, output, drop = parts
adam = torch.optim.Adam(parts.parameters(), fused=True)
for step in range(2 * steps):
    if step == steps:
        start = time.perf_counter()
    source, target = torch.randint(words, (2, tokens, batch))
    states, (_, cells) = encoder(drop(embeddings := source_words(source)))
    memory = torch.cat([states, embeddings], 2).transpose(0, 1).contiguous()
    fed, outputs = torch.zeros(batch, 500), []
    below, above = [(cell.tanh(), cell) for cell in cells]
    for embedding in drop(target_words(target.roll(1, 0))):
        below = lower(torch.cat([embedding, fed], 1), below)
        above = upper(drop(below[0]), above)
        weights = (query(above[0])[:, None] @ memory.mT / 1000**0.5).softmax(2)
        fed = drop(combine(torch.cat([(weights @ memory)[:, 0], above[0]], 1)).tanh())
        outputs.append(fed)
    adam.zero_grad()
    nn.functional.cross_entropy(output(torch.cat(outputs)), target.flatten()).backward()
    nn.utils.clip_grad_norm_(parts.parameters(), 5.0)
    adam.step()
print(steps * batch * tokens / (time.perf_counter() - start), torch.__version__)`;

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
    device: "cpu",
    threads: THREADS,
  };
  const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, value]);
  execFileSync(process.argv[2] ?? "qhat", ["train", "translator", ...args], { stdio: "pipe" });
  const [, timed = ""] = readFileSync(join(run, "metrics.jsonl"), "utf8").split("\n");
  return (JSON.parse(timed) as { tokensPerSecond: number }).tokensPerSecond;
}

const speeds = { qhat: [] as number[], peer: [] as number[] };
let version = "";
for (let round = 0; round < ROUNDS; round++) {
  speeds.qhat.push(qhatSpeed());
  const printed = python(["-c", PEER, ...[WORDS, BATCH, TOKENS, STEPS, THREADS].map(String)]).split(
    " ",
  );
  speeds.peer.push(Number(printed[0]));
  version = printed[1] ?? "";
}

const [ours, theirs] = [speeds.qhat, speeds.peer].map((all) => {
  const sorted = all.map(Math.round).sort((left, right) => left - right);
  const median = sorted[ROUNDS >> 1] ?? NaN;
  return { median, text: `${median} (${sorted[0]} to ${sorted.at(-1)})` };
});
if (ours && theirs) {
  console.log(`| Target tokens/s, ${THREADS} threads | PyTorch ${version} | qhat | Ratio |`);
  console.log("|---|---|---|---|");
  console.log(
    `| Training | ${theirs.text} | ${ours.text} | ${(ours.median / theirs.median).toFixed(2)}× |`,
  );
}
