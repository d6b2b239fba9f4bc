import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Converter } from "../worker/bindings.js";
import { loadBindings } from "../worker/node-bindings.js";
import { bundleFilesIn, writeBundle } from "./bundle-folder.js";
import { readIfPresent } from "./files.js";
import { Repository } from "./hub.js";
import { formatSize } from "./progress.js";

export interface PullOptions {
  /** A checkpoint's name on the hub, or its folder. */
  source: string | undefined;
  out: string;
  to: string | undefined;
  from: string | undefined;
  prefix: string | undefined;
  precision: "int" | "f32";
}

export async function pull(options: PullOptions): Promise<void> {
  const { source = "", out, to, from, prefix, precision } = options;
  // A wrong --out is refused before the download, not after it.
  await bundleFilesIn(out);
  const bindings = await loadBindings("pull");
  bindings.onPanic((message) => console.error(`qhat: the converter crashed: ${message}`));

  const hub = existsSync(source) ? undefined : findOnHub(bindings, options);
  const importer = new bindings.Importer(to, from, prefix, precision);
  for (let name = importer.wanted(); name !== undefined; name = importer.wanted()) {
    importer.add(name, await (hub?.fetch(name) ?? readIfPresent(join(source, name))));
  }
  console.error("Converting the checkpoint");
  const bundle = importer.finish(hub?.checkpoint.repo, hub?.revision);
  await writeBundle(out, bundle);

  const size = [...bundle.values()].reduce((sum, bytes) => sum + bytes.length, 0);
  console.error(`Wrote ${formatSize(size)} to ${out}`);
}

function findOnHub(bindings: Converter, { source, to, prefix }: PullOptions): Repository {
  // A slip in a path is not to be sent to the hub.
  if (source?.includes("/") && existsSync(dirname(source))) {
    throw new Error(`unknown model "${source}": there is no such folder`);
  }
  return new Repository(bindings.checkpoint(source, prefix === undefined ? to : undefined));
}
