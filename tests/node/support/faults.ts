// The ways in which a host can fail to deliver a file, and what the error must then say.

import { readFileSync } from "node:fs";
import { manifestOf, TINY_MODEL } from "./setup.ts";

const firstHalf = (file) => {
  const bytes = readFileSync(file);
  return bytes.subarray(0, bytes.length >> 1);
};

export const answers = {
  whole: (response, file) => response.end(readFileSync(file)),
  resumed: (response, file) => {
    const bytes = readFileSync(file);
    const start = Number(response.req.headers.range.match(/\d+/)[0]);
    const range = `bytes ${start}-${bytes.length - 1}/${bytes.length}`;
    response.writeHead(206, { "content-range": range }).end(bytes.subarray(start));
  },
  missing: (response) => response.writeHead(404).end(),
  failing: (response) => response.writeHead(503).end(),
  html: (response) =>
    response.writeHead(200, { "content-type": "text/html" }).end("<!doctype html><p>Sign in"),
  "cut short": (response, file) => response.end(firstHalf(file)),
  dropped: (response, file) => response.write(firstHalf(file), () => response.destroy()),
  corrupt: (response, file) => {
    const bytes = readFileSync(file);
    bytes[bytes.length >> 1] ^= 1;
    response.end(bytes);
  },
  oversized: (response, file) =>
    response.end(Buffer.concat([readFileSync(file), Buffer.alloc(2e6)])),
};

/** Answers the first request for `path` with `fault`, and later ones with `afterwards`. */
export function failOnce({ overrides }, path, fault, afterwards) {
  overrides.set(path, (response, file) => {
    overrides.set(path, afterwards);
    fault(response, file);
  });
}

export const WEIGHTS = manifestOf(TINY_MODEL).decoder[0].name;

export const MODEL_FAULTS = [
  { file: "manifest.json", answer: "missing", code: "invalid-model", says: /missing/ },
  { file: "manifest.json", answer: "html", code: "invalid-model", says: /HTML/ },
  { file: "manifest.json", answer: "cut short", code: "invalid-model", says: /manifest/ },
  { file: WEIGHTS, answer: "missing", code: "invalid-model", says: /missing/ },
  { file: WEIGHTS, answer: "html", code: "invalid-model", says: /HTML/ },
  { file: WEIGHTS, answer: "cut short", code: "invalid-model", says: /cut short/ },
  { file: WEIGHTS, answer: "corrupt", code: "invalid-model", says: /corrupt/ },
  { file: WEIGHTS, answer: "oversized", code: "invalid-model", says: /larger/ },
  { file: WEIGHTS, answer: "failing", code: "network", says: /503/ },
  { file: WEIGHTS, answer: "dropped", code: "network", says: /could not read/ },
];
