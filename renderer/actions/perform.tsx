import type { ActionId } from '../../core/actions.ts';
import { LISTS } from '../../core/takes/queue.ts';
import { play, playOrPause, stepRate, usePlayer } from '../audio/player.ts';
import { boothActions } from '../booth/booth-actions.ts';
import { bridge, call } from '../client.ts';
import { SettingsDialog } from '../dialogs/SettingsDialog.tsx';
import { ShortcutsDialog } from '../dialogs/ShortcutsDialog.tsx';
import { handoffActions } from '../handoff/handoff-actions.ts';
import { regionActions } from '../recording/region-actions.tsx';
import { ScriptDialog } from '../script/ScriptDialog.tsx';
import { saveDiagnostics } from '../state/diagnostics.ts';
import { chooseAndOpenFolder, closeProject, openDemo, startRun } from '../state/lifecycle.ts';
import { inTurn } from '../state/messages.ts';
import { setFilter, upToDate } from '../state/navigation.ts';
import { usePreferences } from '../state/preferences.ts';
import { useProjectStore } from '../state/project.ts';
import { useReview } from '../state/review.ts';
import { openDialog, useView } from '../state/view.ts';
import { cueActions } from '../timeline/cue-actions.tsx';
import { voiceActions } from '../voice/voice-actions.ts';
import { zoomBy } from '../waveform/zoom.ts';
import { editActions, reviewActions } from './review-actions.tsx';
import { wordActions } from './word-actions.ts';

const ANYWHERE = {
  openFolder: chooseAndOpenFolder,
  openDemo,
  saveDiagnostics,
  settings: () => openDialog(<SettingsDialog />),
  shortcuts: () => openDialog(<ShortcutsDialog />),
  theme: () => usePreferences.setState(({ theme }) => ({ theme: theme === 'dark' ? 'light' : 'dark' })),
};

const IN_PROJECT = {
  ...editActions,
  ...handoffActions,
  closeProject,
  script: () => openDialog(<ScriptDialog />),
  transcribe: () => startRun(),
  transcribeAgain: () => startRun({ force: true }),
  cancel: () => call('cancel', { job: 'run' }),
  showOutput: bridge.showOutput,
  showReview: () => useView.setState({ view: 'review' }),
  showCoverage: () => useView.setState({ view: 'coverage' }),
  showUpload: () => useView.setState({ view: 'upload' }),
  showBooth: () => useView.setState({ view: 'booth' }),
  showVoice: () => useView.setState({ view: 'voice' }),
};

const IN_REVIEW = {
  ...reviewActions,
  ...wordActions,
  ...cueActions,
  ...regionActions,
  search: () => document.getElementById('list-search')?.focus(),
  nextList: () =>
    setFilter({ list: LISTS[LISTS.indexOf(useReview.getState().filter.list) + 1] ?? LISTS[0], reason: null }),
  playPause: playOrPause,
  playTake: () => void play(),
  loop: () => usePlayer.setState(({ loop }) => ({ loop: !loop })),
  slower: () => stepRate(-1),
  faster: () => stepRate(1),
  zoomIn: () => zoomBy(2),
  zoomOut: () => zoomBy(0.5),
  spectrogram: () => usePreferences.setState(({ spectrogram }) => ({ spectrogram: !spectrogram })),
};

const HANDLERS: Record<ActionId, () => unknown> = {
  ...ANYWHERE,
  ...IN_PROJECT,
  ...IN_REVIEW,
  ...boothActions,
  ...voiceActions,
};

const IN_VIEW: Record<string, object> = { review: IN_REVIEW, booth: boothActions, voice: voiceActions };

export function isAvailable(action: ActionId): boolean {
  const { view, dialog } = useView.getState();
  if (dialog) return false;
  if (action in ANYWHERE) return true;
  return useProjectStore.getState().project !== null && (action in IN_PROJECT || action in (IN_VIEW[view] ?? {}));
}

export function perform(action: ActionId): void {
  // Leaving the field saves what was being typed, ahead of this action.
  if (useReview.getState().typing && document.activeElement instanceof HTMLElement) document.activeElement.blur();
  void inTurn(async () => {
    await upToDate();
    // A key that was waiting its turn when a field opened was meant for the field.
    if (isAvailable(action) && !useReview.getState().typing) await HANDLERS[action]();
  });
}
