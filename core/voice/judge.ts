import { counted } from '../progress-text.ts';
import type { Check } from './check.ts';
import type { VoiceSettings } from './settings.ts';

/** The figures that are shown and scored. Null is not measured. */
export type Metrics = {
  wer: number;
  cer: number;
  charactersPerSecond: number;
  stress: number | null;
  similarity: number | null;
  mos: number | null;
  pitchSpread: number | null;
};

/** A take passes when it has no faults. */
export type Verdict = { metrics: Metrics; faults: string[]; score: number };

/** "No!" takes as long as a word of this many characters, so the slowest pace is worked out for no fewer. */
const FEWEST_CHARACTERS = 8;
/** A recogniser drops or adds a word or two by itself. Three in one place are the voice's doing. */
const SHORTEST_GAP_WORDS = 3;
/** Longer than a breath. */
const SHORTEST_STRAY_MS = 400;

export const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

/** What an error rate lets through in a long piece. */
function breaksOf({ endsAbruptly, longestGap, strayMs, changesMeaning }: Check): (string | false)[] {
  return [
    endsAbruptly && 'cut off',
    longestGap >= SHORTEST_GAP_WORDS && `${longestGap} words lost or added in a row`,
    strayMs >= SHORTEST_STRAY_MS && 'sound without words',
    changesMeaning && 'a negation or number heard otherwise',
  ];
}

function faultsOf(check: Check, metrics: Metrics, pass: VoiceSettings['pass']): string[] {
  const slowest = (1000 * Math.max(FEWEST_CHARACTERS, check.characters)) / check.speechMs;
  const isShort = check.times.length <= pass.shortWords;
  return [
    metrics.charactersPerSecond > pass.maxCharactersPerSecond && 'too fast',
    slowest < pass.minCharactersPerSecond && 'too slow',
    isShort
      ? metrics.cer > pass.maxCer && `${Math.round(100 * metrics.cer)}% of letters wrong`
      : check.surelyWrongWords / check.words > pass.maxWer &&
        check.surelyWrongWords > pass.freeWrongWords &&
        `${counted(check.surelyWrongWords, 'word')} wrong`,
    ...(pass.rejectBroken ? breaksOf(check) : []),
  ].filter((fault) => fault !== false);
}

/** Judges the takes of one piece. A metric that any of them lacks leaves the score of all, or it would decide the pick. */
export function judgeTakes<Take extends { check: Check; similarity: number | null }>(
  takes: readonly Take[],
  { pass, weights }: Pick<VoiceSettings, 'pass' | 'weights'>,
): (Take & Verdict)[] {
  const measured = takes.map((take) => {
    const { check, similarity } = take;
    const { wrongWords, words, cer, characters, speechMs, stress, mos, pitchSpread } = check;
    const metrics: Metrics = {
      wer: wrongWords / words,
      cer,
      charactersPerSecond: (1000 * characters) / speechMs,
      stress: stress?.words ? 1 - stress.misplaced.length / stress.words : null,
      similarity,
      mos,
      pitchSpread,
    };
    return { take, metrics, faults: faultsOf(check, metrics, pass) };
  });
  const merits = (['stress', 'mos', 'similarity', 'pitchSpread'] as const).filter((name) =>
    measured.every(({ metrics }) => metrics[name] !== null),
  );
  return measured.map(({ take, metrics, faults }) => ({
    ...take,
    metrics,
    faults,
    score: merits.reduce((score, name) => score + weights[name] * (metrics[name] ?? 0), -weights.wer * metrics.wer),
  }));
}

/** The best score among those that pass. Where none does, the one nearest to its words. The earlier wins a tie. */
export function bestOf<Take extends Verdict>(takes: readonly Take[]): Take | undefined {
  const passing = takes.filter(({ faults }) => faults.length === 0);
  if (passing.length > 0) return passing.toSorted((a, b) => b.score - a.score)[0];
  return takes.toSorted((a, b) => a.metrics.wer - b.metrics.wer || b.score - a.score)[0];
}

/** Seeds differ in pace as well as in noise, since a slip often goes with a pace. */
const SEED_SPEEDS = [1, 0.95, 1.05, 0.9, 0.85];

/** The speed for a seed, counting from 1. If every take so far was too fast or too slow, it aims inside the limits. */
export function speedOfSeed(seed: number, earlier: readonly Verdict[], usual: number): number {
  const speed = usual * (SEED_SPEEDS[(seed - 1) % SEED_SPEEDS.length] ?? 1);
  const all = (fault: string): boolean => earlier.length > 0 && earlier.every(({ faults }) => faults.includes(fault));
  if (all('too fast')) return 0.85 * speed;
  return all('too slow') ? 1.35 * speed : speed;
}
