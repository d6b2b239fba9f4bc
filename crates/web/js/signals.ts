/** Settles as `work` does, or at once when the signal fires. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const release = onAbort(signal, reject);
    void work.then(resolve, reject).finally(release);
  });
}

/** Calls `listener` when the signal fires, or now if it has. The result stops listening. */
export function onAbort(
  signal: AbortSignal | undefined,
  listener: (reason: unknown) => void,
): () => void {
  const abort = () => listener(signal?.reason);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  return () => signal?.removeEventListener("abort", abort);
}

export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const time = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
  await abortable(time, signal).finally(() => clearTimeout(timer));
}
