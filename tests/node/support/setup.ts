import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

function given(variable) {
  assert(process.env[variable], `${variable} is not set; \`cargo xtask test\` sets it`);
  return resolve(process.env[variable]);
}

export const ROOT = resolve(import.meta.dirname, "../../..");
export const MODEL = given("QHAT_MODEL");
export const TINY_MODEL = given("QHAT_TINY_MODEL");
export const TINY_CHECKPOINT = given("QHAT_TINY_CHECKPOINT");
export const NATIVE_CLI = given("QHAT_CLI");

export function manifestOf(bundle) {
  return JSON.parse(readFileSync(join(bundle, "manifest.json"), "utf8"));
}

/** An empty folder that lasts as long as the test. */
export function temporaryFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "qhat-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a program without blocking this process, whose servers it may call. */
export function run(program, args, options = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { timeout: 120_000, ...options }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

/** The native command line's result for a text, with every sentence decoded. */
export function translateNatively(text) {
  const args = ["translate", "--json", "--gate", "warn", "--device", "cpu", "--model", MODEL];
  return JSON.parse(execFileSync(NATIVE_CLI, args, { input: text, stdio: "pipe" }).toString());
}

/** Enough work that nothing finishes it by accident. */
export const LONG_DOCUMENT = Array.from(
  { length: 3000 },
  (_, index) => `The committee will discuss proposal number ${index} at its next meeting.`,
).join(" ");

/** Every file that the tiny model's manifest lists. */
export function tinyFiles() {
  const { tokeniser, encoder, decoder, targets } = manifestOf(TINY_MODEL);
  return [tokeniser, targets.de.dictionary, ...encoder, ...decoder];
}
