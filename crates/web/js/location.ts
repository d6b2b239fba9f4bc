import { QhatError } from "./errors.js";
import { nodeModule } from "./platform.js";

/** A `modelUrl` as an absolute address that ends in a slash, before any query. */
export function resolveFolder(location: string | URL): URL {
  const isPath = typeof location === "string" && !/^(https?|file):/i.test(location);
  const scope = globalThis as { document?: Document; location?: Location };
  try {
    const folder =
      nodeModule && isPath
        ? nodeModule("node:url").pathToFileURL(location)
        : new URL(location, scope.document?.baseURI ?? scope.location?.href);
    // Without the slash, the files would be looked for beside the folder.
    if (!folder.pathname.endsWith("/")) folder.pathname += "/";
    return new URL(`./${folder.search}`, folder);
  } catch (cause) {
    const message = `modelUrl "${String(location)}" is not the address of a folder`;
    throw new QhatError("invalid-option", message, { cause });
  }
}

export function fileUrl(folder: URL, name: string): URL {
  return new URL(encodeURIComponent(name) + folder.search, folder);
}
