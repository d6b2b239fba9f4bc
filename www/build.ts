// Writes the page and a copy of the built package to target/site, and leaves its models alone.

import { build } from "esbuild";
import { cp, rm } from "node:fs/promises";

const SITE = "target/site";

await rm(`${SITE}/qhat`, { recursive: true, force: true });
await cp("dist", `${SITE}/qhat`, { recursive: true });
await build({
  entryPoints: ["www/index.html", "www/icon.svg", "www/main.ts", "www/style.css"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir: SITE,
  bundle: true,
  format: "esm",
  target: "es2022",
  alias: { qhat: "./qhat/index.js" },
  external: ["./qhat/index.js"],
});
