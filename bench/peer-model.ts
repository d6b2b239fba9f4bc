// Exports qhat's own checkpoint to the 8-bit ONNX files that Transformers.js loads.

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

/** The folder of the peer's model, which is exported once for each revision. */
export async function peerModel({ repo, revision }: Checkpoint): Promise<string> {
  const model = join(OUT, "onnx", revision);
  if (existsSync(model)) return model;

  console.error(`Exporting ${repo} to ONNX`);
  const checkpoint = python(["-c", DOWNLOAD, repo, revision, ...CHECKPOINT_FILES]);
  await mkdir(join(OUT, "onnx"), { recursive: true });
  const scratch = await mkdtemp(`${model}-`);
  try {
    const floats = join(scratch, "f32");
    const task = ["--task", "text2text-generation-with-past"];
    python([
      "-m",
      "optimum.commands.optimum_cli",
      "export",
      "onnx",
      ...task,
      "--model",
      checkpoint,
      floats,
    ]);

    const quantised = join(scratch, "q8");
    await cp(floats, quantised, { recursive: true, filter: (path) => !path.endsWith(".onnx") });
    await mkdir(join(quantised, "onnx"));
    for (const graph of GRAPHS) {
      const out = join(quantised, "onnx", `${graph}_quantized.onnx`);
      python(["-c", QUANTISE, join(floats, `${graph}.onnx`), out]);
    }
    await rename(quantised, model);
  } finally {
    await rm(scratch, { recursive: true });
  }
  return model;
}
