import type { Upload } from './upload.ts';

/** The lowest figure in Roblox's documentation: a month's uploads for an account that is not ID-verified. */
const LOWEST_DOCUMENTED_QUOTA = 10;
/** The longest month. */
const QUOTA_PERIOD_MS = 31 * 24 * 3600 * 1000;

export type Quota = {
  /** `live` is Roblox's own figure. `stated` is the user's, accepted only when that cannot be read. */
  source: 'live' | 'assumed' | 'stated';
  left: number;
  capacity: number;
  resetsAt: string | null;
};

/** Every recent attempt counts against it, unless it is certain to have created nothing. */
export function assumedQuota(uploads: readonly Upload[], nowMs: number, msOf: (time: string) => number): Quota {
  const spent = uploads.filter(
    (upload) => upload.state !== 'refused' && !isAdopted(upload) && nowMs - msOf(upload.sentAt) < QUOTA_PERIOD_MS,
  );
  const left = Math.max(0, LOWEST_DOCUMENTED_QUOTA - spent.length);
  return { source: 'assumed', left, capacity: LOWEST_DOCUMENTED_QUOTA, resetsAt: null };
}

const isAdopted = (upload: Upload): boolean => upload.assetId !== null && upload.operation === null;

/** The user's word replaces an assumption, never Roblox's own figure. */
export const withStatedQuota = (quota: Quota, left: number | undefined): Quota =>
  quota.source === 'assumed' && left !== undefined ? { ...quota, source: 'stated', left } : quota;

export function describeQuota({ source, left, capacity, resetsAt }: Quota): string {
  if (source === 'stated') return `${left} uploads left, as you stated.`;
  const reset = resetsAt ? ` It resets on ${resetsAt.slice(0, 10)}.` : '';
  if (source === 'live') return `${left} of ${capacity} uploads left in the quota.${reset}`;
  return `The quota could not be read. Assuming the lowest that Roblox documents, ${capacity} a month, ${left} are left.`;
}
