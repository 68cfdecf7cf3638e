import { buildShortlist } from '../matching/shortlist.ts';
import { similarity } from '../matching/similarity.ts';
import type { Entry, Pair } from './entry.ts';

/** Unrelated sentences score up to about 50. With its label or place agreeing, a line need only be clear of that. */
const SCORE_IN_PLACE = 60;
/** With nothing but the words to go on, or with another speaker, they must be nearly the same. */
const SCORE_ELSEWHERE = 85;
/** Between two possible ancestors closer than this, a line is taken for new rather than guessed. */
const MARGIN = 5;
/** More than the margin, so that label or place decides between equally similar lines. */
const POINTS_PER_AGREEMENT = 6;

function offerOf(old: Entry, fresh: Entry): (Pair & { score: number })[] {
  const isInPlace = (['above', 'below'] as const).some((side) => old[side] && old[side] === fresh[side]?.partner);
  const agreements = Number(isInPlace) + Number(old.label !== null && old.label === fresh.label);
  const isRecast = old.speaker !== null && fresh.speaker !== null && old.speaker !== fresh.speaker;
  if (old.language !== fresh.language || (agreements === 0 && (isRecast || fresh.wording.plain === ''))) return [];
  const score = similarity(fresh.wording, old.wording);
  if (score < (agreements > 0 && !isRecast ? SCORE_IN_PLACE : SCORE_ELSEWHERE)) return [];
  return [{ old, fresh, score: score + POINTS_PER_AGREEMENT * agreements }];
}

/** Pairs the lines of one section whose words have changed, where each is clearly the other's best. */
export function rewordedPairs(section: readonly Entry[]): Pair[] {
  const olds = section.filter((entry) => entry.key !== null);
  const shortlist = buildShortlist(olds.map((old) => old.wording.letters));
  const offers = section
    .filter((entry) => entry.key === null)
    .flatMap((fresh) => shortlist(fresh.wording.letters).flatMap((at) => (olds[at] ? offerOf(olds[at], fresh) : [])))
    .sort((a, b) => b.score - a.score);
  const byOld = Map.groupBy(offers, (offer) => offer.old);
  const byFresh = Map.groupBy(offers, (offer) => offer.fresh);
  return offers.filter((offer) =>
    [byOld.get(offer.old), byFresh.get(offer.fresh)].every(
      (ranked) => ranked?.[0] === offer && offer.score - (ranked[1]?.score ?? 0) >= MARGIN,
    ),
  );
}
