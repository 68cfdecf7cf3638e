import { type ReactNode, useMemo } from 'react';
import { counted } from '../../core/progress-text.ts';
import type { FolderTie } from '../../core/settings.ts';
import { TAKE_KINDS } from '../../core/take.ts';
import { call } from '../client.ts';
import { VirtualList } from '../controls/VirtualList.tsx';
import { inTurn } from '../state/messages.ts';
import { openProject, useProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';

function tie(folder: string, change: FolderTie): void {
  void inTurn(() => {
    const { settings } = openProject();
    const folders = { ...settings.folders, [folder]: { ...settings.folders[folder], ...change } };
    return call('saveSettings', { settings: { ...settings, folders } });
  });
}

export function FolderTies(): ReactNode {
  const { settings, lines, takes } = useProject((project) => project);
  const { answer } = useAnswer('previewSettings', { settings }, takes);
  const scopes = useMemo(() => [...new Set(lines.map((line) => line.scope))], [lines]);
  const sectionOptions = useMemo(
    () =>
      scopes.map((scope, index) => (
        <option key={scope} value={index}>
          {scope || 'No section'}
        </option>
      )),
    [scopes],
  );
  return (
    <aside className="folder-ties" aria-label="Folders">
      <header className="stack">
        <h2>Folders</h2>
        <p className="muted">
          A folder's takes are matched against one section. Its name decides which, unless you choose here.
        </p>
      </header>
      <VirtualList role="group" aria-label="Folders and their sections" rows={answer?.folders ?? []} rowHeightPx={64}>
        {({ folder, takes: count, kind, scope }) => (
          <div className="folder">
            <span className="clip">{folder || 'Top of the project'}</span>
            <span className="muted">{counted(count, 'take')}</span>
            <select
              aria-label={`Section for ${folder || 'the top'}`}
              disabled={kind === 'cutscene'}
              value={scope === null || kind === 'cutscene' ? -1 : scopes.indexOf(scope)}
              onChange={({ target }) => tie(folder, { scope: scopes[Number(target.value)] ?? null })}
            >
              <option value={-1}>{kind === 'bark' ? 'The whole script' : 'No script'}</option>
              {sectionOptions}
            </select>
            <select
              aria-label={`Kind for ${folder || 'the top'}`}
              value={kind}
              onChange={({ target }) => tie(folder, { kind: TAKE_KINDS[target.selectedIndex] })}
            >
              {TAKE_KINDS.map((known) => (
                <option key={known}>{known}</option>
              ))}
            </select>
          </div>
        )}
      </VirtualList>
    </aside>
  );
}
