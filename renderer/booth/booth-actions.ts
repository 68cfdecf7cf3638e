import { createElement } from 'react';
import { entriesOf } from '../../core/booth/feed.ts';
import { overlaps, type Span } from '../../core/transcript.ts';
import { call } from '../client.ts';
import { startRun } from '../state/lifecycle.ts';
import { openDialog } from '../state/view.ts';
import { useBooth, useBoothChoices } from './booth-state.ts';
import { closeInput, openInput, startRecording } from './recorder.ts';
import { TranslationsDialog } from './TranslationsDialog.tsx';

/** The star is shown once it is saved. */
export async function toggleStar({ startMs, endMs }: Span): Promise<void> {
  const read = { startMs, endMs };
  const { run, stars } = useBooth.getState();
  const others = stars.filter((star) => !overlaps(star, read));
  const starred = others.length === stars.length;
  await call('starRead', { run, ...read, starred });
  useBooth.setState({ stars: starred ? [...others, read] : others });
}

export async function chooseInput(input: string): Promise<void> {
  useBoothChoices.setState({ input });
  if (useBooth.getState().phase !== 'checking') return;
  await closeInput();
  await openInput();
}

export async function chooseTarget(target: string | null): Promise<void> {
  useBoothChoices.setState({ target });
  const { run, phase } = useBooth.getState();
  if (phase === 'recording') await call('translateCaptions', { run, target });
}

export const boothActions = {
  record(): unknown {
    const { phase } = useBooth.getState();
    return phase === 'recording' ? closeInput() : phase !== 'stopping' && startRecording(() => startRun());
  },
  checkLevel(): unknown {
    const { phase } = useBooth.getState();
    return phase === 'checking' ? closeInput() : phase === 'idle' && openInput();
  },
  starRead(): unknown {
    const latest = entriesOf(useBooth.getState().feed).find(({ read }) => read?.verdict !== 'aside');
    return latest && toggleStar(latest);
  },
  translateSubtitles: () => openDialog(createElement(TranslationsDialog)),
};
