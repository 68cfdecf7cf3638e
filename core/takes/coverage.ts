import type { Line } from '../line.ts';
import { isSettled, type ReviewState } from '../take.ts';
import type { TakeSummary } from './summary.ts';

/** `missing` has no take, and `untranscribed` may yet find one among the takes still to be heard. `generated` has a settled take, but no recording. */
export type LineState = ReviewState | 'missing' | 'generated';

/** The state of each line, by key: that of its chosen take, when it has one. */
export function lineStates(
  lines: readonly Line[],
  takes: Iterable<TakeSummary>,
  pickups: { has: (lineKey: number) => boolean },
): Map<number, LineState> {
  const held = new Map<number, LineState>();
  const unfinished = new Set<string | null>();
  for (const { lineKey, scope, kind, role, review, problem, generated } of takes) {
    if (role !== 'chosen') continue;
    if (lineKey !== null) held.set(lineKey, generated && isSettled({ review }) ? 'generated' : review);
    else if (review === 'untranscribed' && !problem && (kind === 'bark' || scope !== null)) unfinished.add(scope);
  }
  const stateOf = ({ key, scope }: Line): LineState => {
    if (pickups.has(key)) return 'pickup';
    return unfinished.has(scope) || unfinished.has(null) ? 'untranscribed' : 'missing';
  };
  return new Map(lines.map((line) => [line.key, held.get(line.key) ?? stateOf(line)]));
}
