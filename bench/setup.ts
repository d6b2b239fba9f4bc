// What `cargo xtask bench` has parsed and installed for this run.

import { execFileSync, type StdioOptions } from "node:child_process";
import type { RowName } from "./rows.ts";

export const OUT = "target/bench";

interface Settings {
  options: {
    src: string;
    reference: string | null;
    rows: RowName[];
    sentences: number;
    lines: number | null;
    rounds: number;
  };
  chromium: string;
  python: string;
  bundle: string;
  /** The native command line, if a row needs it. */
  cli: string | null;
}

if (!process.env.QHAT_BENCH) throw new Error("Run this as `cargo xtask bench`.");
export const settings = JSON.parse(process.env.QHAT_BENCH) as Settings;

/** Runs Python to its end and gives what it printed. */
export function python(args: string[]): string {
  const stdio: StdioOptions = ["ignore", "pipe", "inherit"];
  return execFileSync(settings.python, args, { encoding: "utf8", stdio }).trim();
}
