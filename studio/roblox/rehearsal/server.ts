import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { StudioError } from '../../../core/problem.ts';
import { RATE_LIMITS, type Route } from '../connection.ts';
import { type Answer, Cloud, refusal, type Terms } from './cloud.ts';

export type Call = { route: Route; url: string; key: string; body: Buffer };

/** Stands between a request and its documented answer, which `proceed` carries out. `drop` cuts the connection. */
export type Interference = (call: Call, proceed: () => Promise<Answer>) => Promise<Answer | 'drop'> | Answer | 'drop';

export type RehearsalOptions = Partial<Terms> & {
  port?: number;
  latencyMs?: number;
  limits?: Partial<Record<Route, number>>;
  /** The period that the limits count over. */
  windowMs?: number;
  interfere?: Interference;
};

export type RehearsalServer = {
  url: string;
  cloud: Cloud;
  /** Every request to a known route, with the status that it was answered with (0 for a dropped connection). */
  log: { route: Route; status: number }[];
  close: () => Promise<void>;
};

/** The larger of the two quotas documented for an ID-verified account, and a review short enough to watch. */
const USUAL_TERMS: Terms = { quota: 2000, processingMs: 0, reviewMs: 3000 };

const ROUTES: [Route, RegExp][] = [
  ['create', /^POST \/assets\/v1\/assets$/],
  ['operation', /^GET \/assets\/v1\/operations\/([\w-]+)$/],
  ['asset', /^GET \/assets\/v1\/assets\/(\d+)$/],
  ['quota', /^GET \/cloud\/v2\/users\/\d+\/asset-quotas$/],
  ['grant', /^PATCH \/asset-permissions-api\/v1\/assets\/permissions$/],
  ['introspect', /^POST \/api-keys\/v1\/introspect$/],
];

/** A stand-in for Open Cloud on 127.0.0.1. It takes any key, and keeps none. */
export async function startRehearsal(options: RehearsalOptions = {}): Promise<RehearsalServer> {
  const { port = 0, latencyMs = 0, windowMs = 60_000, limits, interfere, ...terms } = options;
  const cloud = new Cloud({ ...USUAL_TERMS, ...terms });
  const log: RehearsalServer['log'] = [];
  const windows = new Map<Route, { used: number; endsAt: number }>();

  async function carryOut({ route, body }: Call, id: string, contentType: string): Promise<Answer> {
    const content = new Response(new Uint8Array(body), { headers: { 'content-type': contentType } });
    try {
      if (route === 'create') return await cloud.create(await content.formData());
      if (route === 'grant' || route === 'introspect') return cloud[route](await content.json());
      return cloud[route](id);
    } catch {
      return refusal(400, 'INVALID_ARGUMENT', 'The request is malformed.');
    }
  }

  async function withinLimit(route: Route, proceed: () => Promise<Answer>): Promise<Answer> {
    const now = performance.now();
    const open = windows.get(route);
    const window = open && open.endsAt > now ? open : { used: 0, endsAt: now + windowMs };
    windows.set(route, window);
    const limit = limits?.[route] ?? RATE_LIMITS[route];
    const reset = String(Math.ceil((window.endsAt - now) / 1000));
    const headers = {
      'x-ratelimit-limit': `${limit}, ${limit};w=${Math.ceil(windowMs / 1000)}`,
      'x-ratelimit-remaining': String(Math.max(0, limit - ++window.used)),
      'x-ratelimit-reset': reset,
    };
    if (window.used <= limit) return { ...(await proceed()), headers };
    return {
      ...refusal(429, 'RESOURCE_EXHAUSTED', 'Too many requests.'),
      headers: { ...headers, 'retry-after': reset },
    };
  }

  async function answerTo(request: IncomingMessage): Promise<Answer | 'drop'> {
    const body = await buffer(request);
    const { method, url = '', headers } = request;
    const line = `${method} ${url.split('?')[0]}`;
    const [route, pattern] = ROUTES.find((entry) => entry[1].test(line)) ?? [];
    if (!route) return refusal(404, 'NOT_FOUND', 'No such endpoint.');
    const call = { route, url, key: String(headers['x-api-key'] ?? ''), body };
    if (!call.key && route !== 'introspect')
      return { status: 401, body: { errors: [{ code: 0, message: 'Invalid API Key' }] } };
    const proceed = (): Promise<Answer> =>
      withinLimit(route, () => carryOut(call, pattern?.exec(line)?.[1] ?? '', headers['content-type'] ?? ''));
    const answer = await (interfere ? interfere(call, proceed) : proceed());
    log.push({ route, status: answer === 'drop' ? 0 : answer.status });
    return answer;
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const answer = await answerTo(request);
    if (latencyMs > 0) await sleep(latencyMs);
    if (answer === 'drop') return void response.destroy();
    response.writeHead(answer.status, { 'content-type': 'application/json', ...answer.headers });
    response.end(typeof answer.body === 'string' ? answer.body : JSON.stringify(answer.body));
  }

  // A client that hangs up in the middle of its request gets no answer, and creates nothing.
  const server = createServer((request, response) => void serve(request, response).catch(() => response.destroy()));
  const listen = async (): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  await listen().catch((cause: NodeJS.ErrnoException) => {
    const message = `The rehearsal server cannot listen on port ${port} (${cause.code}).`;
    throw new StudioError({ code: 'port-unusable', message, fix: 'Choose another port.' }, { cause });
  });
  const close = async (): Promise<void> => {
    const closed = once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, cloud, log, close };
}
