import type { Decision } from '../decision.ts';
import { spanOf, type TakeRecord, wordsOf } from '../takes/record.ts';
import { overlaps, type Span } from '../transcript.ts';
import { liesIn, partsIn } from './region.ts';

/** What lies in `span`, gathered from takes of one file. Where they overlap, the earlier in `donors` is believed. */
export function gather<Part extends Span>(
  donors: readonly TakeRecord[],
  span: Span,
  partsOf: (donor: TakeRecord) => readonly Part[],
): Part[] {
  const near = donors.filter((donor) => overlaps(spanOf(donor), span));
  return near
    .flatMap((donor, rank) => {
      const isCovered = (part: Part): boolean => near.slice(0, rank).some((earlier) => liesIn(part, spanOf(earlier)));
      return partsIn(
        partsOf(donor).filter((part) => !isCovered(part)),
        span,
      );
    })
    .sort((a, b) => a.startMs - b.startMs);
}

/**
 * The decision for a region that takes the place of `old`. Typed words and a pickup's note go with it. The line and
 * the approval do too if it has just the words of one old take, as after trimming silence.
 */
export function inherit(old: readonly TakeRecord[], donors: readonly TakeRecord[], span: Span): Decision {
  const words = gather(donors, span, wordsOf);
  const edited = old.some(({ decision }) => decision.words) ? { words } : {};
  const [only] = old;
  if (
    only &&
    old.length === 1 &&
    words.length === wordsOf(only).length &&
    wordsOf(only).every((word) => liesIn(word, span))
  ) {
    return { ...only.decision, ...edited, stands: true };
  }
  const pickup = old.find(({ decision }) => decision.pickup !== undefined)?.decision.pickup;
  return { ...edited, ...(pickup === undefined ? {} : { pickup }), stands: true };
}
