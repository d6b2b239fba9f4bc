const process = (globalThis as { process?: Partial<NodeJS.Process> }).process;

/**
 * Loads one of Node's own modules; undefined in a browser.
 * An import would make bundlers look for that module in browser builds too.
 */
export const nodeModule: NodeJS.Process["getBuiltinModule"] | undefined = process?.getBuiltinModule;
