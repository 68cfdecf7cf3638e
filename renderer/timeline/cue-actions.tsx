import type { Cue } from '../../core/cue.ts';
import { type CueEdit, cueIndexOf } from '../../core/edits/cues.ts';
import type { Take } from '../../core/take.ts';
import { onSelection, selectWords } from '../actions/word-actions.ts';
import { play } from '../audio/player.ts';
import { call } from '../client.ts';
import { upToDate } from '../state/navigation.ts';
import { seen, shownTake } from '../state/review.ts';
import { openDialog } from '../state/view.ts';
import { selectedCueIndex, spanOfCue } from './cues.ts';
import { VoicesDialog } from './VoicesDialog.tsx';
import { voicesOf } from './voices.ts';

export const editCues = (take: Take, edit: CueEdit): Promise<void> => call('editCues', { ...seen(take), edit });

/** Selects its first word only: the whole line selected would be one Delete from gone. */
export function playCue(take: Take, cue: Cue): void {
  selectWords({ firstWord: cue.firstWord, wordCount: 1 });
  void play(spanOfCue(take, cue));
}

/** Leaves the selection on the moved line's first word, so that the same key goes on moving the same break. */
export async function moveBreak(take: Take, cue: Cue, toWord: number): Promise<void> {
  await editCues(take, { action: 'move', word: cue.firstWord, toWord });
  await upToDate();
  const edited = shownTake();
  const moved = edited?.id === take.id && edited.cues[cueIndexOf(edited.cues, cue.lastWord)];
  if (moved) selectWords({ firstWord: moved.firstWord, wordCount: 1 });
}

/** Makes an action of work on the selected line. It does nothing on a bark, which has no lines. */
const onCue = (work: (take: Take, cue: Cue, word: number) => unknown): (() => Promise<void>) =>
  onSelection((take, { firstWord }) => {
    const cue = take.cues[selectedCueIndex(take, firstWord)];
    return cue && work(take, cue, firstWord);
  });

const stepCue = (step: 1 | -1): (() => Promise<void>) =>
  onCue((take, cue) => {
    const next = take.cues[take.cues.indexOf(cue) + step];
    if (next) playCue(take, next);
  });

export const cueActions = {
  previousCue: stepCue(-1),
  nextCue: stepCue(1),
  splitCue: onCue((take, _cue, word) => editCues(take, { action: 'split', word })),
  mergeCue: onCue((take, cue) => editCues(take, { action: 'merge', word: cue.lastWord + 1 })),
  breakEarlier: onCue((take, cue) => moveBreak(take, cue, cue.firstWord - 1)),
  breakLater: onCue((take, cue) => moveBreak(take, cue, cue.firstWord + 1)),
  nextVoice: onCue((take, cue, word) => {
    const voice = voicesOf(take).find((other) => other > (cue.voice ?? -1)) ?? 0;
    return take.kind === 'cutscene' && editCues(take, { action: 'attribute', word, voice });
  }),
  nameVoices: onCue((take) => take.kind === 'cutscene' && openDialog(<VoicesDialog take={take} />)),
};
