import { create } from 'zustand';
import type { Progress } from '../../core/progress.ts';
import { timeLeft } from '../../core/progress-text.ts';

export type RunningJob = { progress: Progress; left: string; first: Progress; startedAt: number; shownAt: number };

/** Drawing each of 10,000 quick steps takes longer than doing them. Where steps are few, each is worth showing. */
const MANY_STEPS = 100;
const SHOWN_EVERY_MS = 100;

/** By the name of the command. */
export const useJobs = create<Partial<Record<string, RunningJob>>>(() => ({}));

export function noteProgress(job: string, progress: Progress | null): void {
  const known = useJobs.getState()[job];
  const now = performance.now();
  if (!progress) {
    if (known) useJobs.setState({ [job]: undefined });
    return;
  }
  const isSamePhase = known?.first.phase === progress.phase;
  if (
    isSamePhase &&
    progress.total > MANY_STEPS &&
    progress.done < progress.total &&
    now - known.shownAt < SHOWN_EVERY_MS
  )
    return;
  const { first, startedAt } = isSamePhase ? known : { first: progress, startedAt: now };
  useJobs.setState({
    [job]: { progress, first, startedAt, shownAt: now, left: timeLeft(first, progress, now - startedAt) },
  });
}
