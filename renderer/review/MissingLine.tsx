import type { ReactNode } from 'react';
import type { Line } from '../../core/line.ts';
import type { LineState } from '../../core/takes/coverage.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { lineText } from '../controls/line-text.ts';
import { StateBadge } from '../controls/StateBadge.tsx';
import { useProject } from '../state/project.ts';

export function MissingLine({ line, state }: { line: Line; state: LineState }): ReactNode {
  const note = useProject((project) => project.linePickups.get(line.key));
  return (
    <section className="empty" aria-label="Line">
      <StateBadge state={state} />
      <h2>{lineText(line)}</h2>
      <p className="muted">{[`Line ${line.id}`, line.scope, line.speaker].filter(Boolean).join(' · ')}</p>
      {state === 'missing' ? (
        <>
          <p className="muted">
            No take was matched to this line. If one was recorded, find it in the list and choose this line for it.
          </p>
          <div className="row">
            <ActionButton action="accept" className="primary">
              Ask for a pickup
            </ActionButton>
            <ActionButton action="pickup">With a note…</ActionButton>
          </div>
        </>
      ) : (
        <>
          {note && <p>{note}</p>}
          <ActionButton action="pickup">Edit the request…</ActionButton>
        </>
      )}
    </section>
  );
}
