// The loopback site that one page loads, with a record of the files that it took.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { build } from "esbuild";
import { OUT } from "./setup.ts";

/** Folders by the address at which they are served. The first that matches wins. */
export type Mounts = Record<string, string>;

const IMPORTS = {
  qhat: "/qhat/index.js",
  "@huggingface/transformers": "/transformers/transformers.min.js",
};
const PAGE = `<!doctype html><script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

const TYPES: Record<string, string> = {
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

// Isolation gives the page a fine clock.
const ISOLATION = {
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Compiles the page's scripts and lays out both systems around them. */
export async function layOut(models: { qhat: string; peer?: string }): Promise<Mounts> {
  const outdir = join(OUT, "page");
  await build({ entryPoints: ["bench/page/*.ts"], outdir, format: "esm" });
  return {
    "/page/": outdir,
    "/qhat/": "dist",
    "/models/qhat/": models.qhat,
    "/transformers/": "bench/node_modules/@huggingface/transformers/dist",
    "/onnxruntime/": "bench/node_modules/onnxruntime-web/dist",
    ...(models.peer && { "/models/peer/": models.peer }),
  };
}

export async function serve(mounts: Mounts) {
  const served = new Set<string>();
  const server = createServer(async (request, response) => {
    const send = (type: string, body: Buffer | string) => {
      const length = Buffer.byteLength(body);
      response.writeHead(200, { ...ISOLATION, "Content-Type": type, "Content-Length": length });
      response.end(body);
    };
    // Parsing resolves any "..", so an address cannot leave its mount.
    const { pathname } = new URL(`http://127.0.0.1${request.url}`);
    if (pathname === "/") return send("text/html", PAGE);
    const file = locate(mounts, pathname);
    const body = file && (await readFile(file).catch(() => undefined));
    if (!body) return response.writeHead(404).end();
    if (!pathname.startsWith("/page/")) served.add(file);
    send(TYPES[extname(file)] ?? "application/octet-stream", body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, served, close: () => server.close() };
}

function locate(mounts: Mounts, pathname: string): string | undefined {
  const mount = Object.entries(mounts).find(([address]) => pathname.startsWith(address));
  return mount && join(mount[1], pathname.slice(mount[0].length));
}
