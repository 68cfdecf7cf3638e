import type { LetterCosts } from './acoustics.ts';
import { type Alignment, alignSpellings } from './ctc.ts';
import { sum } from './linear.ts';
import { type Reading, type ReadWord, TOKEN_CREDIT, wordsOf } from './reading.ts';
import { spell } from './spelling.ts';

/** One of Whisper's readings, laid against the aligner's scores where there are any. */
export type Hypothesis = {
  reading: Reading;
  words: ReadWord[];
  spellings: string[];
  alignment: Alignment | null;
  /** Higher is likelier. */
  score: number;
};

/**
 * How much a nat of the aligner's counts against one of Whisper's. On poor sound the aligner fits no reading, and its
 * vote does harm, so the weight is halved where the best fit is this many nats a letter.
 */
const ALIGNER = { weight: 0.15, halvingMisfit: 0.3 };

/** Nats for each letter under which the aligner has heard the same words. Invented or translated ones cost 3-13. */
const CONFIRMED_MISFIT = 1.5;

type Laid = Omit<Hypothesis, 'score'>;

export const misfitPerLetter = ({ alignment, spellings }: Laid): number =>
  alignment ? Math.max(0, alignment.misfit) / (spellings.join('').length || 1) : Number.POSITIVE_INFINITY;

export const isConfirmed = (hypothesis: Hypothesis): boolean =>
  hypothesis.alignment?.words.some((word) => word.lettersHeard > 0) === true &&
  misfitPerLetter(hypothesis) < CONFIRMED_MISFIT;

function withScores(all: readonly Laid[]): Hypothesis[] {
  const weight = ALIGNER.weight / (1 + Math.min(...all.map(misfitPerLetter)) / ALIGNER.halvingMisfit);
  return all.map((one) => {
    const tokens = sum(one.reading.pieces.map((piece) => piece.logProbs.length));
    return { ...one, score: one.reading.logProb + TOKEN_CREDIT * tokens - weight * (one.alignment?.misfit ?? 0) };
  });
}

/** Likeliest first. Without the aligner, Whisper's own order stands. */
export function rankHypotheses(readings: readonly Reading[], scores: LetterCosts | null): Hypothesis[] {
  // Readings often differ only in case or punctuation.
  const alignments = new Map<string, Alignment | null>();
  const laid = readings.map((reading): Laid => {
    const words = wordsOf(reading);
    const spellings = words.map((word) => spell(word.text));
    const key = spellings.join(' ');
    if (!alignments.has(key)) alignments.set(key, scores && alignSpellings(scores, spellings));
    return { reading, words, spellings, alignment: alignments.get(key) ?? null };
  });
  const hypotheses = withScores(laid);
  const [first] = hypotheses;
  if (!first?.alignment || !first.reading.finished) return hypotheses;
  const isEligible = ({ reading, alignment, words }: Hypothesis): boolean =>
    reading.finished && alignment !== null && words.length > 0;
  const ranked = hypotheses.toSorted((a, b) => Number(isEligible(b)) - Number(isEligible(a)) || b.score - a.score);
  // On a bark Whisper sometimes leaves out all capitals and stops. A rival with the same words usually has them.
  const punctuated = ranked.find(
    (one) => one.alignment === ranked[0]?.alignment && isEligible(one) && /\p{P}$/u.test(one.words.at(-1)?.text ?? ''),
  );
  return punctuated ? [punctuated, ...ranked.filter((one) => one !== punctuated)] : ranked;
}
