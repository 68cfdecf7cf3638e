import { type ReactNode, useState } from 'react';
import { labelsTooLarge, MOST_LABEL_BYTES } from '../../core/labels/limits.ts';
import { counted } from '../../core/progress-text.ts';
import type { Take } from '../../core/take.ts';
import { bridge, call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { startRun } from '../state/lifecycle.ts';
import { attempt, showNotice } from '../state/messages.ts';
import { follow } from './region-actions.tsx';

async function importLabels(take: Take, file: File): Promise<void> {
  if (file.size > MOST_LABEL_BYTES) throw labelsTooLarge(file.name);
  const imported = call('importLabels', { recording: take.file, name: file.name, text: await file.text() });
  await follow(imported);
  startRun();
  const { pointsLeftOut } = await imported;
  if (pointsLeftOut > 0) showNotice(`Left out ${counted(pointsLeftOut, 'point marker')} of ${file.name}.`);
}

export function LabelsDialog({ take }: { take: Take }): ReactNode {
  const [file, setFile] = useState<File | undefined>();
  return (
    <Dialog title="Labels" onSubmit={() => file && importLabels(take, file)}>
      <p className="muted">
        Cut {take.file} by Audacity's labels or REAPER's region list. They replace its present cuts, and a label that
        names a line helps to match it. Undo takes it back.
      </p>
      <input
        type="file"
        className="labels-file"
        aria-label="Label file"
        accept=".txt,.csv,.tsv"
        onChange={({ target }) => setFile(target.files?.[0])}
      />
      <p className="muted">The cuts of every long recording are also kept up to date in out/labels, in both formats.</p>
      <footer className="row">
        <button type="button" onClick={() => attempt(bridge.showOutput)}>
          Show the output folder
        </button>
        <button type="submit" className="primary" disabled={!file}>
          Import
        </button>
      </footer>
    </Dialog>
  );
}
