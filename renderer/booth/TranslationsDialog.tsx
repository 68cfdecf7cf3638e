import { Check } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted, megabytes } from '../../core/progress-text.ts';
import { call, type OutputOf } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useJobs } from '../state/jobs.ts';
import { attempt, inTurn, showProblem } from '../state/messages.ts';
import { useAnswer } from '../state/use-answer.ts';
import { LanguageOptions } from './LanguageOptions.tsx';

type Row = OutputOf<'translations'>['rows'][number];
type Save = (text: string, approved: boolean) => void;

/** The list is asked for again after this many lines, since a large project's takes a while to make. */
const REFRESH_EVERY_LINES = 10;

export function TranslationsDialog(): ReactNode {
  const [chosen, setChosen] = useState<string | null>(null);
  const [changes, setChanges] = useState(0);
  const done = useJobs((jobs) => jobs.translateSubtitles?.progress.done);
  const isRunning = done !== undefined;
  const { answer: facts } = useAnswer('translatorFacts', {}, changes);
  const language = chosen ?? facts?.languages[0] ?? 'es';
  const { answer } = useAnswer(
    'translations',
    { language },
    `${changes} ${Math.floor((done ?? -1) / REFRESH_EVERY_LINES)}`,
  );
  const rows = answer?.rows ?? [];
  const {
    approved = [],
    machine = [],
    missing = [],
  } = Object.groupBy(rows, ({ translation }) =>
    translation ? (translation.approved ? 'approved' : 'machine') : 'missing',
  );

  async function change(work: () => Promise<unknown>): Promise<void> {
    setChosen(language);
    await work().finally(() => setChanges((count) => count + 1));
  }
  async function translate(): Promise<void> {
    const { problems } = await call('translateSubtitles', { targets: [language] });
    for (const problem of problems) showProblem(problem);
  }
  // The rows on screen may still be the last language's, so they are saved under their own.
  const saveRow =
    ({ original }: Row): Save =>
    (text, isApproved) => {
      const input = { language: answer?.language ?? language, rows: [{ original, text, approved: isApproved }] };
      void inTurn(() => change(() => call('saveTranslations', input)));
    };

  return (
    <Dialog title="Translate the subtitles" wide>
      <div className="row">
        <select aria-label="Language" value={language} onChange={({ target }) => setChosen(target.value)}>
          <LanguageOptions also={facts?.languages} />
        </select>
        <span className="grow muted" role="status">
          {approved.length} approved · {machine.length} by machine · {missing.length} missing
        </span>
        <JobProgress job="translateSubtitles" />
        {isRunning ? (
          <button type="button" onClick={() => call('cancel', { job: 'translateSubtitles' })}>
            Cancel
          </button>
        ) : (
          <>
            <button
              type="button"
              disabled={machine.length === 0}
              onClick={() => inTurn(() => change(() => call('discardTranslations', { language })))}
            >
              Discard unapproved
            </button>
            <button
              type="button"
              className="primary"
              disabled={missing.length === 0}
              onClick={() => attempt(() => change(translate))}
            >
              {facts?.downloadBytes
                ? `Download ${facts.name} (${megabytes(facts.downloadBytes)}) and translate`
                : `Translate ${counted(missing.length, 'line')}`}
            </button>
          </>
        )}
      </div>
      <div className="results translations">
        {answer && rows.length === 0 && (
          <p className="empty muted">No subtitle needs translating into this language.</p>
        )}
        <VirtualList role="group" aria-label="Translations" hidden={rows.length === 0} rows={rows} rowHeightPx={48}>
          {(row) => (
            <TranslationRow
              key={`${answer?.language} ${row.key} ${row.translation?.text}`}
              row={row}
              save={saveRow(row)}
            />
          )}
        </VirtualList>
      </div>
      <p className="muted">
        These fill a column of out/localization.csv. Each is marked there as machine translation until you approve it or
        type over it.
      </p>
    </Dialog>
  );
}

function TranslationRow({ row: { key, original, note, translation }, save }: { row: Row; save: Save }): ReactNode {
  const saved = translation?.text ?? '';
  return (
    <div className="translation">
      <div title={original}>
        <p className="clip" dir="auto">
          {original}
        </p>
        <p className="clip muted">{[key, note].filter(Boolean).join(' · ')}</p>
      </div>
      <input
        aria-label={`Translation of ${key}`}
        dir="auto"
        defaultValue={saved}
        onBlur={({ target }) => {
          const typed = target.value.trim();
          if (typed === '') target.value = saved;
          else if (typed !== saved) save(typed, true);
        }}
        onKeyDown={(event) => {
          // Leaving the field saves it, which closing the dialog on these keys would not do.
          if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
      <button
        type="button"
        disabled={!translation}
        aria-pressed={translation?.approved ?? false}
        onClick={({ currentTarget }) => {
          const typed = currentTarget.parentElement?.querySelector('input')?.value.trim();
          // Text that was just typed has been saved and approved by leaving its field.
          if (typed === saved) save(saved, !translation?.approved);
        }}
      >
        <Check aria-hidden="true" />
        {translation?.approved ? 'Approved' : 'Approve'}
      </button>
    </div>
  );
}
