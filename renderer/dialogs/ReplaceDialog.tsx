import { type ReactNode, useState } from 'react';
import { counted } from '../../core/progress-text.ts';
import { call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { useAnswer } from '../state/use-answer.ts';

export function ReplaceDialog(initial: { find: string; replacement: string }): ReactNode {
  const [texts, setTexts] = useState(initial);
  const [skipped, setSkipped] = useState<ReadonlySet<number>>(new Set());
  const { answer, current } = useAnswer('previewReplace', texts);
  const found = answer ?? [];
  const takes = found.filter(({ takeId }) => !skipped.has(takeId)).map(({ takeId, sight }) => ({ takeId, sight }));
  const field = (name: keyof typeof texts, label: string): ReactNode => (
    <label className="row">
      {label}
      <input
        className="grow"
        value={texts[name]}
        onChange={({ target }) => setTexts({ ...texts, [name]: target.value })}
      />
    </label>
  );
  return (
    <Dialog title="Fix a name everywhere" wide onSubmit={() => call('replace', { ...texts, takes })}>
      <div className="columns">
        {field('find', 'Heard as')}
        {field('replacement', 'Should be')}
      </div>
      <div className="results">
        {found.length === 0 ? (
          <p className="empty muted">
            {texts.find && texts.replacement ? 'No take would change.' : 'Fill in both to see what would change.'}
          </p>
        ) : (
          <VirtualList rows={found} rowHeightPx={46}>
            {({ takeId, file, before, after }) => (
              <label className="row result">
                <input
                  type="checkbox"
                  checked={!skipped.has(takeId)}
                  onChange={() => setSkipped(skipped.symmetricDifference(new Set([takeId])))}
                />
                <span className="clip" style={{ flex: '0 0 200px' }}>
                  {file}
                </span>
                <span className="grow">
                  <div className="clip muted">{before}</div>
                  <div className="clip">{after}</div>
                </span>
              </label>
            )}
          </VirtualList>
        )}
      </div>
      <footer className="row">
        <button type="submit" className="primary" disabled={!current || takes.length === 0}>
          Fix {counted(takes.length, 'take')}
        </button>
      </footer>
    </Dialog>
  );
}
