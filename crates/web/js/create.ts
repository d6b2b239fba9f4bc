import type { Bytes } from "./chunks.js";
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
import type { StartGpu } from "./offload.js";
import type { StagedFile } from "./protocol.js";
import { abortable, onAbort } from "./signals.js";
import { Translator, type Traits } from "./translator.js";
import type { TranslatorOptions } from "./types.js";
import { checkTranslatorOptions } from "./validate.js";

/** An engine that can do what `readyFor` asks. */
interface Started {
  connection: Connection;
  traits: Traits;
  /** The files that it still lacks. */
  later: StagedFile[];
}

/** Loads a model into a worker of its own. */
export async function createTranslator(options: TranslatorOptions): Promise<Translator> {
  checkTranslatorOptions(options);
  options.signal?.throwIfAborted();
  const model = new Model(options);
  const started = await chosenBackend(options)
    .then((backend) => start(backend, model, options))
    .catch((error: unknown) => {
      model.close();
      throw error;
    });
  const { connection, traits } = started;
  const ready = finish(model, started, options.signal);
  const { device = "auto", fallback } = options;
  const startGpu =
    device === "auto" ? gpuStarter((await model.manifest).slice(), options) : undefined;
  const translator = new Translator(connection, traits, ready, fallback, startGpu);
  if (options.readyFor !== "assess") await orGiveUp(connection, ready);
  return translator;
}

async function chosenBackend({ device, signal }: TranslatorOptions): Promise<Backend> {
  return device === "webgpu" ? abortable(forcedGpuBackend(), signal) : cpuBackend();
}

/** The files come from the browser's cache, so without that there is no second engine. */
function gpuStarter(manifest: Bytes, { modelUrl, to, cacheModel }: TranslatorOptions): StartGpu {
  return async (signal) => {
    const backend = cacheModel !== false && (await hardwareGpuBackend());
    if (!backend) return undefined;
    const options = { modelUrl, to, signal };
    const model = new Model(options, manifest);
    const { connection } = await start(backend, model, options).finally(() => model.close());
    onAbort(signal, () => connection.close(new QhatError("destroyed", "the GPU was given up")));
    return connection;
  };
}

function start(backend: Backend, model: Model, options: TranslatorOptions): Promise<Started> {
  const size = workers(backend, options.threads);
  const connection = size > 1 ? new Crew(backend, size) : new Connection(backend);
  return orGiveUp(connection, abortable(load(connection, model, options), options.signal));
}

async function load(
  connection: Connection,
  model: Model,
  options: TranslatorOptions,
): Promise<Started> {
  const { to, readyFor, fallback } = options;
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
  const traits = { ...languages, thresholds: thresholdsFor(manifest, languages.to) };
  return { connection, traits, later };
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

function deliver(model: Model, files: StagedFile[], connection: Connection): Promise<unknown> {
  const add = (file: StagedFile) =>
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
