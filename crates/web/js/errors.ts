export type ErrorCode =
  /** An option is unknown, or its value makes no sense. */
  | "invalid-option"
  /** The text is not a well-formed string, or is past a limit. */
  | "invalid-input"
  /** The model does not translate into that language. */
  | "unsupported-language"
  /** A model file is missing, cut short, corrupt or something else altogether. */
  | "invalid-model"
  /** A download failed or stalled. */
  | "network"
  /** WebGPU is missing or failed. */
  | "device"
  /** The worker or its WebAssembly could not load, crashed or stopped answering. */
  | "engine"
  /** `destroy` was called. */
  | "destroyed";

/** Every failure of the package. An aborted call rejects with its signal's reason instead. */
export class QhatError extends Error {
  override readonly name = "QhatError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
