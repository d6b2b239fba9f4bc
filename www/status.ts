// The state of the translator: loading, ready or failed.

import { QhatError, type Device, type ErrorCode, type Progress } from "qhat";
import { find } from "./dom.js";

const DEVICE_NAMES: Record<Device, string> = { cpu: "CPU", webgpu: "GPU (WebGPU)" };

const ERROR_TITLES: Partial<Record<ErrorCode, string>> = {
  network: "The download failed. Check your connection.",
  "invalid-model": "The model on this site is missing or damaged.",
  "invalid-input": "This text cannot be translated.",
  "unsupported-language": "The model on this site does not have that language.",
};

const status = find("#status", HTMLElement);
const download = find("#download", HTMLElement);
const downloadBar = find("#download-bar", HTMLProgressElement);
const downloadSize = find("#download-size", HTMLElement);
const errorBanner = find("#error", HTMLElement);

export function showLoading(): void {
  showState("loading", "Loading the model…");
  clearError();
}

export function showProgress({ loaded, total }: Progress): void {
  download.hidden = false;
  downloadBar.value = loaded / total;
  downloadSize.textContent = `${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
}

export function showReady(device: Device): void {
  showState("ready", `Ready on your ${DEVICE_NAMES[device]}`);
}

export function showStopped(): void {
  showState("stopped", "Not running");
}

export function showError(error: unknown): void {
  const title = error instanceof QhatError ? ERROR_TITLES[error.code] : undefined;
  const detail = error instanceof Error ? error.message : String(error);
  errorBanner.hidden = false;
  find("#error-title", HTMLElement).textContent = title ?? "Something went wrong.";
  find("#error-detail", HTMLElement).textContent = `Details: ${detail}`;
}

export function clearError(): void {
  errorBanner.hidden = true;
}

function showState(state: string, text: string): void {
  status.dataset.state = state;
  status.textContent = text;
  download.hidden = true;
}
