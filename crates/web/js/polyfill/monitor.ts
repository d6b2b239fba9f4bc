type ProgressListener = (event: ProgressEvent) => void;

/** The W3C's `CreateMonitor`. */
export class CreateMonitor extends EventTarget {
  declare addEventListener: ((
    type: "downloadprogress",
    listener: ProgressListener,
    options?: boolean | AddEventListenerOptions,
  ) => void) &
    EventTarget["addEventListener"];
  ondownloadprogress: ProgressListener | null = null;

  constructor() {
    super();
    this.addEventListener("downloadprogress", (event) => this.ondownloadprogress?.(event));
  }
}

/** A function that tells the monitor of each rise in the share loaded. */
export function reporter(monitor: CreateMonitor): (share: number) => void {
  let reported = -1;
  return (loaded) => {
    if (loaded <= reported) return;
    reported = loaded;
    // Node has no ProgressEvent.
    const progress = { loaded, total: 1, lengthComputable: true };
    monitor.dispatchEvent(Object.assign(new Event("downloadprogress"), progress));
  };
}
