import { type ReactNode, useEffect } from 'react';
import './upload.css';
import type { Problem } from '../../core/problem.ts';
import { isOpen } from '../../core/upload/plan.ts';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useProject } from '../state/project.ts';
import { Destination } from './Destination.tsx';
import { PlanList } from './PlanList.tsx';
import { SendPanel } from './SendPanel.tsx';
import { checkUploads, refreshPlan, selectionOf, useUpload } from './upload-state.ts';

/** Roblox's review takes minutes to hours; a rehearsal's takes seconds. */
const CHECK_EVERY_MS = { live: 120_000, rehearsal: 2000 };
/** While an upload runs, here or on a command line. */
const REDRAW_EVERY_MS = 400;

function useRepeat(work: () => unknown, everyMs: number | null): void {
  useEffect(() => {
    if (everyMs === null) return;
    void work();
    const timer = setInterval(work, everyMs);
    return () => clearInterval(timer);
  }, [work, everyMs]);
}

export function UploadView(): ReactNode {
  const state = useUpload();
  const { plan, planProblem, group, generated, isSending } = state;
  const takes = useProject((project) => project.takes);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the studio makes the plan from these
  useEffect(() => void refreshPlan(), [takes, group, generated]);
  const isRunning = isSending || plan?.rows.some(({ status }) => status === 'sending');
  useRepeat(refreshPlan, isRunning ? REDRAW_EVERY_MS : null);
  useRepeat(
    checkUploads,
    plan && !plan.blocker && !isRunning && plan.rows.some(isOpen) ? CHECK_EVERY_MS[plan.ledger] : null,
  );

  if (!plan) {
    return (
      <div className="empty">
        {planProblem ? <ProblemNote {...planProblem} /> : <JobProgress job="uploadPlan" />}
        {planProblem && (
          <button type="button" onClick={() => refreshPlan(true)}>
            Try again
          </button>
        )}
      </div>
    );
  }
  const selection = selectionOf(state, plan);
  return (
    <div className="upload">
      <PlanList plan={plan} selection={selection} />
      <aside className="stack" aria-label="Destination">
        <Destination plan={plan} />
        <SendPanel plan={plan} selection={selection} />
        {[...state.problems, ...state.checkProblems].map((problem) => (
          <ProblemNote key={problem.message} {...problem} />
        ))}
      </aside>
    </div>
  );
}

function ProblemNote({ message, fix }: Problem): ReactNode {
  return (
    <p role="alert" className="upload-note bad-note">
      {message} {fix}
    </p>
  );
}
