// Transformers.js in its fastest configuration.

import {
  AutoModelForSeq2SeqLM,
  AutoTokenizer,
  env,
  StoppingCriteria,
  type Tensor,
} from "@huggingface/transformers";
import type { Job, Output, System } from "./job.ts";

const PREFIX = "translate English to German: ";
const END_TOKEN = 1n;
const MAX_TOKENS = 256;

/** Left to itself, a batch goes on until all of its rows give the end token in the same step. */
class RowHasEnded extends StoppingCriteria {
  override _call(rows: number[][]): boolean[] {
    return rows.map((ids) => ids.some((id) => BigInt(id) === END_TOKEN));
  }
}

export async function load({ threads, batchSize = 1 }: Job): Promise<System> {
  configure(threads);
  const [tokenizer, model] = await Promise.all([
    AutoTokenizer.from_pretrained("peer"),
    AutoModelForSeq2SeqLM.from_pretrained("peer", { dtype: "q8", device: "wasm" }),
  ]);
  const tokenise = (lines: string[]) =>
    tokenizer(
      lines.map((line) => PREFIX + line),
      { padding: true },
    );

  async function translateBatch(lines: string[]): Promise<Output[]> {
    const search = { max_new_tokens: MAX_TOKENS, stopping_criteria: [new RowHasEnded()] };
    const rows = (await model.generate({ ...tokenise(lines), ...search })) as Tensor;
    return (rows.tolist() as bigint[][]).map((row) => {
      const end = row.indexOf(END_TOKEN);
      const ids = row.slice(1, end < 0 ? undefined : end + 1);
      return { text: tokenizer.decode(ids, { skip_special_tokens: true }), tokens: ids.length };
    });
  }

  return {
    translate: (lines) => inBatches(lines, batchSize, translateBatch),
    assess(line) {
      const { input_ids, attention_mask } = tokenise([line]);
      const feeds = { input_ids: input_ids.ort_tensor, attention_mask: attention_mask.ort_tensor };
      return model.sessions.model.run(feeds);
    },
  };
}

function configure(numThreads: number) {
  Object.assign(env, {
    allowLocalModels: true,
    allowRemoteModels: false,
    localModelPath: "/models/",
    useBrowserCache: false,
    useWasmCache: false,
  });
  // The plain runtime is faster than the default one, which is built with asyncify.
  const runtime = "/onnxruntime/ort-wasm-simd-threaded";
  Object.assign(env.backends.onnx.wasm!, {
    numThreads,
    wasmPaths: { mjs: `${runtime}.mjs`, wasm: `${runtime}.wasm` },
  });
}

/** Batches lines of like length, which wastes the least on padding. */
async function inBatches(
  lines: string[],
  size: number,
  translate: (batch: string[]) => Promise<Output[]>,
): Promise<Output[]> {
  const queue = [...lines.entries()].sort(([, a], [, b]) => a.length - b.length);
  const outputs: Output[] = [];
  while (queue.length > 0) {
    const batch = queue.splice(0, size);
    const translated = await translate(batch.map(([, line]) => line));
    batch.forEach(([index], row) => (outputs[index] = translated[row]!));
  }
  return outputs;
}
