import { CircleAlert, CircleCheck, Info } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Problem } from '../../core/problem.ts';
import { amountDone } from '../../core/progress-text.ts';
import { bridge, call, type OutputOf } from '../client.ts';
import { useJobs } from '../state/jobs.ts';
import { problemIn } from '../state/messages.ts';
import { useAnswer } from '../state/use-answer.ts';
import './gpu.css';

type Diagnosis = OutputOf<'gpuStatus'>;

const ICONS = { good: CircleCheck, note: Info, fault: CircleAlert };

export function GpuSettings(): ReactNode {
  // A job goes on while the dialog is closed, so the status is asked for again whenever one starts or ends.
  const job = useJobs((jobs) => (['installGpu', 'checkGpu'] as const).find((name) => jobs[name]));
  const running = useJobs((jobs) => job && jobs[job]);
  const { answer: status } = useAnswer('gpuStatus', {}, job);
  const [outcome, setOutcome] = useState<Diagnosis | null>(null);
  // Shown here, because the window's own messages lie behind the dialog.
  const [problem, setProblem] = useState<Problem | null>(null);
  const [isWaiting, setWaiting] = useState(false);
  const diagnosis = outcome ?? status;

  async function perform(work: () => Promise<Diagnosis | null>): Promise<void> {
    setWaiting(true);
    setProblem(null);
    try {
      setOutcome(await work());
    } catch (error) {
      if (problemIn(error).code !== 'cancelled') setProblem(problemIn(error));
    }
    setWaiting(false);
  }
  async function installFromFolder(): Promise<Diagnosis | null> {
    const from = await bridge.chooseFolder('Choose the folder of CUDA libraries');
    return from === null ? null : call('installGpu', { from });
  }
  const button = (label: string, work: () => Promise<Diagnosis | null>): ReactNode => (
    <button type="button" disabled={isWaiting} onClick={() => perform(work)}>
      {label}
    </button>
  );

  const findings = [...(diagnosis?.findings ?? []), ...(problem ? [{ ...problem, state: 'fault' } as const] : [])];
  return (
    <section className="stack">
      <h3 className="caption">Graphics card</h3>
      <div className="stack" role="status" aria-busy={!diagnosis}>
        {findings.map(({ state, message, fix }) => {
          const Icon = ICONS[state];
          return (
            <p key={message} className="finding" data-state={state}>
              <Icon size={16} aria-label={state} />
              <span>
                {message} <span className="muted">{fix}</span>
              </span>
            </p>
          );
        })}
      </div>
      {job && running ? (
        <div className="row">
          <progress aria-label={running.progress.phase} value={running.progress.done} max={running.progress.total} />
          <span className="grow clip muted">
            {running.progress.phase}: {amountDone(running.progress)}
          </span>
          <button type="button" onClick={() => call('cancel', { job })}>
            Stop
          </button>
        </div>
      ) : (
        <div className="row">
          {diagnosis?.isInstalled && button('Test', () => call('checkGpu', {}))}
          {diagnosis?.canInstall && button('Install (about 3 GB)', () => call('installGpu', {}))}
          {diagnosis?.canInstall && button('From a folder…', installFromFolder)}
          {diagnosis?.isInstalled && button('Remove', () => call('removeGpu', {}))}
        </div>
      )}
    </section>
  );
}
