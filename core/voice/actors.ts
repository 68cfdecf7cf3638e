/** What generated takes learn from an actor's recordings. */
import type { Line } from '../line.ts';
import type { Take } from '../take.ts';
import { technicalFlags } from '../technical/flags.ts';
import type { Measurements } from '../technical/measurements.ts';
import { endsClause, endsSentence } from '../text/punctuation.ts';
import { type Span, textOf } from '../transcript.ts';
import type { PauseKind } from './pieces.ts';

export type Manner = { pausesMs: Record<PauseKind, number>; loudnessDb: number };

/** A stretch of a recorded take that a voice can be cloned from. */
export type Reference = Span & { take: Take; text: string };

/** For an actor who has recorded too little to measure. */
const USUAL: Manner = { pausesMs: { clause: 450, sentence: 700, paragraph: 900 }, loudnessDb: -20 };
const FEWEST_PAUSES = 5;
/** A shorter gap is no pause, and a longer one is a wait. */
const PAUSE_MS = { min: 120, max: 2500 };
/** Shorter says too little of a voice, and longer slows every rendering. */
const REFERENCE_MS = { min: 2500, max: 12_000 };
/** Left after a reference's last word. One whose end is clipped leaks its words into the takes. */
const TAIL_MS = 250;

/** Where the script names no speaker, a section is one actor. */
export const actorOf = ({ speaker, scope }: Line): string => speaker?.toLowerCase() ?? `/${scope}`;

/** By actor. A take whose line is in doubt may be anyone's. */
export function recordingsByActor(takes: readonly Take[]): Map<string, Take[]> {
  const recorded = takes.filter(
    (take) => !take.generated && take.role !== 'superseded' && take.words.length > 0 && take.match.state !== 'review',
  );
  return Map.groupBy(recorded, ({ line }) => (line ? actorOf(line) : ''));
}

const quantile = (values: readonly number[], share: number): number | undefined =>
  values.toSorted((a, b) => a - b)[Math.floor(share * values.length)];

function pausesAfter(takes: readonly Take[], ends: (word: string) => boolean): number[] {
  const gaps = takes
    .flatMap(({ words }) =>
      words.flatMap((word, at) => (ends(word.text) ? (words[at + 1]?.startMs ?? 0) - word.endMs : [])),
    )
    .filter((gapMs) => gapMs >= PAUSE_MS.min && gapMs <= PAUSE_MS.max);
  return gaps.length >= FEWEST_PAUSES ? gaps : [];
}

/** `others` lend their loudness to an actor with no recordings. A paragraph's pause is among the longest after a sentence. */
export function mannerOf(own: readonly Take[], others: readonly Take[]): Manner {
  const loudnessOf = (takes: readonly Take[]): number | undefined =>
    quantile(
      takes.flatMap((take) => take.loudnessDb ?? []),
      0.5,
    );
  const sentences = pausesAfter(own, endsSentence);
  return {
    pausesMs: {
      clause: quantile(pausesAfter(own, endsClause), 0.5) ?? USUAL.pausesMs.clause,
      sentence: quantile(sentences, 0.5) ?? USUAL.pausesMs.sentence,
      paragraph: quantile(sentences, 0.85) ?? USUAL.pausesMs.paragraph,
    },
    loudnessDb: loudnessOf(own) ?? loudnessOf(others) ?? USUAL.loudnessDb,
  };
}

/** A short take whole, or the first sentences of a long one. Null if it is too short, clipped or cut off. */
export function referenceIn(take: Take, measurements: Measurements | null): Reference | null {
  const { words, startMs } = take;
  const isWhole = take.endMs - startMs <= REFERENCE_MS.max;
  const last = isWhole
    ? words.length - 1
    : words.findLastIndex(
        (word, at) =>
          word.endMs + TAIL_MS - startMs <= REFERENCE_MS.max &&
          endsSentence(word.text) &&
          (words[at + 1]?.startMs ?? take.endMs) - word.endMs > TAIL_MS,
      );
  const endMs = isWhole ? take.endMs : (words[last]?.endMs ?? 0) + TAIL_MS;
  const isSpoiled =
    measurements &&
    technicalFlags(measurements, take, null).some((flag) => flag.reason !== 'dead-channel' && flag.startMs < endMs);
  if (last < 0 || endMs - startMs < REFERENCE_MS.min || isSpoiled) return null;
  return { take, startMs, endMs, text: textOf(words.slice(0, last + 1)) };
}
