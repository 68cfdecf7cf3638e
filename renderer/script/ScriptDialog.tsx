import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import './script.css';
import { counted } from '../../core/progress-text.ts';
import { describeChanges } from '../../core/script/changes.ts';
import { NO_MAPPING } from '../../core/script/mapping.ts';
import { call, type InputOf } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { useProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';
import { MappingFields } from './MappingFields.tsx';
import { ChangeRows, LineRows } from './ScriptRows.tsx';

type Source = InputOf<'useScript'>['source'];

/** No file has a slash in its name. */
const PASTE = '/paste';

export function ScriptDialog(): ReactNode {
  const settings = useProject((project) => project.settings);
  const known = useProject((project) => project.lines);
  const [source, setSource] = useState<Source>({ file: settings.script });
  const [mapping, setMapping] = useState(settings.scriptMapping);
  const [showsChanges, setShowsChanges] = useState(false);
  const { answer, current } = useAnswer('previewScript', { source, mapping }, known);
  const { lines = [], changes = [], lastChanges = [], files = [], problem = null } = answer ?? {};
  const shownChanges = changes.length > 0 ? changes : lastChanges;
  const sections = new Set(lines.map((line) => line.scope)).size;
  const isWaitingForPaste = 'pasted' in source && source.pasted.trim() === '';

  function choose(value: string): void {
    setSource(value === PASTE ? { pasted: '' } : { file: value || null });
    setMapping((value || null) === settings.script ? settings.scriptMapping : NO_MAPPING);
  }

  return (
    <Dialog title="Script" wide onSubmit={() => call('useScript', { source, mapping })}>
      <label className="row">
        Read from
        <select value={'file' in source ? (source.file ?? '') : PASTE} onChange={({ target }) => choose(target.value)}>
          <option value="">The script in the project folder</option>
          {[...new Set([...files, settings.script ?? []].flat())].map((file) => (
            <option key={file}>{file}</option>
          ))}
          <option value={PASTE}>Pasted text</option>
        </select>
      </label>
      {'pasted' in source && (
        <textarea
          className="script-paste"
          aria-label="Pasted text"
          placeholder="Paste cells from a spreadsheet, or lines from a document"
          spellCheck={false}
          value={source.pasted}
          onChange={({ target }) => setSource({ pasted: target.value })}
        />
      )}
      {answer && <MappingFields preview={answer} mapping={mapping} onChange={setMapping} />}
      <div className="row">
        <button type="button" className="quiet" aria-pressed={!showsChanges} onClick={() => setShowsChanges(false)}>
          {lines.length === 0 ? 'Lines' : `${counted(lines.length, 'line')} in ${counted(sections, 'section')}`}
        </button>
        {shownChanges.length > 0 && (
          <button type="button" className="quiet" aria-pressed={showsChanges} onClick={() => setShowsChanges(true)}>
            {changes.length > 0 ? 'Would change' : 'Last import'}: {describeChanges(shownChanges)}
          </button>
        )}
      </div>
      <div className="results">
        {problem && !isWaitingForPaste && (
          <div className="empty" role="status">
            <TriangleAlert className="warn" aria-hidden="true" />
            <p>{problem.message}</p>
            <p className="muted">{problem.code === 'script-no-header' ? 'Choose it above.' : problem.fix}</p>
          </div>
        )}
        {!problem &&
          (showsChanges && shownChanges.length > 0 ? (
            <ChangeRows changes={shownChanges} />
          ) : (
            <LineRows lines={lines} />
          ))}
      </div>
      <footer className="row">
        <span className="grow muted">Decisions follow their lines. Takes of a reworded line return to the queue.</span>
        <button type="submit" className="primary" disabled={!current || lines.length === 0}>
          Use this script
        </button>
      </footer>
    </Dialog>
  );
}
