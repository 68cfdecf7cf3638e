import { create } from 'zustand';
import type { Progress } from '../../core/progress.ts';
import { timeLeft } from '../../core/progress-text.ts';

export type RunningJob = { progress: Progress; left: string; first: Progress; startedAt: number };

/** By the name of the command. */
export const useJobs = create<Partial<Record<string, RunningJob>>>(() => ({}));

export function noteProgress(job: string, progress: Progress | null): void {
  const known = useJobs.getState()[job];
  const now = performance.now();
  if (!progress) {
    if (known) useJobs.setState({ [job]: undefined });
    return;
  }
  const { first, startedAt } = known?.first.phase === progress.phase ? known : { first: progress, startedAt: now };
  useJobs.setState({ [job]: { progress, first, startedAt, left: timeLeft(first, progress, now - startedAt) } });
}
