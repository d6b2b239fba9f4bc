export function formatSize(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Shows a download on standard error: a growing percentage on a terminal, one line in a log. */
export async function withProgress<T>(
  name: string,
  size: number,
  download: (onProgress: (loaded: number) => void) => Promise<T>,
): Promise<T> {
  const title = `Downloading ${name} (${formatSize(size)})`;
  let shown = 0;
  process.stderr.write(title);
  try {
    return await download((loaded) => {
      const percent = Math.floor((100 * loaded) / size);
      if (process.stderr.isTTY && percent > shown) process.stderr.write(`\r${title} ${percent}%`);
      shown = percent;
    });
  } finally {
    process.stderr.write("\n");
  }
}
