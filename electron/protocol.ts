import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { net, protocol } from 'electron';
import { listenTo } from '../studio/listen.ts';
import type { Studio } from '../studio/studio.ts';

const SCHEME = 'wordclock';
export const APP_URL = `${SCHEME}://studio/index.html`;

const PAGES_FOLDER = join(import.meta.dirname, '../renderer');
const PAGE = /^\/(index\.html|assets\/\w[\w.-]*)$/;
const AUDIO = /^\/audio\/(\d+)$/;
const SEED = /^\/seed\/(\d+)$/;
const WAV_HEADERS = { 'content-type': 'audio/wav', 'cache-control': 'no-store' };

// Inline styles are for wavesurfer.js, which writes a style sheet into its shadow root.
const CONTENT_POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; media-src blob:; " +
  "img-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'";

/** Must be called before the app is ready. */
export function declareProtocol(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true, codeCache: true } },
  ]);
}

/** Serves the window's own files, and a take's audio by its id. Nothing else on the disk can be asked for. */
export function serveProtocol(studio: Studio): void {
  protocol.handle(SCHEME, async ({ url }) => {
    const { pathname } = new URL(url);
    const takeId = AUDIO.exec(pathname)?.[1];
    if (takeId !== undefined) {
      const result = await listenTo(studio, Number(takeId));
      if (!result.ok) return Response.json(result.problem, { status: 422 });
      const { wav, ...place } = result.value;
      const headers = { ...WAV_HEADERS, 'x-place': JSON.stringify(place) };
      return new Response(wav, { headers });
    }
    const seedId = SEED.exec(pathname)?.[1];
    if (seedId !== undefined) {
      const result = await (await import('../studio/voice/listen.ts')).listenToSeed(studio, Number(seedId));
      return result.ok
        ? new Response(result.value, { headers: WAV_HEADERS })
        : Response.json(result.problem, { status: 422 });
    }
    if (!PAGE.test(pathname)) return new Response(null, { status: 404 });
    const page = await net.fetch(pathToFileURL(join(PAGES_FOLDER, pathname)).href);
    page.headers.set('content-security-policy', CONTENT_POLICY);
    return page;
  });
}
