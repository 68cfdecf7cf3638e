import type { ReactNode } from 'react';
import { amountDone } from '../../core/progress-text.ts';
import { useJobs } from '../state/jobs.ts';

export function JobProgress({ job }: { job: string }): ReactNode {
  const running = useJobs((jobs) => jobs[job]);
  if (!running) return null;
  const { progress, left } = running;
  return (
    <div className="row job">
      <span className="clip">{progress.phase}</span>
      <progress aria-label={progress.phase} value={progress.done} max={progress.total || 1} />
      <span className="muted">{[progress.total > 0 && amountDone(progress), left].filter(Boolean).join(' · ')}</span>
    </div>
  );
}
