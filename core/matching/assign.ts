import type { Line } from '../line.ts';
import type { Candidate, Match, MatchThresholds } from '../match.ts';
import { liftLeftovers } from './elimination.ts';
import { type Entry, type ScoredTake, weighEvidence } from './evidence.ts';
import { type Offer, pairOptimally } from './pairing.ts';
import { MOST_CANDIDATES, roundScore } from './score.ts';

/** Unrelated sentences score up to about this, so nothing below it is suggested. */
const CHANCE_SCORE = 50;
/** A misheard or reworded read of a line seldom scores less. */
const MISHEARD_SCORE = 65;
/** More than any score, so that a person's choice always stands. */
const DECIDED_GAIN = 1000;
/** Between equal reads the older take keeps the line. Under the scores' step of 0.1, so it breaks only ties. */
const SENIORITY_GAIN = 0.01;
/** What a rival line may lose for having a take of its own: only a lead of 3 can reach the default margin. */
const MOST_DISCOUNT = 5;

const scoreOf = (entry: Entry | undefined, lineKey: number): number =>
  entry?.candidates.find((candidate) => candidate.lineKey === lineKey)?.score ?? 0;

/**
 * A take bids only for lines within the margin of its best. Otherwise the best total would move a take to its second
 * choice to make room for a spare.
 */
function offersOf({ take, candidates }: Entry, seniority: number, { minScore, minMargin }: MatchThresholds): Offer[] {
  const gainOf = (score: number): number => Math.max(0, score - minScore) + 1 + seniority * SENIORITY_GAIN;
  if (take.decided === null) return [];
  if (take.decided !== undefined) return [{ column: take.decided, gain: DECIDED_GAIN }];
  const best = candidates[0]?.score ?? 0;
  return candidates
    .filter(({ score }) => score >= minScore && (score === best || best - score < minMargin))
    .map(({ lineKey, score }) => ({ column: lineKey, gain: gainOf(score) }));
}

/** Who holds each line: first the takes that reach the threshold, then the rest among the lines left over. */
function findHolders(entries: readonly Entry[], thresholds: MatchThresholds): Map<number, Entry> {
  const offers = entries.map((entry, index) => offersOf(entry, 1 - index / entries.length, thresholds));
  const firm = pairOptimally(offers);
  const leftOver = entries.map(({ take, candidates }, index) => {
    if (take.decided !== undefined || offers[index]?.length) return [];
    return candidates
      .filter(({ lineKey, score }) => score > CHANCE_SCORE && !firm.has(lineKey))
      .map(({ lineKey, score }) => ({ column: lineKey, gain: (score - CHANCE_SCORE) ** 2 }));
  });
  const holders = new Map<number, Entry>();
  for (const [lineKey, index] of [...firm, ...pairOptimally(leftOver)]) {
    const entry = entries[index];
    if (entry) holders.set(lineKey, entry);
  }
  return holders;
}

/**
 * A rival line counts for less when its own take tells the two lines apart as well, so that two near-identical lines,
 * each read exactly, both pass. The discount is never more than the take's own lead, so it cannot break a tie.
 */
function discountRivals(entry: Entry, lineKey: number, holders: ReadonlyMap<number, Entry>): Candidate[] {
  const own = scoreOf(entry, lineKey);
  return entry.candidates
    .map((rival) => {
      const holder = holders.get(rival.lineKey);
      if (holder === undefined || holder === entry || scoreOf(holder, rival.lineKey) < own) return rival;
      const discount = Math.min(
        own - rival.score,
        scoreOf(holder, rival.lineKey) - scoreOf(holder, lineKey),
        MOST_DISCOUNT,
      );
      return discount > 0 ? { ...rival, score: roundScore(Math.max(0, rival.score - discount)) } : rival;
    })
    .sort((a, b) => b.score - a.score);
}

/** Evidence can lift a score past 100. Lowering all alike keeps the lead that the thresholds were applied to. */
function shown(candidates: readonly Candidate[], lineKey: number | null): Candidate[] {
  const excess = Math.max(0, (candidates[0]?.score ?? 0) - 100);
  return candidates
    .filter((candidate, rank) => rank < MOST_CANDIDATES || candidate.lineKey === lineKey)
    .map((candidate) =>
      excess ? { ...candidate, score: roundScore(Math.max(0, candidate.score - excess)) } : candidate,
    );
}

function withName(match: Match, { namesakes }: Entry): Match {
  const [named] = namesakes;
  const isClear = match.state === 'auto' || (match.state === 'review' && match.doubt === 'line-taken');
  return named && isClear && !namesakes.some(({ key }) => key === match.lineKey)
    ? { ...match, namedLine: named.id }
    : match;
}

/** Matches the takes of one scope to its lines, by take id. Leave out takes that a newer version supersedes. */
export function assignScope(
  takes: readonly ScoredTake[],
  lines: readonly Line[],
  thresholds: MatchThresholds,
): Map<number, Match> {
  const oldestFirst = takes.toSorted((a, b) => a.id - b.id);
  const entries = liftLeftovers(weighEvidence(oldestFirst, lines), lines);
  const holders = findHolders(entries, thresholds);
  const held = new Map([...holders].map(([lineKey, entry]) => [entry, lineKey]));
  const isAnyLineUnread = lines.some((line) => !holders.has(line.key));

  // The best score for each line among the undecided takes that wanted it most and did not get it.
  const challenges = new Map<number, number>();
  for (const entry of entries) {
    const best = entry.candidates[0];
    if (!best || entry.take.decided !== undefined || scoreOf(entry, held.get(entry) ?? Number.NaN) === best.score)
      continue;
    challenges.set(best.lineKey, Math.max(best.score, challenges.get(best.lineKey) ?? 0));
  }

  /** Two takes sound like one line while a line like it has none: either take may be that line, misheard. */
  const isContested = (entry: Entry, lineKey: number): boolean => {
    const lead = scoreOf(entry, lineKey) - (challenges.get(lineKey) ?? Number.NEGATIVE_INFINITY);
    if (lead >= thresholds.minMargin) return false;
    if (lead < 0 || (entry.take.text.trim() === '' && isAnyLineUnread)) return true;
    return entry.candidates.some((rival) => rival.score >= MISHEARD_SCORE && !holders.has(rival.lineKey));
  };

  const judge = (entry: Entry): Match => {
    const { decided } = entry.take;
    if (decided !== undefined)
      return { state: 'manual', lineKey: decided, candidates: shown(entry.candidates, decided) };
    if (lines.length === 0) return { state: 'none', lineKey: null, candidates: [] };
    const lineKey = held.get(entry);
    if (lineKey === undefined) {
      const best = entry.candidates[0];
      const candidates = shown(entry.candidates, null);
      if (!best || best.score <= CHANCE_SCORE) return { state: 'review', lineKey: null, doubt: 'no-line', candidates };
      const doubt = best.score >= thresholds.minScore ? 'line-taken' : 'low-score';
      return { state: 'review', lineKey: best.lineKey, doubt, candidates };
    }
    const ranked = discountRivals(entry, lineKey, holders);
    const candidates = shown(ranked, lineKey);
    const score = scoreOf(entry, lineKey);
    const margin = roundScore(score - (ranked.find((rival) => rival.lineKey !== lineKey)?.score ?? 0));
    if (score < thresholds.minScore) return { state: 'review', lineKey, doubt: 'low-score', candidates };
    if (margin < thresholds.minMargin || isContested(entry, lineKey)) {
      return { state: 'review', lineKey, doubt: 'low-margin', candidates };
    }
    return { state: 'auto', lineKey, candidates };
  };
  return new Map(entries.map((entry) => [entry.take.id, withName(judge(entry), entry)]));
}
