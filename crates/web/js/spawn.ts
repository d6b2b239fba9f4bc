import { messageOf } from "./errors.js";
import { nodeModule } from "./platform.js";
import type { FromWorker, ModuleName, ToWorker } from "./protocol.js";

/** A browser's worker or Node's. */
export interface EngineWorker {
  postMessage(message: ToWorker, transfer: ArrayBuffer[]): void;
  terminate(): unknown;
}

// Bundlers find a worker only when its constructor call is spelled out like this.
const WEB_WORKERS: Record<ModuleName, () => Worker> = {
  simd128: () => new Worker(new URL("./worker/simd128.js", import.meta.url), { type: "module" }),
  relaxed: () => new Worker(new URL("./worker/relaxed.js", import.meta.url), { type: "module" }),
  webgpu: () => new Worker(new URL("./worker/webgpu.js", import.meta.url), { type: "module" }),
};

/** Starts a worker. Its death arrives as a "fatal" message, where the platform tells of it. */
export function spawn(module: ModuleName, receive: (message: FromWorker) => void): EngineWorker {
  const fail = (message: string) => receive({ type: "fatal", message });

  if (nodeModule) {
    const script = new URL(
      /* webpackIgnore: true */ /* @vite-ignore */ "./worker/node.js",
      import.meta.url,
    );
    const threads = nodeModule("node:worker_threads");
    // Flags of the parent, such as --input-type, can stop a worker from starting.
    const worker = new threads.Worker(script, { workerData: module, execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => fail(messageOf(error)));
    worker.on("exit", (status) => fail(`its worker exited with status ${status}`));
    worker.unref();
    return worker;
  }

  const worker = WEB_WORKERS[module]();
  worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(event.message || `the script worker/${module}.js could not be loaded`);
  };
  return worker;
}
