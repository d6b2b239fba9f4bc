// Opening a text or HTML file, and saving its translation in the same form.

import { element } from "./dom.js";
import type { Draft } from "./source.js";

const MAX_MEGABYTES = 5;
const BOM = "\uFEFF";

export async function readFile(file: File): Promise<Draft> {
  const { name } = file;
  if (file.size > MAX_MEGABYTES * 1e6) {
    throw new Error(`${name} is over ${MAX_MEGABYTES} MB. Open it in parts.`);
  }
  const text = decode(await file.arrayBuffer());
  if (text === undefined || text.includes("\0")) {
    throw new Error(`${name} is not UTF-8 text. Save it as text or HTML in UTF-8, and try again.`);
  }
  const bom = text.startsWith(BOM);
  const html = /\.x?html?$/i.test(name);
  return {
    text: bom ? text.slice(1) : text,
    file: { name, html, bom, crlf: text.includes("\r\n") },
  };
}

export function saveFile(translation: string, language: string, file: Draft["file"]): void {
  // The mark outranks a page's own charset, which may be missing or have no room for "ș".
  const mark = file?.bom || file?.html ? BOM : "";
  // A textarea turns every line end into "\n".
  const text = file?.crlf ? translation.replaceAll("\n", "\r\n") : translation;
  const link = element("a", "");
  link.download = (file?.name ?? "translation.txt").replace(/(\.[^.]+)?$/, `.${language}$&`);
  // Opened as HTML, this address would run the file's scripts as part of this site.
  link.href = URL.createObjectURL(new Blob([mark, text], { type: "application/octet-stream" }));
  link.click();
  // Some browsers read it only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function decode(bytes: ArrayBuffer): string | undefined {
  try {
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
