import { Connection } from "./connection.js";
import { cpuBackend, forcedGpuBackend, hardwareGpuBackend, type Backend } from "./device.js";
import { QhatError } from "./errors.js";
import { Model } from "./model.js";
import { Translator } from "./translator.js";
import type { TranslatorOptions } from "./types.js";
import { checkTranslatorOptions } from "./validate.js";

/** Loads a model into a worker of its own. */
export async function createTranslator(options: TranslatorOptions): Promise<Translator> {
  checkTranslatorOptions(options);
  options.signal?.throwIfAborted();
  const model = new Model(options.modelUrl, options.onProgress);
  try {
    return await startOnChosenDevice(model, options);
  } finally {
    model.close();
  }
}

async function startOnChosenDevice(model: Model, options: TranslatorOptions): Promise<Translator> {
  const { device = "auto", signal } = options;
  if (device === "webgpu") {
    return start(await abortable(forcedGpuBackend(), signal), model, options);
  }
  const gpu = device === "auto" && (await abortable(hardwareGpuBackend(), signal));
  if (gpu) {
    try {
      return await start(gpu, model, { ...options, trial: true });
    } catch (error) {
      // Any other fault would be the same on the CPU.
      if (!(error instanceof QhatError && error.code === "device")) throw error;
    }
  }
  return start(cpuBackend(), model, options);
}

interface StartOptions extends TranslatorOptions {
  /** Proves the backend on a sentence, and leaves the model's bytes for another if it fails. */
  trial?: boolean;
}

async function start(backend: Backend, model: Model, options: StartOptions): Promise<Translator> {
  const connection = new Connection(backend);
  try {
    return await abortable(load(connection, model, options), options.signal);
  } catch (error) {
    connection.close(new QhatError("destroyed", "loading was given up"));
    throw error;
  }
}

async function load(connection: Connection, model: Model, { to, trial }: StartOptions) {
  const manifest = await model.manifest;
  const { files, ...languages } = await connection.call({ type: "start", manifest, to });
  model.expect(files);
  await Promise.all(
    files.map(async (file) => {
      const bytes = await model.read(file);
      const transfer = trial ? [] : [bytes.buffer];
      await connection.call({ type: "add", name: file.name, bytes }, { transfer });
    }),
  );
  const translator = new Translator(connection, languages);
  if (trial) await prove(translator);
  return translator;
}

/** A GPU compiles its shaders at first use, which is where a bad driver fails. */
async function prove(translator: Translator): Promise<void> {
  try {
    await translator.translate("Good morning.", { gate: "warn" });
  } catch (cause) {
    throw new QhatError("device", "the trial sentence failed", { cause });
  }
}

function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason as Error);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}
