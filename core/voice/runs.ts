import { mean } from '../hearing/linear.ts';
import { type Metrics, percent, type Verdict } from './judge.ts';

/** A piece as one run left it. */
export type RunPiece = Verdict & {
  line: string;
  index: number;
  text: string;
  /** The hash of the take in use. */
  take: string;
  seed: number;
  heard: string;
  /** The words that it stresses wrongly. */
  misplaced: string[];
};

export const METRICS: Record<keyof Metrics, { label: string; show: (value: number) => string }> = {
  wer: { label: 'WER', show: percent },
  cer: { label: 'CER', show: percent },
  charactersPerSecond: { label: 'Chars/s', show: (value) => value.toFixed(1) },
  stress: { label: 'Stress', show: (value) => `${Math.round(100 * value)}%` },
  similarity: { label: 'Similarity', show: (value) => value.toFixed(2) },
  mos: { label: 'MOS', show: (value) => value.toFixed(2) },
  pitchSpread: { label: 'Pitch spread', show: (value) => value.toFixed(1) },
};
export const METRIC_NAMES = Object.keys(METRICS) as (keyof Metrics)[];

export const showMetric = (name: keyof Metrics, value: number | null): string =>
  value === null ? 'not measured' : METRICS[name].show(value);

export type Means = Record<keyof Metrics, number | null>;

/** Each over the takes where it was measured. */
export function meansOf(verdicts: readonly Verdict[]): Means {
  const meanOf = (name: keyof Metrics): number | null => {
    const values = verdicts.flatMap(({ metrics }) => metrics[name] ?? []);
    return values.length > 0 ? mean(values) : null;
  };
  return Object.fromEntries(METRIC_NAMES.map((name) => [name, meanOf(name)])) as Means;
}

export const weakCount = (verdicts: readonly Verdict[]): number =>
  verdicts.filter(({ faults }) => faults.length > 0).length;

export type Comparison = {
  /** Only pieces that both runs have are counted, so that new lines do not pass for a change in quality. */
  shared: number;
  rows: { label: string; before: string; after: string }[];
  changed: { before: RunPiece; after: RunPiece }[];
};

export function compareRuns(earlier: readonly RunPiece[], later: readonly RunPiece[]): Comparison {
  const keyOf = ({ line, index }: RunPiece): string => `${index}/${line}`;
  const known = new Map(earlier.map((piece) => [keyOf(piece), piece]));
  const pairs = later.flatMap((after) => {
    const before = known.get(keyOf(after));
    return before ? { before, after } : [];
  });
  const [before, after] = [pairs.map((pair) => pair.before), pairs.map((pair) => pair.after)];
  const [was, is] = [meansOf(before), meansOf(after)];
  return {
    shared: pairs.length,
    rows: [
      { label: 'No passing take', before: String(weakCount(before)), after: String(weakCount(after)) },
      ...METRIC_NAMES.map((name) => ({
        label: METRICS[name].label,
        before: showMetric(name, was[name]),
        after: showMetric(name, is[name]),
      })),
    ],
    changed: pairs.filter((pair) => pair.before.take !== pair.after.take),
  };
}
