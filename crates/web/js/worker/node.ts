// The entry of the worker thread in Node.

import { setImmediate } from "node:timers/promises";
import { parentPort, workerData } from "node:worker_threads";
import type { ModuleName, ToWorker } from "../protocol.js";
import { loadBindings } from "./node-bindings.js";
import { Server } from "./server.js";

const server = new Server(loadBindings(workerData as ModuleName), {
  send: (message, transfer) => parentPort?.postMessage(message, { transfer }),
  nextTask: setImmediate,
});
parentPort?.on("message", (message: ToWorker) => server.receive(message));
