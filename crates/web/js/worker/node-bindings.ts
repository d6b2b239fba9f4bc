import { readFile } from "node:fs/promises";
import type { ModuleName } from "../protocol.js";
import type { Bindings, Converter } from "./bindings.js";

type Modules = Record<ModuleName, Bindings> & { pull: Converter };

export async function loadBindings<Name extends keyof Modules>(
  module: Name,
): Promise<Modules[Name]> {
  const folder = new URL(`../wasm/${module}/`, import.meta.url);
  const bindings = (await import(new URL("qhat.js", folder).href)) as Modules[Name];
  await bindings.default({ module_or_path: await readFile(new URL("qhat_bg.wasm", folder)) });
  return bindings;
}
