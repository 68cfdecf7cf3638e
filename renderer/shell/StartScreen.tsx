import { AudioLines, Folder, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { ActionButton } from '../controls/ActionButton.tsx';
import { openFolder } from '../state/lifecycle.ts';
import { inTurn } from '../state/messages.ts';
import { useAnswer } from '../state/use-answer.ts';
import { useView } from '../state/view.ts';
import { EngineNote } from './EngineNote.tsx';
import { JobProgress } from './JobProgress.tsx';

export function StartScreen(): ReactNode {
  const opening = useView((state) => state.opening);
  const { answer: recent } = useAnswer('recentProjects', {});
  return (
    <main className="start">
      <div className="stack">
        <h1 className="row">
          <AudioLines aria-hidden="true" /> Wordclock
        </h1>
        <div className="drop-zone empty" aria-busy={opening !== null}>
          {opening === null ? (
            <>
              <FolderOpen className="muted" aria-hidden="true" />
              <p>Drop a folder that holds a script and its takes.</p>
              <div className="row">
                <ActionButton action="openFolder" className="primary" />
                <ActionButton action="openDemo" />
              </div>
            </>
          ) : (
            <>
              <p role="status">Opening {opening}…</p>
              <JobProgress job="scan" />
            </>
          )}
        </div>
        {recent && recent.length > 0 && (
          <nav aria-labelledby="recent-projects">
            <h2 id="recent-projects" className="caption">
              Recent
            </h2>
            {recent.map((folder) => (
              <button
                key={folder}
                type="button"
                className="choice quiet"
                onClick={() => inTurn(() => openFolder(folder))}
              >
                <Folder aria-hidden="true" />
                <strong>{folder.split(/[\\/]/).at(-1)}</strong>
                <span className="clip">{folder}</span>
              </button>
            ))}
          </nav>
        )}
        <EngineNote model={null} />
      </div>
    </main>
  );
}
