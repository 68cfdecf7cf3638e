import { isIPv4 } from 'node:net';
import { StudioError } from '../../core/problem.ts';
import type { Ledger } from '../../core/upload/upload.ts';

export type Endpoint = { ledger: Ledger; url: string };

const LIVE: Endpoint = { ledger: 'live', url: 'https://apis.roblox.com' };

/**
 * For the value of WORDCLOCK_ROBLOX_URL. An empty value is refused too: it is what a script leaves behind when its
 * rehearsal server failed to start, and that must not become a real upload.
 */
export function endpointOf(override: string | undefined): Endpoint {
  if (override === undefined) return LIVE;
  const url = URL.parse(override);
  const host = url?.hostname ?? '';
  const isLoopback = host === 'localhost' || host === '[::1]' || (isIPv4(host) && host.startsWith('127.'));
  if (url && isLoopback && /^https?:$/.test(url.protocol) && !url.username && !url.password) {
    return { ledger: 'rehearsal', url: url.origin + url.pathname.replace(/\/+$/, '') };
  }
  throw new StudioError({
    code: 'rehearsal-url',
    message: 'WORDCLOCK_ROBLOX_URL is set, but not to a loopback address.',
    fix: 'Set it to the address that "wordclock rehearse" prints, or unset it to upload to Roblox.',
  });
}
