// The state of the translator: loading, ready or failed.

import { QhatError, type Device, type ErrorCode, type Progress } from "qhat";
import { find } from "./dom.js";

const DEVICE_NAMES: Record<Device, string> = { cpu: "CPU", webgpu: "GPU (WebGPU)" };

const ERROR_TITLES: Partial<Record<ErrorCode, string>> = {
  network: "The download failed. Check your connection.",
  "invalid-model": "The model on this site is missing or damaged.",
  "invalid-input": "This text cannot be translated.",
  "unsupported-language": "The model on this site does not have that language.",
  device: "The GPU cannot be used. Choose CPU in Settings.",
};

/** A stored model loads sooner than this, and a banner would only make the page jump. */
const QUIET_LOAD_MS = 1500;

const status = find("#status", HTMLElement);
const download = find("#download", HTMLElement);
const downloadBar = find("#download-bar", HTMLProgressElement);
const downloadSize = find("#download-size", HTMLElement);
const errorBanner = find("#error", HTMLElement);

let loadingSince = 0;

export function showLoading(): void {
  loadingSince = performance.now();
  showState("loading", "Loading the model…");
  clearError();
}

export function showProgress({ loaded, total }: Progress, stored: boolean): void {
  if (stored && performance.now() - loadingSince < QUIET_LOAD_MS) return;
  download.hidden = false;
  find("label", HTMLElement, download).textContent =
    `${stored ? "Loading" : "Downloading"} the model`;
  downloadBar.value = loaded / total;
  downloadSize.textContent = `${megabytes(loaded)} of ${megabytes(total)} MB`;
}

export function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(1);
}

export function showReady(device: Device): void {
  showState("ready", `Ready on your ${DEVICE_NAMES[device]}`);
}

export function showStopped(): void {
  showState("stopped", "Not running");
}

export function showError(error: unknown, fallbackTitle = "Something went wrong."): void {
  const title = error instanceof QhatError ? ERROR_TITLES[error.code] : undefined;
  const detail = error instanceof Error ? error.message : String(error);
  errorBanner.hidden = false;
  find("#error-title", HTMLElement).textContent = title ?? fallbackTitle;
  find("#error-detail", HTMLElement).textContent = `Details: ${detail}`;
  find("#retry", HTMLElement).hidden = status.dataset.state !== "stopped";
}

export function clearError(): void {
  errorBanner.hidden = true;
}

function showState(state: string, text: string): void {
  status.dataset.state = state;
  status.textContent = text;
  find("#offline", HTMLElement).textContent = "";
  download.hidden = true;
}
