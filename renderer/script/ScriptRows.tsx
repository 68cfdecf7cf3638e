import type { ReactNode } from 'react';
import type { ScriptLine } from '../../core/line.ts';
import type { ScriptChange } from '../../core/script/changes.ts';
import { VirtualList } from '../controls/VirtualList.tsx';

const ROW_HEIGHT_PX = 26;
const KINDS = {
  added: { label: 'Added', tone: 'good' },
  changed: { label: 'Changed', tone: 'warn' },
  cut: { label: 'Cut', tone: 'bad' },
};

function Spoken({ text }: { text: string | null }): ReactNode {
  return (
    <span className={text === '' ? 'clip muted' : 'clip'} title={text ?? undefined}>
      {text === '' ? 'Wordless' : text}
    </span>
  );
}

function Headings({ className, names }: { className: string; names: string[] }): ReactNode {
  return (
    <div className={`${className} script-headings muted`}>
      {names.map((name) => (
        <span key={name}>{name}</span>
      ))}
    </div>
  );
}

export function LineRows({ lines }: { lines: readonly ScriptLine[] }): ReactNode {
  return (
    <>
      <Headings className="script-line" names={['Id', 'Section', 'Speaker', 'Spoken text', 'Direction']} />
      <VirtualList rows={lines} rowHeightPx={ROW_HEIGHT_PX} role="region" aria-label="Lines">
        {({ id, scope, speaker, text, direction }) => (
          <div className="script-line">
            <span className="clip muted">{id}</span>
            <span className="clip">{scope}</span>
            <span className="clip">{speaker}</span>
            <Spoken text={text} />
            <span className="clip muted">{direction}</span>
          </div>
        )}
      </VirtualList>
    </>
  );
}

export function ChangeRows({ changes }: { changes: readonly ScriptChange[] }): ReactNode {
  return (
    <>
      <Headings className="script-change" names={['Change', 'Id', 'Before', 'After']} />
      <VirtualList rows={changes} rowHeightPx={ROW_HEIGHT_PX} role="region" aria-label="Changes">
        {({ kind, id, before, after }) => (
          <div className="script-change">
            <span className={KINDS[kind].tone}>{KINDS[kind].label}</span>
            <span className="clip muted">{id}</span>
            <Spoken text={before} />
            <Spoken text={after} />
          </div>
        )}
      </VirtualList>
    </>
  );
}
