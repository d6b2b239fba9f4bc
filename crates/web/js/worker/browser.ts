import { messageOf } from "../errors.js";
import { nextTask } from "../next-task.js";
import type { FromWorker, ToWorker } from "../protocol.js";
import type { Bindings } from "./bindings.js";
import { Server } from "./server.js";

/** Runs the engine in a web worker. Each build has its own entry, so none imports dynamically. */
export function serveInBrowser(bindings: Bindings, wasmUrl: URL): void {
  const send = (message: FromWorker, transfer?: ArrayBuffer[]) =>
    postMessage(message, { transfer });
  const loading = instantiate(bindings, wasmUrl, () => send({ type: "alive" }));
  const server = new Server(loading, { send, nextTask });
  addEventListener("message", (event: MessageEvent<ToWorker>) => server.receive(event.data));
  addEventListener("unhandledrejection", (event) => server.crash(event.reason));
}

async function instantiate(bindings: Bindings, url: URL, onData: () => void): Promise<Bindings> {
  try {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    if (response.headers.get("content-type")?.startsWith("text/html")) {
      throw new Error("the server sent an HTML page in its place");
    }
    // Watching a clone leaves the browser free to cache the code that it compiles from the original.
    await Promise.all([
      response.clone().body?.pipeTo(new WritableStream({ write: onData })),
      bindings.default({ module_or_path: response }),
    ]);
    return bindings;
  } catch (cause) {
    throw new Error(`could not load ${url.href}: ${messageOf(cause)}`, { cause });
  }
}
