// What Node asks of the page, and what the page asks of each system.

export type SystemName = "peer" | "qhat";

export interface Job {
  system: SystemName;
  /** "sentences" and "assess" take one line at a time, "document" all at once. */
  work: "sentences" | "assess" | "document";
  lines: string[];
  /** Translated before the clock starts. */
  warmUp: string[];
  threads: number;
  /** The width of the search. Only the command lines take it. */
  beam?: number;
  /** For the peer; qhat chooses its own batches. */
  batchSize?: number;
}

export interface Output {
  text: string;
  /** With the end token. */
  tokens: number;
}

export interface Timing {
  /** From the first request for the library until it takes work. */
  loadMs: number;
  workMs: number;
  outputs: Output[];
}

export interface System {
  translate(lines: string[]): Promise<Output[]>;
  assess(line: string): Promise<unknown>;
}
