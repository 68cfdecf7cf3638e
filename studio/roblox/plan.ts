import pLimit from 'p-limit';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { liesIn } from '../../core/regions/region.ts';
import type { Take } from '../../core/take.ts';
import { spanOf } from '../../core/takes/record.ts';
import { keyFault } from '../../core/upload/key-check.ts';
import { type Clip, isWanted, mayBeSent, type PlanRow, planRows } from '../../core/upload/plan.ts';
import { assumedQuota, type Quota } from '../../core/upload/quota.ts';
import { clipKey, type Ledger, standingUploads, type Upload, uploadedCuts } from '../../core/upload/upload.ts';
import { inTransaction } from '../../db/database.ts';
import { type KnownClip, loadClips, saveClips } from '../../db/uploads.ts';
import { problemOf } from '../problem-of.ts';
import type { Project } from '../project/project.ts';
import type { Account } from './account.ts';
import { inspectClip } from './clips.ts';
import type { Journal } from './journal.ts';

/** Operations end in seconds. One that is open after this long is most likely a file that Roblox cannot transcode. */
export const STUCK_AFTER_MS = 10 * 60_000;
const EXPIRY_WARNING_MS = 7 * 24 * 3600_000;
/** A bark spends longer waiting for its few reads than being decoded. */
const TAKES_AT_ONCE = 8;

export type Plan = {
  ledger: Ledger;
  group: string | null;
  rows: PlanRow[];
  quota: Quota;
  /** What stands in the way of sending anything at all. */
  blocker: Problem | null;
  warnings: string[];
};

export type Survey = { rows: PlanRow[]; clips: Map<number, Clip>; uploads: Upload[] };

/** Where each take stands with the group. It decodes only settled takes that it has not seen before. */
export async function surveyTakes(
  project: Project,
  journal: Journal,
  group: string | null,
  job: Job,
  includesGenerated = false,
): Promise<Survey> {
  const { takes, database } = project;
  const clips = new Map<number, Clip>();
  const unseen: Take[] = [];
  const inGroup = (uploads: Upload[]): Upload[] => uploads.filter((upload) => upload.group === group);
  const before = journal.read();
  const standing = standingUploads(inGroup(before.uploads));
  const known = loadClips(database);
  for (const take of takes.filter(({ role }) => role !== 'superseded')) {
    const audio = before.clips.get(clipKey(take));
    const facts = known.get(clipKey(take))?.facts ?? null;
    if (audio) clips.set(take.id, { audio, facts });
    if (isWanted(take, includesGenerated) && !facts && mayBeSent(standing.get(audio ?? ''))) unseen.push(take);
  }

  const found = new Map<string, KnownClip>();
  let done = 0;
  await pLimit(TAKES_AT_ONCE).map(unseen, async (take) => {
    if (job.signal.aborted) return;
    job.progress({ phase: 'Checking audio', done: done++, total: unseen.length, unit: 'takes' });
    try {
      const { audio, facts } = await inspectClip(project, take);
      // The recorded hash stands, in case a later decoder rounds a lossy file differently.
      const clip = { audio: before.clips.get(clipKey(take)) ?? audio, facts };
      found.set(clipKey(take), clip);
      clips.set(take.id, clip);
    } catch (error) {
      clips.set(take.id, { problem: problemOf(error, take.file) });
    }
  });
  if (found.size > 0) inTransaction(database, () => saveClips(database, found));
  job.signal.throwIfAborted();
  if (unseen.length > 0)
    job.progress({ phase: 'Checking audio', done: unseen.length, total: unseen.length, unit: 'takes' });

  const { uploads } = unseen.length > 0 ? journal.read() : before;
  // Regions that were trimmed by hand on another machine, or before the database was lost, are cut otherwise here.
  const ownClips = new Set(project.records.map((record) => clipKey({ ...record, ...spanOf(record) })));
  const cuts = uploadedCuts({ uploads: inGroup(uploads), clips: before.clips }, ownClips);
  const rows = planRows({
    strangeCutOf: (take) => cuts.get(take.sourceHash)?.find((cut) => liesIn(cut, take) || liesIn(take, cut)),
    takes,
    includesGenerated,
    clipOf: (take) => clips.get(take.id) ?? null,
    uploads: inGroup(uploads),
    isRunning: uploads.some(({ state }) => state === 'sending') && journal.isRunning(),
    stuckBefore: new Date(Date.now() - STUCK_AFTER_MS).toISOString(),
  });
  return { rows, clips, uploads };
}

export const NO_KEY: Problem = {
  code: 'key-missing',
  message: 'There is no Roblox API key.',
  fix: 'Set ROBLOX_API_KEY, or paste a key in the studio.',
};

const NO_GROUP: Problem = {
  code: 'group-missing',
  message: 'No group is set.',
  fix: "Give the number in the address of the group's page on Roblox.",
};

export function accountProblem(account: Account, group: string | null): Problem | null {
  const refusal = account.state === 'refused' ? `The API key was not accepted. ${account.message}` : null;
  const message = account.state === 'known' ? keyFault(account.key, group) : refusal;
  const fix = 'Correct the key under Open Cloud, API Keys in the Creator Dashboard, or make a new one.';
  return message === null ? null : { code: 'key-refused', message, fix };
}

/** `account` is null when there is no key. */
export function planOf({ rows, uploads }: Survey, ledger: Ledger, group: string | null, account: Account | null): Plan {
  const warnings: string[] = [];
  if (account?.state === 'unchecked') warnings.push(`The API key could not be checked. ${account.message}`);
  const expiresAt = account?.state === 'known' && !account.key.expired ? account.key.expiresAt : null;
  if (expiresAt && Date.parse(expiresAt) - Date.now() < EXPIRY_WARNING_MS) {
    warnings.push(`The API key expires on ${expiresAt.slice(0, 10)}.`);
  }
  const fresh = new Set(rows.filter((row) => row.status === 'new').map((row) => row.audio));
  const elsewhere = uploads.filter((upload) => upload.assetId && upload.group !== group && fresh.has(upload.audio));
  for (const [other, assets] of Map.groupBy(elsewhere, (upload) => upload.group)) {
    warnings.push(`Group ${other} already has ${assets.length} of the new takes. Check the group id.`);
  }
  const quota = (account?.state === 'known' && account.quota) || assumedQuota(uploads, Date.now(), Date.parse);
  const blocker = account === null ? NO_KEY : (accountProblem(account, group) ?? (group === null ? NO_GROUP : null));
  return { ledger, group, rows, quota, blocker, warnings };
}
