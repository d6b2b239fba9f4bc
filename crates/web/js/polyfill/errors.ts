import { QhatError, type ErrorCode } from "../errors.js";

type Names = Partial<Record<ErrorCode, string>> & { other: string };

export const WHILE_CREATING: Names = {
  network: "NetworkError",
  "unsupported-language": "NotSupportedError",
  other: "OperationError",
};
export const LATER: Names = { other: "UnknownError" };

/** The package's errors get the W3C's names. A signal's reason stays as it is. */
export function asDomException(error: unknown, names: Names): unknown {
  if (!(error instanceof QhatError)) return error;
  return new DOMException(error.message, names[error.code] ?? names.other);
}
