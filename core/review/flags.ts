import type { Flag, FlagReason } from '../flag.ts';
import type { Line } from '../line.ts';
import type { Match } from '../match.ts';
import { earlierTextHeard } from '../script/earlier-texts.ts';
import { overlaps, type SoundDoubt, type Span, textOf, type Word } from '../transcript.ts';
import { severityOf } from './severity.ts';
import { flagUnsureWords } from './unsure.ts';
import { flagWording, type WordingEvidence } from './wording-flags.ts';

export type TakeEvidence = WordingEvidence & {
  /** The line that `match` names, if any. */
  line: Line | null;
  match: Match;
  doubts: readonly SoundDoubt[];
};

function wholeTake({ span }: TakeEvidence, reason: FlagReason, detail: string): Flag {
  return { reason, startMs: span.startMs, endMs: span.endMs, firstWord: null, lastWord: null, detail };
}

function flagMatch(take: TakeEvidence): Flag[] {
  const { match, words } = take;
  if (match.state !== 'review') return [];
  const scoreOf = (isOwn: boolean): number =>
    Math.floor(match.candidates.find(({ lineKey }) => (lineKey === match.lineKey) === isOwn)?.score ?? 0);
  const detail = {
    'low-score': `The suggested line scores only ${scoreOf(true)}.`,
    'low-margin':
      words.length === 0
        ? 'No words were heard, and more than one line or take could be the wordless one.'
        : `The suggested line scores ${scoreOf(true)}, and another scores ${scoreOf(false)}.`,
    'line-taken': 'Another take already holds this line.',
    'no-line':
      words.length === 0 ? 'No words were heard, and no line here is wordless.' : 'No line here resembles this take.',
  }[match.doubt];
  return [wholeTake(take, match.doubt, detail)];
}

function flagIdentity(take: TakeEvidence): Flag[] {
  const { match, line, words } = take;
  if (line === null) return [];
  const earlier = earlierTextHeard(textOf(words), line);
  const misnamed = `Its name points to line ${match.namedLine}, but it reads line ${line.id}.`;
  return [
    match.namedLine === undefined ? [] : wholeTake(take, 'misnamed', misnamed),
    earlier === undefined ? [] : wholeTake(take, 'line-changed', `Stale: recorded when the line read "${earlier}".`),
  ].flat();
}

const middleOf = (span: Span): number => (span.startMs + span.endMs) / 2;

function flagDoubt(doubt: SoundDoubt, words: readonly Word[]): Flag[] {
  const isInside = (word: Word): boolean => middleOf(word) >= doubt.startMs && middleOf(word) <= doubt.endMs;
  if (doubt.reason === 'sound-without-words') {
    // A word that a person has put there answers the doubt.
    if (words.some((word) => word.confidence === null && overlaps(word, doubt))) return [];
    return [{ ...doubt, firstWord: null, lastWord: null, detail: 'There is sound here, but no words were heard.' }];
  }
  const isDoubted = (word: Word): boolean => word.confidence !== null && isInside(word);
  const firstWord = words.findIndex(isDoubted);
  if (firstWord < 0) return [];
  const lastWord = words.findLastIndex(isDoubted);
  const text = textOf(words.slice(firstWord, lastWord + 1));
  const detail =
    doubt.reason === 'loop' ? 'The model may have repeated itself here.' : `"${text}" has no sound under it.`;
  return [{ ...doubt, firstWord, lastWord, detail }];
}

/** Every reason to listen to a take, worst first. */
export function flagTake(take: TakeEvidence): Flag[] {
  const { line, match } = take;
  // Differences from a line that is itself a guess would bury the real question under "changed negation".
  const isGuess = match.state === 'review' && match.doubt === 'low-score';
  return [
    ...flagMatch(take),
    ...flagIdentity(take),
    ...take.doubts.flatMap((doubt) => flagDoubt(doubt, take.words)),
    ...(line === null || isGuess ? flagUnsureWords(take.words, take.minConfidence) : flagWording(take, line)),
  ].sort((a, b) => severityOf(b.reason) - severityOf(a.reason) || a.startMs - b.startMs);
}
