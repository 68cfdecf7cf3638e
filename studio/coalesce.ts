export type Coalesced = {
  /** Asks for a run once requests have paused. */
  request: () => void;
  /** Runs what was asked for without waiting, and resolves when nothing is running. */
  flush: () => Promise<void>;
  /** Drops what was asked for, and resolves when nothing is running. */
  stop: () => Promise<void>;
};

/** Debounces asynchronous work whose runs must not overlap. */
export function coalesce(work: () => Promise<void>, pauseMs: number): Coalesced {
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  let stopped = false;

  function flush(): Promise<void> {
    if (timer !== undefined) running = running.then(work, work);
    forget();
    return running;
  }
  function forget(): void {
    clearTimeout(timer);
    timer = undefined;
  }

  return {
    request() {
      forget();
      if (!stopped) timer = setTimeout(flush, pauseMs);
    },
    flush,
    stop() {
      stopped = true;
      forget();
      return running;
    },
  };
}
