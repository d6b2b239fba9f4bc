#!/usr/bin/env node
import { parseArgs } from "node:util";
import { messageOf } from "../errors.js";
import { pull } from "./pull.js";
import { useSystemNetwork } from "./settings.js";

const USAGE = `Usage: qhat pull [NAME|DIR] --out DIR [--to LANGUAGE] [--from LANGUAGE]
                 [--prefix TEXT] [--precision int|f32]

Turns a checkpoint into a model folder for createTranslator's modelUrl.

  NAME|DIR      a Hugging Face name (default: google-t5/t5-small) or a checkpoint folder
  --out         the folder to write; a model that is already there is replaced
  --to          the target language, or several with commas between them (default: the model's)
  --from        the source language (default: the model's)
  --prefix      what a fine-tune expects before each source; with it, --from and --to are believed
  --precision   int (default) is small and fast; f32 keeps the weights as they are

Translating and training are commands of the native qhat, which cargo installs.

HF_ENDPOINT, HF_HOME, HF_HUB_CACHE, HF_HUB_OFFLINE and HF_TOKEN work as in Hugging Face's tools.`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      out: { type: "string" },
      to: { type: "string" },
      from: { type: "string" },
      prefix: { type: "string" },
      precision: { type: "string", default: "int" },
      help: { type: "boolean", short: "h" },
    },
  });
  const { out, to, from, prefix, precision, help } = values;
  const [command, source, surplus] = positionals;

  if (help) return console.log(USAGE);
  if (command === undefined) throw new Error(`a command is needed\n\n${USAGE}`);
  if (command !== "pull") throw new Error(`unknown command "${command}"\n\n${USAGE}`);
  if (surplus !== undefined) throw new Error(`unexpected argument "${surplus}"`);
  if (!out) throw new Error("--out DIR is needed: the folder to write the model to");
  if (precision !== "int" && precision !== "f32") {
    throw new Error(`--precision must be int or f32, not "${precision}"`);
  }
  useSystemNetwork();
  await pull({ source, out, to, from, prefix, precision });
}

try {
  await main();
} catch (error) {
  console.error(`qhat: ${messageOf(error)}`);
  process.exitCode = 1;
}
