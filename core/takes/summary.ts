import type { FlagReason } from '../flag.ts';
import { clockTime } from '../labels/time.ts';
import type { Match } from '../match.ts';
import type { Problem } from '../problem.ts';
import { needsListening, severityOf } from '../review/severity.ts';
import type { Take } from '../take.ts';
import { textOf } from '../transcript.ts';

/** A take as lists show it: small enough to send ten thousand at once. */
export type TakeSummary = Pick<
  Take,
  | 'id'
  | 'file'
  | 'kind'
  | 'scope'
  | 'role'
  | 'review'
  | 'startMs'
  | 'endMs'
  | 'recordingId'
  | 'aside'
  | 'starred'
  | 'generated'
> & {
  text: string;
  lineKey: number | null;
  match: Match['state'];
  /** What puts it in the queue, worst first. */
  reasons: FlagReason[];
  /** The worst reason in words, or a pickup's note. */
  detail: string;
  severity: number;
  /** Why it has no transcript. */
  problem: Problem | null;
};

export function summarise(take: Take, problem: Problem | null): TakeSummary {
  const { id, file, kind, scope, role, review, startMs, endMs, recordingId, aside, starred, generated } = take;
  const flags = take.flags.filter(needsListening);
  const [worst] = flags;
  return {
    id,
    file,
    kind,
    scope,
    role,
    review,
    startMs,
    endMs,
    recordingId,
    aside,
    starred,
    generated,
    text: textOf(take.words),
    lineKey: take.match.lineKey,
    match: take.match.state,
    reasons: [...new Set(flags.map((flag) => flag.reason))],
    detail: take.decision.pickup ?? worst?.detail ?? '',
    severity: worst ? severityOf(worst.reason) : 0,
    problem,
  };
}

/** Names the words and the line that a person saw, so that an edit never lands on others that arrived meanwhile. */
export function sightOf(take: Take): string {
  return JSON.stringify([take.line?.key, take.line?.text, take.words.map((word) => word.text)]);
}

/** The file, and for a region of it the time too. */
export const takeName = ({ file, recordingId, startMs }: Pick<Take, 'file' | 'recordingId' | 'startMs'>): string =>
  recordingId === null ? file : `${file} at ${clockTime(startMs, 0)}`;
