// Joins the package's modules into few files in dist/: a page that loads them unbundled pays a round
// trip for each level of imports.

import { build } from "esbuild";
import { readdir, rm } from "node:fs/promises";

for (const name of await readdir("dist")) {
  if (name !== "wasm") await rm(`dist/${name}`, { recursive: true });
}

const shared = {
  outbase: "crates/web/js",
  outdir: "dist",
  bundle: true,
  format: "esm" as const,
  target: "es2022",
  external: ["../wasm/*", "node:*"],
};
const sources = (...names: string[]) => names.map((name) => `crates/web/js/${name}.ts`);

// The two share their classes and their state, in a file beside them.
await build({
  ...shared,
  entryPoints: sources("index", "polyfill"),
  splitting: true,
  chunkNames: "shared",
});
await build({
  ...shared,
  entryPoints: sources(
    "cli/main",
    "cli/hub",
    "worker/node",
    "worker/simd128",
    "worker/relaxed",
    "worker/webgpu",
  ),
});
