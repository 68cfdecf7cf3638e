/** When nearly every line of a scope has its take, a fair likeness between the ones left over is no coincidence. */
import type { Line } from '../line.ts';
import type { Candidate } from '../match.ts';
import { DEFAULT_SETTINGS } from '../settings.ts';
import { splitWords } from '../text/terms.ts';
import type { Entry } from './evidence.ts';
import { roundScore } from './score.ts';

/** Elimination lifts a score to the default threshold and no further, so a stricter threshold turns it off. */
const PASSING_SCORE = DEFAULT_SETTINGS.minScore;
/**
 * For the last take and the last line. Of unrelated game lines of like length, about 1 pair in 400 scores 55, and
 * each 4 points more halve that; so each doubling of the leftovers costs 4.
 */
const MOST_POINTS = 25;
const POINTS_PER_DOUBLING = 4;
/** Unequal leftovers prove that the scope has a stray take or an unrecorded line. */
const UNEVEN_COST = 8;
/**
 * Among this many lines the runner-up shows how high chance reaches, so a clear lead over it is evidence by itself.
 * Not for a take of three or four words, which some line will resemble by luck.
 */
const CROWD = { lines: 500, characters: 20, points: 6 };
/** The take must prefer the line, and the line the take, by this much. */
const LEAD = 10;
/** Fewer settled takes than this say nothing about how complete the scope is. */
const FEWEST_SETTLED = 3;
/** A short text turns up inside longer ones by chance: under half their length it gets half the points, or none. */
const LIKE_LENGTH_SHARE = 0.5;
const FEWEST_WORDS_OF_A_PART = 3;

function shareOfPoints(a: string, b: string): number {
  const [shorter, longer] = a.length < b.length ? [a, b] : [b, a];
  if (shorter.length > LIKE_LENGTH_SHARE * longer.length) return 1;
  return splitWords(shorter).length >= FEWEST_WORDS_OF_A_PART ? 0.5 : 0;
}

function settledLineOf({ take, candidates: [best] }: Entry): number | null | undefined {
  if (take.decided !== undefined) return take.decided;
  return best && best.score >= PASSING_SCORE ? best.lineKey : undefined;
}

export function liftLeftovers(entries: readonly Entry[], lines: readonly Line[]): readonly Entry[] {
  const openTakes = entries.filter((entry) => settledLineOf(entry) === undefined);
  const settled = new Set(entries.map(settledLineOf));
  const openLines = new Map(lines.filter((line) => !settled.has(line.key)).map((line) => [line.key, line]));
  const isMostlySettled = lines.length - openLines.size >= Math.max(FEWEST_SETTLED, openLines.size);
  const byElimination =
    MOST_POINTS -
    POINTS_PER_DOUBLING * Math.log2(Math.max(openTakes.length, openLines.size)) -
    (openTakes.length === openLines.size ? 0 : UNEVEN_COST);
  const bids = Map.groupBy(
    openTakes.flatMap((entry) => entry.candidates),
    (candidate) => candidate.lineKey,
  );
  return entries.map((entry) => {
    const [best, ...others] = entry.candidates;
    const line = best && settledLineOf(entry) === undefined ? openLines.get(best.lineKey) : undefined;
    if (!best || !line) return entry;
    const isOutscored = (rival: Candidate): boolean => rival === best || best.score - rival.score >= LEAD;
    if (!others.every(isOutscored) || !bids.get(line.key)?.every(isOutscored)) return entry;
    const standsOut = lines.length >= CROWD.lines && entry.take.text.length >= CROWD.characters;
    const points = Math.max(isMostlySettled ? byElimination : 0, standsOut ? CROWD.points : 0);
    const score = roundScore(Math.min(PASSING_SCORE, best.score + points * shareOfPoints(line.text, entry.take.text)));
    return { ...entry, candidates: [{ ...best, score }, ...others] };
  });
}
