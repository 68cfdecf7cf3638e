import { AudioLines, FolderOutput, Keyboard, Redo2, ScrollText, Settings, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../core/progress-text.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { useJobs } from '../state/jobs.ts';
import { useProject } from '../state/project.ts';
import { useView } from '../state/view.ts';
import { JobProgress } from './JobProgress.tsx';

const VIEWS = {
  review: 'showReview',
  coverage: 'showCoverage',
  upload: 'showUpload',
  booth: 'showBooth',
  voice: 'showVoice',
} as const;

export function TopBar(): ReactNode {
  const { name, folder, undo, redo, untranscribed } = useProject((project) => project);
  const view = useView((state) => state.view);
  const running = useJobs((jobs) => jobs.run !== undefined);
  return (
    <header className="top-bar row">
      <h1 className="row" title={folder}>
        <AudioLines aria-hidden="true" />
        <span className="clip">{name}</span>
      </h1>
      <nav className="row" aria-label="Views">
        {Object.entries(VIEWS).map(([shows, action]) => (
          <ActionButton key={action} action={action} className="quiet" hint={false} aria-current={view === shows} />
        ))}
      </nav>
      <div className="grow row work">
        <JobProgress job={running ? 'run' : 'scan'} />
        {running && (
          <ActionButton action="cancel" hint={false}>
            Cancel
          </ActionButton>
        )}
        {!running && untranscribed > 0 && (
          <ActionButton action="transcribe">Transcribe {counted(untranscribed, 'take')}</ActionButton>
        )}
      </div>
      <span className="muted clip saved" role="status">
        {undo && `Saved: ${undo}`}
      </span>
      <ActionButton action="undo" icon={Undo2} disabled={!undo} />
      <ActionButton action="redo" icon={Redo2} disabled={!redo} />
      <ActionButton action="script" icon={ScrollText} />
      <ActionButton action="showOutput" icon={FolderOutput} />
      <ActionButton action="shortcuts" icon={Keyboard} />
      <ActionButton action="settings" icon={Settings} />
    </header>
  );
}
