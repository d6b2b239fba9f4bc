import { QhatError } from "./errors.js";
import type { ModuleName } from "./protocol.js";
import type { Device } from "./types.js";

export interface Backend {
  device: Device;
  module: ModuleName;
  /** How long its worker may be silent before it counts as dead. */
  patienceSeconds: number;
  /** How many texts of one call the engine has at a time: enough to fill its batch. */
  textsAtOnce: number;
}

const PATIENCE_SECONDS = 20;
/** A software adapter can spend minutes compiling the shaders of a single step. */
const SOFTWARE_PATIENCE_SECONDS = 600;
const ADAPTER_TIMEOUT_MS = 3000;
/** Each has a copy of the model, so a generous `threads` must not take all memory. */
const MAX_WORKERS = 4;

/** Not every browser marks these as fallback adapters. */
const SOFTWARE_RENDERERS = /swiftshader|llvmpipe|lavapipe|softpipe|basic render|\bwarp\b|software/i;

// prettier-ignore
const RELAXED_SIMD_PROBE = new Uint8Array([
  0x00, 0x61, 0x73, 0x6d, 0x01, 0x00, 0x00, 0x00,       // (module
  0x01, 0x07, 0x01, 0x60, 0x03, 0x7b, 0x7b, 0x7b, 0x00, //   (type (func (param v128 v128 v128)))
  0x03, 0x02, 0x01, 0x00, 0x0a, 0x0e, 0x01, 0x0c, 0x00, //   (func (type 0)
  0x20, 0x00, 0x20, 0x01, 0x20, 0x02,                   //     local.get 0, 1 and 2
  0xfd, 0x93, 0x02,                                     //     i32x4.relaxed_dot_i8x16_i7x16_add_s
  0x1a, 0x0b,                                           //     drop))
]);

export function cpuBackend(): Backend {
  const module = WebAssembly.validate(RELAXED_SIMD_PROBE) ? "relaxed" : "simd128";
  return { device: "cpu", module, patienceSeconds: PATIENCE_SECONDS, textsAtOnce: 32 };
}

export function workers({ device }: Backend, threads = 1): number {
  return device === "cpu" ? Math.min(threads, navigator.hardwareConcurrency, MAX_WORKERS) : 1;
}

/** WebGPU on any adapter, for callers who insist on it. */
export async function forcedGpuBackend(): Promise<Backend> {
  const adapter = await requestAdapter();
  if (!adapter) {
    throw new QhatError("device", 'WebGPU is not available here; use device "auto" or "cpu"');
  }
  return gpuBackend(isSoftware(adapter) ? SOFTWARE_PATIENCE_SECONDS : PATIENCE_SECONDS);
}

/** WebGPU on real hardware only: a software adapter is far slower than the CPU engine. */
export async function hardwareGpuBackend(): Promise<Backend | undefined> {
  const adapter = await requestAdapter();
  return adapter && !isSoftware(adapter) ? gpuBackend(PATIENCE_SECONDS) : undefined;
}

function gpuBackend(patienceSeconds: number): Backend {
  return { device: "webgpu", module: "webgpu", patienceSeconds, textsAtOnce: 128 };
}

/** The mark of a fallback adapter moved into `info`, which older browsers lack. */
interface Adapter {
  isFallbackAdapter?: boolean;
  info?: Partial<GPUAdapterInfo>;
}

async function requestAdapter(): Promise<Adapter | null> {
  const gpu = (navigator as Partial<Navigator>).gpu;
  if (!gpu) return null;
  const timeout = new Promise<null>((resolve) => setTimeout(resolve, ADAPTER_TIMEOUT_MS, null));
  // The engine asks with the same preference, and so gets the same adapter.
  const request = gpu.requestAdapter({ powerPreference: "high-performance" });
  return Promise.race([request, timeout]).catch(() => null);
}

function isSoftware({ isFallbackAdapter, info = {} }: Adapter): boolean {
  const name = [info.vendor, info.architecture, info.device, info.description].join(" ");
  return Boolean(info.isFallbackAdapter ?? isFallbackAdapter) || SOFTWARE_RENDERERS.test(name);
}
