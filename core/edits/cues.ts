import type { Cue } from '../cue.ts';
import type { Decision } from '../decision.ts';
import type { Take } from '../take.ts';

/** Edits name a cue by one of its words, which stays true while other cues are split and merged. */
export type CueEdit =
  /** Starts a new cue at the word. */
  | { action: 'split'; word: number }
  /** Joins the word's cue to the one before it, whose voice it takes. */
  | { action: 'merge'; word: number }
  /** Moves the break before the word's cue, so that the cue starts at `toWord`. */
  | { action: 'move'; word: number; toWord: number }
  | { action: 'attribute'; word: number; voice: number };

/** A name goes before each of its lines on screen, where a row holds 40 characters. */
export const LONGEST_VOICE_NAME = 40;

type Editable = Pick<Take, 'words' | 'cues' | 'decision'>;

export const cueIndexOf = (cues: readonly Cue[], word: number): number =>
  cues.findIndex((cue) => cue.firstWord <= word && word <= cue.lastWord);

/** Null when the edit would change nothing, as when splitting where there is already a break. */
export function editedCues(cues: readonly Cue[], edit: CueEdit): Cue[] | null {
  const index = cueIndexOf(cues, edit.word);
  const [previous, cue] = [cues[index - 1], cues[index]];
  if (!cue) return null;
  switch (edit.action) {
    case 'split':
      if (edit.word === cue.firstWord) return null;
      return cues.toSpliced(index, 1, { ...cue, lastWord: edit.word - 1 }, { ...cue, firstWord: edit.word });
    case 'merge':
      return previous ? cues.toSpliced(index - 1, 2, { ...previous, lastWord: cue.lastWord }) : null;
    case 'move': {
      if (!previous) return null;
      // Each cue keeps a word: emptying one would be a merge.
      const firstWord = Math.min(Math.max(edit.toWord, previous.firstWord + 1), cue.lastWord);
      if (firstWord === cue.firstWord) return null;
      return cues.toSpliced(index - 1, 2, { ...previous, lastWord: firstWord - 1 }, { ...cue, firstWord });
    }
    case 'attribute':
      return edit.voice === cue.voice ? null : cues.with(index, { ...cue, voice: edit.voice });
  }
}

/** The words are fixed along with the cues that index them, so that both outlive a new transcript. */
export function editCues(take: Editable, edit: CueEdit): Decision | null {
  const cues = editedCues(take.cues, edit);
  return cues && { ...take.decision, words: take.words, cues };
}

/** An empty name is none. The cues are fixed too, since a new transcript might number the voices differently. */
export function nameVoices(take: Editable, names: Record<string, string>): Decision | null {
  const voiceNames = Object.fromEntries(Object.entries(names).filter(([, name]) => name !== ''));
  if (JSON.stringify(voiceNames) === JSON.stringify(take.decision.voiceNames ?? {})) return null;
  return { ...take.decision, words: take.words, cues: take.cues, voiceNames };
}
