import { setTimeout as sleep } from 'node:timers/promises';

/** A minute, and a second for the difference between when a request leaves and when it is counted. */
const WINDOW_MS = 61_000;

function secondsIn(headers: Headers, name: string): number | null {
  const seconds = Number.parseFloat(headers.get(name) ?? '');
  return seconds >= 0 ? seconds * 1000 : null;
}

/** How long a reply asks the client to wait, or null if it does not say. `retry-after` may be seconds or a date. */
export function waitAskedMs(headers: Headers): number | null {
  const untilDate = Date.parse(headers.get('retry-after') ?? '') - Date.now();
  const retryAfter = secondsIn(headers, 'retry-after') ?? (Number.isNaN(untilDate) ? null : Math.max(0, untilDate));
  return retryAfter ?? secondsIn(headers, 'x-ratelimit-reset');
}

/** Keeps one endpoint's requests within its documented limit, and within whatever its replies say is left. */
export class Pacer {
  readonly #perMinute: number;
  #starts: number[] = [];
  #inFlight = 0;
  #pausedUntil = 0;
  #allowance = { left: 0, until: 0 };

  constructor(perMinute: number) {
    this.#perMinute = perMinute;
  }

  /** Milliseconds until a request may start. */
  get waitMs(): number {
    const now = performance.now();
    this.#starts = this.#starts.filter((start) => start > now - WINDOW_MS);
    const windowOpens = (this.#starts.at(-this.#perMinute) ?? Number.NEGATIVE_INFINITY) + WINDOW_MS;
    const allowanceReturns = this.#allowance.left > 0 ? 0 : this.#allowance.until;
    return Math.max(0, Math.max(windowOpens, allowanceReturns, this.#pausedUntil) - now);
  }

  /** Waits for a turn, which `finish` must end. False, with no turn taken, if the wait would be too long. */
  async start(signal: AbortSignal, longestMs: number): Promise<boolean> {
    for (let waitMs = this.waitMs; waitMs > 0; waitMs = this.waitMs) {
      if (waitMs > longestMs) return false;
      await sleep(waitMs, undefined, { signal });
    }
    signal.throwIfAborted();
    this.#starts.push(performance.now());
    this.#allowance.left--;
    this.#inFlight++;
    return true;
  }

  finish(headers: Headers | null): void {
    this.#inFlight--;
    const remaining = Number.parseInt(headers?.get('x-ratelimit-remaining') ?? '', 10);
    const resetMs = headers && secondsIn(headers, 'x-ratelimit-reset');
    if (Number.isNaN(remaining) || resetMs === null) return;
    const now = performance.now();
    // Requests still on their way may not be counted yet, and replies overtake each other, so the least is believed.
    const left = remaining - this.#inFlight;
    const isSameWindow = now < this.#allowance.until;
    this.#allowance = { left: isSameWindow ? Math.min(left, this.#allowance.left) : left, until: now + resetMs };
  }

  /** After a 429, every request to the endpoint waits, not only the one that was refused. */
  pause(ms: number): void {
    this.#pausedUntil = Math.max(this.#pausedUntil, performance.now() + ms);
  }
}
