import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * A static server on loopback that lasts as long as the test.
 * `mounts` maps path prefixes to folders, and the first match wins. Every answer has `headers`.
 */
export async function serve(t, mounts, headers = {}) {
  /** Handlers that answer for one address each, in place of the file there. */
  const overrides = new Map();
  const requests = [];

  const server = createServer((request, response) => {
    requests.push(request);
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    const prefix = Object.keys(mounts).find((prefix) => path.startsWith(prefix));
    const file = prefix && join(mounts[prefix], path.slice(prefix.length));
    response.setHeader("content-type", TYPES[extname(path)] ?? "application/octet-stream");
    response.setHeaders(new Map(Object.entries(headers)));

    if (overrides.has(request.url)) overrides.get(request.url)(response, file);
    else if (file && existsSync(file)) createReadStream(file).pipe(response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  t.after(stop);

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    server,
    mounts,
    overrides,
    requests,
    stop,
    paths: () => requests.map((request) => request.url),
    /** Resolves to the response when `path` is asked for, and leaves that request unanswered. */
    hold: (path) => new Promise((resolve) => overrides.set(path, resolve)),
  };
}
