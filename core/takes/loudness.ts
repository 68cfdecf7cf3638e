import { isGenerated } from '../voice/generated.ts';
import type { Situation } from './assess.ts';
import { folderOf } from './placement.ts';

/** The median of fewer is no one's usual level. */
const FEWEST_TAKES = 5;

/** Gives each spoken take its actor's median loudness. Where the script names no speaker, a folder is one actor. */
export function noteUsualLoudness(situations: readonly Situation[]): void {
  const loudnessOf = ({ record }: Situation): number | null =>
    record.hearing?.words.length && !isGenerated(record) ? (record.hearing.measurements?.loudnessDb ?? null) : null;
  const spoken = situations.filter(
    (situation) => situation.standing !== 'superseded' && loudnessOf(situation) !== null,
  );
  for (const takes of Map.groupBy(
    spoken,
    ({ line, record }) => line?.speaker ?? `/${folderOf(record.file)}`,
  ).values()) {
    if (takes.length < FEWEST_TAKES) continue;
    const levels = Float32Array.from(takes, (take) => loudnessOf(take) ?? 0).sort();
    // In whole decibels, so that one more take seldom has all the others assessed again.
    const usualDb = Math.round(levels[levels.length >> 1] ?? 0);
    for (const take of takes) take.usualLoudnessDb = usualDb;
  }
}
