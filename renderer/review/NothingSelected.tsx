import { AudioLines, CircleCheck, FolderOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/progress-text.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { EngineNote } from '../shell/EngineNote.tsx';
import { useJobs } from '../state/jobs.ts';
import { inTurn } from '../state/messages.ts';
import { setFilter } from '../state/navigation.ts';
import { useProject } from '../state/project.ts';
import { useReview } from '../state/review.ts';

/** Says why the list is empty, and what comes next. */
export function NothingSelected(): ReactNode {
  const { takes, untranscribed, settings } = useProject((project) => project);
  const { list, reason, search } = useReview((state) => state.filter);
  const running = useJobs((jobs) => jobs.run !== undefined);

  if (takes.size === 0) {
    return (
      <div className="empty">
        <FolderOpen className="muted" aria-hidden="true" />
        <h2>No takes yet</h2>
        <p className="muted">
          Put audio files in the project folder, in a folder for each section of the script. They appear here as they
          arrive.
        </p>
      </div>
    );
  }
  if (list !== 'queue' || reason || search) {
    return (
      <div className="empty">
        <SearchX className="muted" aria-hidden="true" />
        <h2>{reason || search ? 'Nothing fits that filter' : 'Nothing in this list'}</h2>
      </div>
    );
  }
  if (running || untranscribed > 0) {
    return (
      <div className="empty">
        <AudioLines className="muted" aria-hidden="true" />
        <h2>{running ? 'Transcribing' : `${counted(untranscribed, 'take')} to transcribe`}</h2>
        {running ? (
          <p className="muted">Takes that need hearing join the queue as they are finished.</p>
        ) : (
          <>
            <EngineNote model={settings.model} />
            <ActionButton action="transcribe" className="primary">
              Transcribe
            </ActionButton>
          </>
        )}
      </div>
    );
  }
  return (
    <div className="empty">
      <CircleCheck className="good" aria-hidden="true" />
      <h2>The queue is empty</h2>
      <p className="muted">The modules in the output folder follow every decision.</p>
      <div className="row">
        <button type="button" onClick={() => inTurn(() => setFilter({ list: 'auto' }))}>
          Spot-check automatic takes
        </button>
        <ActionButton action="showOutput" />
        <ActionButton action="showUpload" className="primary" />
      </div>
    </div>
  );
}
