import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import type { Upload } from '../../core/upload/upload.ts';
import type { Connection, Reply } from './connection.ts';
import type { Journal } from './journal.ts';
import { getAsset, MOST_TRIES, operationRequest } from './open-cloud.ts';
import { STUCK_AFTER_MS } from './plan.ts';
import { assetSchema, type Operation, operationIn } from './replies.ts';

export type Link = { connection: Connection; journal: Journal };

/** As many as a browser opens to one host. */
export const MOST_AT_ONCE = 6;

/** Journals an operation's outcome, if it has one. */
export function recordOutcome(
  { connection, journal }: Link,
  upload: Upload,
  { asset, error }: Operation,
): Upload | null {
  if (asset) return journal.update(upload, { state: asset.moderation, assetId: asset.id });
  if (error === null) return null;
  return journal.update(upload, {
    state: 'failed',
    detail: `Roblox could not create it: "${connection.clean(error)}"`,
  });
}

const endsAll = (reply: Reply): boolean => reply.kind === 'unsent' || (reply.kind === 'error' && reply.status === 401);

/**
 * Polls at once, then after waits that double. A poll that fails says nothing about the upload, so whatever
 * happens the operation stays in the journal, for the next run to poll again.
 */
export async function pollOperation(link: Link, upload: Upload, signal: AbortSignal): Promise<Upload> {
  const { connection, journal } = link;
  if (upload.operation === null) return upload;
  const polls = Date.now() - Date.parse(upload.sentAt) > STUCK_AFTER_MS ? 1 : MOST_TRIES;
  let detail: string | null = null;
  for (let poll = 0; poll < polls; poll++) {
    if (poll > 0) await sleep(connection.patience.stepMs * 2 ** (poll - 1), undefined, { signal });
    const reply = await connection.send(operationRequest(upload.operation), signal);
    const ended = reply.kind === 'ok' && recordOutcome(link, upload, operationIn(reply.body));
    if (ended) return ended;
    detail = reply.kind === 'ok' ? null : `When last asked: ${reply.message}`;
    if (endsAll(reply)) break;
  }
  return detail === upload.detail ? upload : journal.update(upload, { detail });
}

/** Waits for all, so that nothing still writes the journal after the caller has gone, then throws the first failure. */
export async function settleAll(tasks: Promise<unknown>[]): Promise<void> {
  const failure = (await Promise.allSettled(tasks)).find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}

/**
 * Asks after every open operation, and every verdict that may still change (a rejection can be appealed).
 * It creates nothing. Gives a problem if some could not be asked about.
 */
export async function followUp(link: Link, uploads: readonly Upload[], job: Job): Promise<Problem | null> {
  const { connection, journal } = link;
  const open = uploads.filter(({ state }) => state === 'processing' || state === 'pending' || state === 'rejected');
  let failure: Exclude<Reply, { kind: 'ok' }> | undefined;

  async function askVerdict(upload: Upload, assetId: string): Promise<void> {
    if (failure && (endsAll(failure) || failure.kind === 'lost')) return;
    const reply = await getAsset(connection, assetId, job.signal);
    if (reply.kind !== 'ok') {
      // A rejected asset may no longer be served at all.
      if (upload.state === 'pending') failure = reply;
      return;
    }
    const state = assetSchema.safeParse(reply.body).data?.moderation ?? 'pending';
    // A reply with no verdict also reads as pending, and must not put a rejected id back in the game.
    if (state !== 'pending' && state !== upload.state) journal.update(upload, { state });
  }

  const limit = pLimit(MOST_AT_ONCE);
  let done = 0;
  await settleAll(
    open.map(async (upload) => {
      await (upload.assetId ? limit(askVerdict, upload, upload.assetId) : pollOperation(link, upload, job.signal));
      job.progress({ phase: 'Asking Roblox', done: ++done, total: open.length, unit: 'files' });
    }),
  );
  if (!failure) return null;
  return {
    code: 'moderation-unread',
    message: `Moderation could not be read. ${failure.message}`,
    fix: 'Try again later.',
  };
}
