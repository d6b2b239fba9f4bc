export { createTranslator } from "./create.js";
export { QhatError, type ErrorCode } from "./errors.js";
export { deleteModel, listModels } from "./model-cache.js";
export type { Translator } from "./translator.js";
export type * from "./types.js";
