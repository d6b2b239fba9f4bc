// Writes the page and a copy of the built package to target/site, and leaves its models alone.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { cp, readdir, readFile, rm } from "node:fs/promises";
import type { SiteFile } from "./service-worker.js";

const SITE = "target/site";
const COPIED = ["index.html", "icon.svg", "icon-512.png", "app.webmanifest"];
/** Only the `qhat` command uses these. */
const COMMAND_FILES = /^cli\/|^wasm\/(?!simd128|relaxed|webgpu)/;

await rm(`${SITE}/qhat`, { recursive: true, force: true });
await cp("dist", `${SITE}/qhat`, { recursive: true });
for (const name of COPIED) await cp(`www/${name}`, `${SITE}/${name}`);
await build({
  entryPoints: ["www/main.ts", "www/style.css"],
  outdir: SITE,
  bundle: true,
  format: "esm",
  target: "es2022",
  alias: { qhat: "./qhat/index.js" },
  external: ["./qhat/index.js"],
});

const packageFiles = (await readdir(`${SITE}/qhat`, { recursive: true }))
  .map((path) => path.replaceAll("\\", "/"))
  .filter((path) => /\.(js|wasm)$/.test(path) && !COMMAND_FILES.test(path))
  .map((path) => `qhat/${path}`);
const files = await Promise.all(
  [...COPIED, "main.js", "style.css", ...packageFiles.sort()].map(describe),
);
await build({
  entryPoints: ["www/service-worker.ts"],
  outdir: SITE,
  bundle: true,
  target: "es2022",
  define: { SITE_FILES: JSON.stringify(files) },
});

async function describe(path: string): Promise<SiteFile> {
  const hash = createHash("sha256").update(await readFile(`${SITE}/${path}`));
  return {
    // Some hosts redirect index.html to its folder, and a redirect cannot answer a navigation.
    path: path === "index.html" ? "./" : path,
    integrity: `sha256-${hash.digest("base64")}`,
    device: path.startsWith("qhat/wasm/webgpu/") ? "webgpu" : undefined,
  };
}
