import type { KeyFacts } from '../../core/upload/key-check.ts';
import type { Quota } from '../../core/upload/quota.ts';
import type { Connection } from './connection.ts';
import { readQuota } from './open-cloud.ts';
import { keyFactsIn } from './replies.ts';

export type Account =
  | { state: 'known'; key: KeyFacts; quota: Quota | null }
  /** Roblox does not accept the key. */
  | { state: 'refused'; message: string }
  /** Introspection is itself in beta, so its failing is no reason not to upload. */
  | { state: 'unchecked'; message: string };

export async function readAccount(connection: Connection, signal: AbortSignal): Promise<Account> {
  const reply = await connection.introspect(signal);
  if (reply.kind !== 'ok') {
    const status = reply.kind === 'error' ? reply.status : 0;
    const isRefused = status === 401 || status === 403 || (status === 400 && /key|moderated/i.test(reply.message));
    return { state: isRefused ? 'refused' : 'unchecked', message: reply.message };
  }
  const key = keyFactsIn(reply.body);
  if (!key) return { state: 'unchecked', message: "Roblox's answer was not understood." };
  const quota = key.userId === null ? null : await readQuota(connection, key.userId, signal);
  return { state: 'known', key: { ...key, name: key.name && connection.clean(key.name) }, quota };
}
