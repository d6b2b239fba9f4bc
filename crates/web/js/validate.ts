// The checks that only JavaScript needs. The engine judges the values of its own options.

import { QhatError } from "./errors.js";
import type { EngineOptions } from "./protocol.js";
import type { TranslateOptions, TranslatorOptions } from "./types.js";

/** What a value must be, in words and as a test. */
type Rule = readonly [expected: string, holds: (value: unknown) => boolean];

const string: Rule = ["a string", (value) => typeof value === "string"];
const boolean: Rule = ["true or false", (value) => typeof value === "boolean"];
const number: Rule = ["a finite number", Number.isFinite];
const signal: Rule = ["an AbortSignal", (value) => value instanceof AbortSignal];
const fallback: Rule = [
  "a function or a translator",
  (value) => value === null || typeof value === "function" || "assess" in (Object(value) as object),
];

const TRANSLATOR_RULES: Record<keyof TranslatorOptions, Rule> = {
  modelUrl: [
    "the address of the folder that `npx qhat pull` wrote",
    (value) => value instanceof URL || (typeof value === "string" && value !== ""),
  ],
  to: string,
  device: [
    '"auto", "cpu" or "webgpu"',
    (value) => value === "auto" || value === "cpu" || value === "webgpu",
  ],
  threads: ["a whole number from 1 up", (value) => Number.isInteger(value) && Number(value) >= 1],
  readyFor: ['"translate" or "assess"', (value) => value === "translate" || value === "assess"],
  cacheModel: boolean,
  fallback,
  onProgress: ["a function", (value) => typeof value === "function"],
  signal,
};

const TRANSLATE_RULES: Record<keyof TranslateOptions, Rule> = {
  gate: string,
  threshold: number,
  beam: number,
  html: boolean,
  lines: boolean,
  terms: [
    "an object whose keys and values are well-formed strings",
    (value) => isRecord(value) && Object.entries(value).flat().every(isWellFormed),
  ],
  cache: boolean,
  fallback,
  signal,
};

/** Half of a surrogate pair has no UTF-8 form, and would reach the engine as U+FFFD. */
const LONE_SURROGATE = /\p{Surrogate}/u;

export function checkTranslatorOptions(options: TranslatorOptions): void {
  checkOptions(options, TRANSLATOR_RULES, "modelUrl");
}

/** Checks a call's options, and copies those that the engine reads into plain data. */
export function engineOptions(options: TranslateOptions): EngineOptions {
  checkOptions(options, TRANSLATE_RULES);
  // Frameworks wrap objects in proxies, which cannot be sent to a worker.
  const terms = options.terms && { ...options.terms };
  const copy = { ...options, terms, fallback: undefined, signal: undefined };
  return Object.fromEntries(Object.entries(copy).filter(([, value]) => value !== undefined));
}

export function checkText(text: unknown, name = "the text"): string {
  if (typeof text !== "string") {
    throw new QhatError("invalid-input", `${name} must be a string, but is ${describe(text)}`);
  }
  const index = text.search(LONE_SURROGATE);
  if (index >= 0) {
    throw new QhatError(
      "invalid-input",
      `${name} has a lone surrogate (half of a character) at index ${index}`,
    );
  }
  return text;
}

function checkOptions(options: unknown, rules: Record<string, Rule>, required?: string): void {
  if (!isRecord(options)) throw invalidOption("the options", "an object", options);
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(", ");
      throw new QhatError("invalid-option", `unknown option "${name}"; the options are ${known}`);
    }
  }
  for (const [name, [expected, holds]] of Object.entries(rules)) {
    const value = options[name];
    if ((value !== undefined || name === required) && !holds(value)) {
      throw invalidOption(name, expected, value);
    }
  }
}

function invalidOption(name: string, expected: string, value: unknown): QhatError {
  return new QhatError("invalid-option", `${name} must be ${expected}, not ${describe(value)}`);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeName(value) === "Object";
}

function isWellFormed(value: unknown): boolean {
  return typeof value === "string" && !LONE_SURROGATE.test(value);
}

function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function describe(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  return Object(value) === value ? `this ${typeName(value)}` : String(value);
}
