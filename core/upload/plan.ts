import { clockTime } from '../labels/time.ts';
import type { Problem } from '../problem.ts';
import { isSettled, type Take } from '../take.ts';
import type { Span } from '../transcript.ts';
import { type ClipFacts, conversionOf, obstacleOf } from './limits.ts';
import { tagOf, takeName } from './names.ts';
import { describeQuota, type Quota } from './quota.ts';
import { standingUploads, type Upload } from './upload.ts';

export type PlanStatus =
  /** Will be sent. */
  | 'new'
  /** Sounds the same as a new take, whose asset it will share. */
  | 'duplicate'
  /** Not settled in review. */
  | 'waiting'
  /** Made by a synthetic voice, and not asked for. */
  | 'generated'
  /** Cannot be sent. */
  | 'blocked'
  | 'sending'
  | 'processing'
  | 'unknown'
  | 'failed'
  | 'pending'
  | 'approved'
  | 'rejected';

export type PlanRow = {
  takeId: number;
  /** As `takeName` gives it. */
  file: string;
  /** Null when the take has not been, or cannot be, decoded. */
  audio: string | null;
  status: PlanStatus;
  /** The reason or the next step, for a person. */
  note: string | null;
  assetId: string | null;
  /** Whether a person may choose to send it again, at the risk of a second asset. */
  canResend: boolean;
};

/** What is known of a take's sound. `facts` may be null only for audio that needs no sending. */
export type Clip = { audio: string; facts: ClipFacts | null } | { problem: Problem };

export type PlanInputs = {
  takes: readonly Take[];
  clipOf: (take: Take) => Clip | null;
  /** A stretch of the take's source that overlaps it and is uploaded, where this project has no such take. */
  strangeCutOf: (take: Take) => Span | undefined;
  /** Of one group. */
  uploads: readonly Upload[];
  includesGenerated: boolean;
  /** Whether an upload is running, in any process. */
  isRunning: boolean;
  /** An operation that was started before this time and is still open is taken to be stuck. */
  stuckBefore: string;
};

const WAITING_NOTES: Partial<Record<Take['review'], string>> = {
  untranscribed: 'Not transcribed yet.',
  auto: 'A further read of its line. Accept it to upload it too.',
  doubtful: 'Waits for review.',
  pickup: 'To be recorded again.',
};

/** An actor's further reads of a line settle by themselves, and most are never used: they go once a person accepts them. */
export function isWanted(take: Take, includesGenerated: boolean): boolean {
  if (take.generated && !(includesGenerated && take.role === 'chosen')) return false;
  return take.role === 'chosen' ? isSettled(take) : take.review === 'heard';
}

export const mayBeSent = (upload: Upload | undefined): boolean =>
  upload === undefined || upload.state === 'refused' || upload.state === 'abandoned';

type Verdict = Pick<PlanRow, 'status' | 'note'> & Partial<Pick<PlanRow, 'assetId' | 'canResend'>>;

function verdictOfUpload(upload: Upload, { isRunning, stuckBefore }: PlanInputs): Verdict {
  const { state, detail, assetId } = upload;
  const search = `Search the Creator Dashboard for "${tagOf(upload.audio)}": adopt its id if it is there, or send it again.`;
  const withDetail = (text: string): string => (detail ? `${detail} ${text}` : text);
  switch (state) {
    case 'approved':
      return { status: state, note: null, assetId };
    case 'pending':
      return { status: state, note: withDetail('Players hear it once Roblox approves it.'), assetId };
    case 'rejected':
      return { status: state, note: "Roblox's moderators rejected it. Record another take, or appeal.", assetId };
    case 'failed':
      return { status: state, note: withDetail('Export it afresh, or send it again.'), canResend: true };
    case 'processing':
      return upload.sentAt < stuckBefore
        ? { status: state, note: withDetail(`Roblox may never finish it. ${search}`), canResend: true }
        : { status: state, note: withDetail('Roblox has it, and has not given an id yet.') };
    default:
      if (state === 'sending' && isRunning) return { status: state, note: null };
      return { status: 'unknown', note: withDetail(`It may or may not have been created. ${search}`), canResend: true };
  }
}

/** One row for each take in use, in the order given. Equal audio is `new` only once. */
export function planRows(inputs: PlanInputs): PlanRow[] {
  const standing = standingUploads(inputs.uploads);
  const firstFiles = new Map<string, string>();

  function verdictOf(take: Take, clip: Clip | null): Verdict {
    if (clip && 'problem' in clip) return { status: 'blocked', note: `${clip.problem.message} ${clip.problem.fix}` };
    const upload = clip ? standing.get(clip.audio) : undefined;
    if (upload && !mayBeSent(upload)) return verdictOfUpload(upload, inputs);
    if (take.generated && take.role !== 'chosen') return { status: 'generated', note: 'Another take has replaced it.' };
    if (take.generated && !inputs.includesGenerated)
      return { status: 'generated', note: 'Left out unless you include generated takes.' };
    if (!isWanted(take, inputs.includesGenerated) || !clip?.facts)
      return { status: 'waiting', note: WAITING_NOTES[take.review] ?? null };
    const obstacle = obstacleOf(clip.facts);
    if (obstacle) return { status: 'blocked', note: obstacle };
    const cut = inputs.strangeCutOf(take);
    if (cut) {
      const where = `from ${clockTime(cut.startMs)} to ${clockTime(cut.endMs)}`;
      return {
        status: 'blocked',
        note: `It is uploaded already, cut ${where}. Trim it to that, or send it again.`,
        canResend: true,
      };
    }
    const first = firstFiles.get(clip.audio);
    if (first) return { status: 'duplicate', note: `The same audio as ${first}, whose upload it shares.` };
    firstFiles.set(clip.audio, takeName(take));
    if (upload?.state === 'refused') return { status: 'new', note: `Last time: ${upload.detail}` };
    const conversion = conversionOf(clip.facts);
    return { status: 'new', note: conversion && `Goes up as a converted copy: ${conversion}.` };
  }

  return inputs.takes
    .filter((take) => take.role !== 'superseded')
    .map((take) => {
      const clip = inputs.clipOf(take);
      const audio = clip && 'audio' in clip ? clip.audio : null;
      return {
        takeId: take.id,
        file: takeName(take),
        audio,
        assetId: null,
        canResend: false,
        ...verdictOf(take, clip),
      };
    });
}

/** Why this many cannot be sent, or null. */
export function quotaShortfall(count: number, quota: Quota): Problem | null {
  if (count <= quota.left) return null;
  const otherwise = quota.source === 'assumed' ? 'state how many uploads you have left' : 'wait for the quota to reset';
  return {
    code: 'quota-short',
    message: `${count} to upload is more than the quota allows. ${describeQuota(quota)}`,
    fix: quota.left > 0 ? `Pick at most ${quota.left}, or ${otherwise}.` : `To go on, ${otherwise}.`,
  };
}

/** As the window and the command line name them, in the order in which they need a person. */
export const STATUS_NAMES: Record<PlanStatus, string> = {
  unknown: 'Unknown',
  failed: 'Failed',
  rejected: 'Rejected',
  blocked: 'Blocked',
  new: 'New',
  sending: 'Sending',
  processing: 'Processing',
  duplicate: 'Duplicate',
  waiting: 'Not settled',
  generated: 'Generated',
  pending: 'In moderation',
  approved: 'Approved',
};

/** Rows by status, in that order, without the empty ones. */
export function byStatus(rows: readonly PlanRow[]): [PlanStatus, PlanRow[]][] {
  const groups = Map.groupBy(rows, (row) => row.status);
  return (Object.keys(STATUS_NAMES) as PlanStatus[]).flatMap((status) => {
    const group = groups.get(status);
    return group ? [[status, group]] : [];
  });
}

export const audioOfRows = (rows: readonly PlanRow[]): string[] => [...new Set(rows.flatMap((row) => row.audio ?? []))];

/** The assets that the project plays, or will once they are approved. */
export const playableAssets = (rows: readonly PlanRow[]): string[] => [
  ...new Set(rows.flatMap((row) => (row.status === 'rejected' ? [] : (row.assetId ?? [])))),
];

/** Whether asking Roblox could change it. A rejection can be appealed. */
export const isOpen = ({ status }: PlanRow): boolean =>
  status === 'processing' || status === 'pending' || status === 'rejected';
