import { readFile } from "node:fs/promises";
import type { ModuleName } from "../protocol.js";
import type { Bindings } from "./bindings.js";

export async function loadBindings(module: ModuleName): Promise<Bindings> {
  const folder = new URL(`../wasm/${module}/`, import.meta.url);
  const bindings = (await import(new URL("qhat.js", folder).href)) as Bindings;
  await bindings.default({ module_or_path: await readFile(new URL("qhat_bg.wasm", folder)) });
  return bindings;
}
