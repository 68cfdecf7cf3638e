import { type DragEvent, type ReactNode, useState } from 'react';
import './shell.css';
import { BoothView } from '../booth/BoothView.tsx';
import { bridge } from '../client.ts';
import { CoverageView } from '../coverage/CoverageView.tsx';
import { ReviewView } from '../review/ReviewView.tsx';
import { openFolder } from '../state/lifecycle.ts';
import { inTurn } from '../state/messages.ts';
import { useProjectStore } from '../state/project.ts';
import { useView } from '../state/view.ts';
import { UploadView } from '../upload/UploadView.tsx';
import { VoiceView } from '../voice/VoiceView.tsx';
import { Messages } from './Messages.tsx';
import { ProjectProblems } from './ProjectProblems.tsx';
import { StartScreen } from './StartScreen.tsx';
import { TopBar } from './TopBar.tsx';

export function App(): ReactNode {
  const isOpen = useProjectStore(({ project }) => project !== null);
  const view = useView((state) => state.view);
  const dialog = useView((state) => state.dialog);
  const [dropping, setDropping] = useState(false);

  function onDragOver(event: DragEvent): void {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setDropping(true);
  }
  function onDrop(event: DragEvent): void {
    const [dropped] = event.dataTransfer.files;
    setDropping(false);
    if (!dropped) return;
    event.preventDefault();
    const folder = bridge.pathOf(dropped);
    void inTurn(() => openFolder(folder));
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping is a shortcut for File > Open folder
    <div
      className="app"
      data-dropping={dropping}
      onDragOver={onDragOver}
      onDragLeave={() => setDropping(false)}
      onDrop={onDrop}
    >
      {isOpen ? (
        <>
          <TopBar />
          <main>
            <ProjectProblems />
            {view === 'review' && <ReviewView />}
            {view === 'coverage' && <CoverageView />}
            {view === 'upload' && <UploadView />}
            {view === 'booth' && <BoothView />}
            {view === 'voice' && <VoiceView />}
          </main>
        </>
      ) : (
        <StartScreen />
      )}
      {dialog}
      <Messages />
    </div>
  );
}
