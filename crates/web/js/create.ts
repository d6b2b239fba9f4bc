import { Connection } from "./connection.js";
import { Crew } from "./crew.js";
import {
  cpuBackend,
  forcedGpuBackend,
  hardwareGpuBackend,
  workers,
  type Backend,
} from "./device.js";
import { QhatError } from "./errors.js";
import { checkFallback } from "./fallback.js";
import { thresholdsFor } from "./manifest.js";
import { Model } from "./model.js";
import type { ModelFile } from "./protocol.js";
import { abortable } from "./signals.js";
import { Translator, type Traits } from "./translator.js";
import type { TranslatorOptions } from "./types.js";
import { checkTranslatorOptions } from "./validate.js";

/** An engine that can do what `readyFor` asks. */
interface Started {
  connection: Connection;
  traits: Traits;
  /** The files that it still lacks. */
  later: ModelFile[];
}

/** Loads a model into a worker of its own. */
export async function createTranslator(options: TranslatorOptions): Promise<Translator> {
  checkTranslatorOptions(options);
  options.signal?.throwIfAborted();
  const model = new Model(options);
  const started = await startOnChosenDevice(model, options).catch((error: unknown) => {
    model.close();
    throw error;
  });
  const ready = finish(model, started, options.signal);
  const translator = new Translator(started.connection, started.traits, ready, options.fallback);
  if (options.readyFor !== "assess") await orGiveUp(started.connection, ready);
  return translator;
}

async function startOnChosenDevice(model: Model, options: TranslatorOptions): Promise<Started> {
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
  /** Proves the backend on a sentence. */
  trial?: boolean;
}

function start(backend: Backend, model: Model, options: StartOptions): Promise<Started> {
  const size = workers(backend, options.threads);
  const connection = size > 1 ? new Crew(backend, size) : new Connection(backend);
  return orGiveUp(connection, abortable(load(connection, model, options), options.signal));
}

async function load(connection: Connection, model: Model, options: StartOptions): Promise<Started> {
  const { to, trial, readyFor, fallback } = options;
  const { textsAtOnce } = connection.backend;
  const manifest = await model.manifest;
  const { files, ...languages } = await connection.call({
    type: "start",
    manifest,
    to,
    textsAtOnce,
  });
  checkFallback(fallback, languages);
  await model.begin(files);

  const assess = readyFor === "assess";
  const later = files.filter(({ stage }) => assess && stage === "decoder");
  const now = files.filter((file) => !later.includes(file));
  await deliver(model, now, connection);
  if (trial) await prove(connection, assess);
  const traits = { ...languages, thresholds: thresholdsFor(manifest, languages.to) };
  return { connection, traits, later };
}

/** A GPU compiles its shaders at first use, which is where a bad driver fails. */
async function prove(connection: Connection, assess: boolean): Promise<void> {
  const options = { gate: "warn", assess } as const;
  try {
    await connection.call({ type: "run", texts: ["Good morning."], options, stream: false });
  } catch (cause) {
    throw new QhatError("device", "the trial sentence failed", { cause });
  }
}

async function finish(model: Model, { connection, later }: Started, signal?: AbortSignal) {
  const work = connection.begin(signal);
  try {
    const loading = deliver(model, later, connection).then(() => model.keepManifest());
    await abortable(loading, work.signal);
  } finally {
    work.end();
    model.close();
  }
}

function deliver(model: Model, files: ModelFile[], connection: Connection): Promise<unknown> {
  const add = (file: ModelFile) =>
    model.deliver(file, (bytes) =>
      connection.call({ type: "add", name: file.name, bytes }, { transfer: [bytes.buffer] }),
    );
  return Promise.all(files.map(add));
}

async function orGiveUp<T>(connection: Connection, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (error) {
    connection.close(new QhatError("destroyed", "loading was given up"));
    throw error;
  }
}
