import type { MatchThresholds } from '../match.ts';
import { isGenerated } from '../voice/generated.ts';
import type { Situation } from './assess.ts';
import { narrow } from './narrow.ts';

const READ_PREFERENCES: ((read: Situation) => boolean)[] = [
  ({ match }) => match.state !== 'review',
  ({ record }) => !isGenerated(record),
  ({ record }) => record.decision.pickup === undefined,
  ({ record }) => !record.decision.alternate,
  ({ record }) => record.decision.approved !== undefined,
  ({ match }) => match.state === 'manual',
  ({ placement }) => placement.scope !== null,
];

/** Leaves each line one chosen take. Scopes are matched apart, so two can claim a line; the loser is reviewed. */
export function chooseAmongReads(situations: Situation[], thresholds: MatchThresholds): void {
  const inUse = situations.filter((situation) => situation.line && situation.standing === 'in-use');
  for (const reads of Map.groupBy(inUse, (situation) => situation.line).values()) {
    if (reads.length === 1) continue;
    const [chosen] = narrow(reads, READ_PREFERENCES);
    for (const read of reads.filter((other) => other !== chosen)) {
      const { match } = read;
      read.role = 'alternate';
      if (isGenerated(read.record)) continue;
      if (match.state === 'auto') read.match = { ...match, state: 'review', doubt: 'line-taken' };
      else if (chosen && read.line && isPlainRepeat(read, chosen, thresholds)) {
        read.match = { state: 'auto', lineKey: read.line.key, candidates: match.candidates };
      }
    }
    if (chosen) followStar(chosen, reads);
  }
}

/** Among clear reads that nobody has chosen between since, the director's last star decides. */
function followStar(chosen: Situation, reads: readonly Situation[]): void {
  const starred = reads.findLast(
    ({ record, match }) => record.starred && match.state === 'auto' && record.decision.pickup === undefined,
  );
  if (!starred || chosen.match.state !== 'auto') return;
  chosen.role = 'alternate';
  starred.role = 'chosen';
}

/** A second file for a line may be a mistake, but in one recording actors read each line again as a matter of course. */
function isPlainRepeat({ match, record }: Situation, chosen: Situation, { minMargin }: MatchThresholds): boolean {
  if (match.state !== 'review' || match.doubt !== 'line-taken' || chosen.match.state === 'review') return false;
  const [best, second] = match.candidates;
  const isClear = (best?.score ?? 0) - (second?.score ?? 0) >= minMargin;
  return isClear && record.region !== null && record.region.recordingId === chosen.record.region?.recordingId;
}
