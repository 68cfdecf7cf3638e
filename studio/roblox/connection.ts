import { StudioError } from '../../core/problem.ts';
import type { Endpoint } from './endpoint.ts';
import { Pacer, waitAskedMs } from './pacer.ts';
import { messageIn, parseBody } from './replies.ts';

/** Requests a minute for each key owner, from Open Cloud's reference. Introspection has no stated limit. */
export const RATE_LIMITS = { create: 120, operation: 300, asset: 120, quota: 60, grant: 100, introspect: 60 } as const;
export type Route = keyof typeof RATE_LIMITS;

export type Patience = {
  /** The first wait between polls, and after a 429 that names none. Each later wait is twice the one before. */
  stepMs: number;
  /** For a reply, not counting the time that a file needs to travel. */
  replyMs: number;
};

/** Roblox's guide suggests polling after 1, 2, 4… seconds. */
const USUAL_PATIENCE: Patience = { stepMs: 1000, replyMs: 30_000 };
/** Rate limits run by the minute. A longer wait is some other limit, and is the user's to decide on. */
const LONGEST_WAIT_MS = 150_000;
/** Six uploads sharing a line of 1 Mbit/s. */
const SLOWEST_BYTES_PER_MS = 20;
const LONGEST_MESSAGE = 300;

/** Failures that come before a connection exists, so that the request is certain not to have arrived. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT|UNABLE_TO_VERIFY/;

export type Reply =
  | { kind: 'ok'; body: unknown }
  | { kind: 'error'; status: number; message: string }
  /** The request was certainly not received. */
  | { kind: 'unsent'; message: string }
  /** The request may have been carried out. */
  | { kind: 'lost'; message: string };

export type Request = {
  route: Route;
  method: 'GET' | 'POST' | 'PATCH';
  path: string;
  body?: string | FormData;
  bodyBytes?: number;
  /** Called when the turn has come, right before the request leaves. If it throws, nothing is sent. */
  beforeSending?: () => void;
};

export const isRateLimited = (reply: Reply): boolean => reply.kind === 'error' && reply.status === 429;

function neverConnected(cause: unknown): boolean {
  if (cause instanceof AggregateError) return cause.errors.every(neverConnected);
  const { syscall, code = '' } = (cause ?? {}) as NodeJS.ErrnoException;
  return syscall === 'connect' || NEVER_CONNECTED.test(code);
}

/** The only holder of the key. It paces requests, and nothing that it returns or throws contains the key. */
export class Connection {
  readonly endpoint: Endpoint;
  readonly patience: Patience;
  readonly #key: string;
  readonly #pacers = new Map<Route, { pacer: Pacer; refusals: number }>();

  constructor(endpoint: Endpoint, key: string, patience = USUAL_PATIENCE) {
    // Checked here because fetch quotes a header that it refuses.
    if (!/^[\x21-\x7e]+$/.test(key)) {
      throw new StudioError({
        code: 'key-malformed',
        message: 'The API key holds spaces or other characters that no key has.',
        fix: 'Copy it again from the Creator Dashboard, on one line.',
      });
    }
    this.endpoint = endpoint;
    this.#key = key;
    this.patience = patience;
  }

  /** Makes a server's words safe to show and to store. */
  clean(text: string): string {
    const hidden = text.replaceAll(this.#key, '[key]').replaceAll(encodeURIComponent(this.#key), '[key]');
    return hidden
      .replace(/\p{Cc}+/gu, ' ')
      .slice(0, LONGEST_MESSAGE)
      .trim();
  }

  introspect(signal: AbortSignal): Promise<Reply> {
    const body = JSON.stringify({ apiKey: this.#key });
    return this.send({ route: 'introspect', method: 'POST', path: '/api-keys/v1/introspect', body }, signal);
  }

  /** Makes one request, once. The signal never cuts off a creation, as that would lose its reply. */
  async send(request: Request, signal: AbortSignal): Promise<Reply> {
    const { route, method, path, body, bodyBytes = 0 } = request;
    const lane = this.#pacers.get(route) ?? { pacer: new Pacer(RATE_LIMITS[route]), refusals: 0 };
    this.#pacers.set(route, lane);
    if (!(await lane.pacer.start(signal, LONGEST_WAIT_MS))) {
      return {
        kind: 'unsent',
        message: `Roblox asks for a pause of ${Math.ceil(lane.pacer.waitMs / 60_000)} minutes.`,
      };
    }
    let response: Response | undefined;
    try {
      request.beforeSending?.();
      const timeout = AbortSignal.timeout(this.patience.replyMs + Math.ceil(bodyBytes / SLOWEST_BYTES_PER_MS));
      let text: string;
      try {
        response = await fetch(this.endpoint.url + path, {
          method,
          body,
          headers: { 'x-api-key': this.#key, ...(typeof body === 'string' && { 'content-type': 'application/json' }) },
          // A redirect would carry the key to wherever it points.
          redirect: 'manual',
          signal: route === 'create' ? timeout : AbortSignal.any([timeout, signal]),
        });
        text = await response.text();
      } catch (error) {
        if (route !== 'create') signal.throwIfAborted();
        return this.#failure(error as Error, timeout.aborted);
      }
      const { status, headers } = response;
      if (status === 429)
        lane.pacer.pause(waitAskedMs(headers) ?? this.patience.stepMs * 2 ** Math.min(5, lane.refusals++));
      if (!response.ok) return this.#error(status, messageIn(parseBody(text)));
      lane.refusals = 0;
      return { kind: 'ok', body: parseBody(text) };
    } finally {
      lane.pacer.finish(response?.headers ?? null);
    }
  }

  #error(status: number, message: string | null): Reply {
    return {
      kind: 'error',
      status,
      message: `Roblox answered ${status}${message ? `: "${this.clean(message)}"` : '.'}`,
    };
  }

  /** The error is not kept as a cause: it can reach the request, and so the key. */
  #failure({ cause }: Error, timedOut: boolean): Reply {
    const { code } = (cause ?? {}) as NodeJS.ErrnoException;
    if (neverConnected(cause))
      return { kind: 'unsent', message: `${this.endpoint.url} could not be reached (${code}).` };
    return { kind: 'lost', message: timedOut ? 'Roblox did not answer in time.' : 'The connection to Roblox broke.' };
  }
}
