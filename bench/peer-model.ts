// Converts qhat's own checkpoint to the 8-bit files that each peer loads.

import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { OUT, python } from "./setup.ts";

interface Checkpoint {
  repo: string;
  revision: string;
}

const CHECKPOINT_FILES = ["config.json", "model.safetensors", "spiece.model", "tokenizer.json"];
const GRAPHS = ["encoder_model", "decoder_model_merged"];

const DOWNLOAD = `
import os, sys, huggingface_hub as hub
paths = [hub.hf_hub_download(sys.argv[1], name, revision=sys.argv[2]) for name in sys.argv[3:]]
print(os.path.dirname(paths[0]))`;

// The settings behind the q8 models that are published for Transformers.js.
const QUANTISE = `
import sys, onnxruntime.quantization as ort
ort.quantize_dynamic(*sys.argv[1:], per_channel=True, reduce_range=True, extra_options={"EnableSubgraph": True})`;

/** The checkpoint that `qhat pull` takes by default, from the built package. */
export async function defaultCheckpoint(): Promise<Checkpoint> {
  const wasm = await import(pathToFileURL("dist/wasm/pull/qhat.js").href);
  wasm.initSync({ module: await readFile("dist/wasm/pull/qhat_bg.wasm") });
  return wasm.checkpoint();
}

/** The folder of Transformers.js's model. */
export function onnxModel(checkpoint: Checkpoint): Promise<string> {
  return converted("onnx", checkpoint, async (source, target) => {
    const floats = `${target}-f32`;
    const exporter = ["-m", "optimum.commands.optimum_cli", "export", "onnx"];
    python([...exporter, "--task", "text2text-generation-with-past", "--model", source, floats]);
    await cp(floats, target, { recursive: true, filter: (path) => !path.endsWith(".onnx") });
    await mkdir(join(target, "onnx"));
    for (const graph of GRAPHS) {
      const out = join(target, "onnx", `${graph}_quantized.onnx`);
      python(["-c", QUANTISE, join(floats, `${graph}.onnx`), out]);
    }
  });
}

/** The folder of CTranslate2's model. */
export function ctranslateModel(checkpoint: Checkpoint): Promise<string> {
  return converted("ctranslate2", checkpoint, (source, target) => {
    const converter = ["-m", "ctranslate2.converters.transformers", "--quantization", "int8"];
    python([...converter, "--model", source, "--output_dir", target]);
    return cp(join(source, "spiece.model"), join(target, "spiece.model"), { dereference: true });
  });
}

/** Converts once for each revision, and keeps only a whole result. */
async function converted(
  format: string,
  { repo, revision }: Checkpoint,
  convert: (source: string, target: string) => Promise<void>,
): Promise<string> {
  const model = join(OUT, format, revision);
  if (existsSync(model)) return model;

  console.error(`Converting ${repo} to ${format}`);
  const source = python(["-c", DOWNLOAD, repo, revision, ...CHECKPOINT_FILES]);
  await mkdir(join(OUT, format), { recursive: true });
  const scratch = await mkdtemp(`${model}-`);
  try {
    await convert(source, join(scratch, "model"));
    await rename(join(scratch, "model"), model);
  } finally {
    await rm(scratch, { recursive: true });
  }
  return model;
}
