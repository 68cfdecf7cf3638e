import type { ReactNode } from 'react';
import { megabytes } from '../../core/progress-text.ts';
import { call } from '../client.ts';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useJobs } from '../state/jobs.ts';
import { attempt } from '../state/messages.ts';
import { useProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';
import { chooseTarget } from './booth-actions.ts';
import { useBoothChoices } from './booth-state.ts';
import { LanguageOptions } from './LanguageOptions.tsx';

async function download(): Promise<void> {
  await call('fetchTranslator', {});
  await chooseTarget(useBoothChoices.getState().target);
}

export function TargetChoice(): ReactNode {
  const target = useBoothChoices((choices) => choices.target);
  return (
    <>
      {target !== null && <Download />}
      <select
        aria-label="Translate into"
        value={target ?? ''}
        onChange={({ target: select }) => {
          select.blur();
          void attempt(() => chooseTarget(select.value || null));
        }}
      >
        <option value="">No translation</option>
        <LanguageOptions />
      </select>
    </>
  );
}

function Download(): ReactNode {
  const file = useProject(({ settings }) => settings.booth.translator);
  const isFetching = useJobs((jobs) => jobs.fetchTranslator !== undefined);
  const { answer } = useAnswer('translatorFacts', {}, `${isFetching} ${file}`);
  if (!answer?.downloadBytes) return null;
  return isFetching ? (
    <>
      <JobProgress job="fetchTranslator" />
      <button type="button" onClick={() => call('cancel', { job: 'fetchTranslator' })}>
        Cancel
      </button>
    </>
  ) : (
    <button type="button" className="primary" onClick={() => attempt(download)}>
      Download {answer.name} ({megabytes(answer.downloadBytes)})
    </button>
  );
}
