import type { LetterCosts } from './acoustics.ts';
import { type Alignment, alignSpellings } from './ctc.ts';
import { type Reading, type ReadWord, wordsOf } from './reading.ts';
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

/** How much a nat of the aligner's counts against one of Whisper's. */
const ALIGNER_WEIGHT = 0.15;

/** Nats for each letter under which the aligner has heard the same words. Invented or translated ones cost 3-13. */
const CONFIRMED_MISFIT = 1.5;

export function isConfirmed({ alignment, spellings }: Hypothesis): boolean {
  if (!alignment?.words.some((word) => word.lettersHeard > 0)) return false;
  return alignment.misfit < CONFIRMED_MISFIT * spellings.join('').length;
}

/** Likeliest first. Without the aligner, Whisper's own order stands. */
export function rankHypotheses(readings: readonly Reading[], scores: LetterCosts | null): Hypothesis[] {
  // Readings often differ only in case or punctuation.
  const alignments = new Map<string, Alignment | null>();
  const hypotheses = readings.map((reading): Hypothesis => {
    const words = wordsOf(reading);
    const spellings = words.map((word) => spell(word.text));
    const key = spellings.join(' ');
    if (!alignments.has(key)) alignments.set(key, scores && alignSpellings(scores, spellings));
    const alignment = alignments.get(key) ?? null;
    return { reading, words, spellings, alignment, score: reading.logProb - ALIGNER_WEIGHT * (alignment?.misfit ?? 0) };
  });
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
