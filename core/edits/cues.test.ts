import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cuesOf, takeOf, wordsOf } from '../export/testing/takes.ts';
import { captionsOf, withSpeaker } from '../timing/captions.ts';
import { type CueEdit, editCues, editedCues, nameVoices } from './cues.ts';

const take = takeOf(1, 'dock', wordsOf('Who goes there? Only me.'), {
  kind: 'cutscene',
  cues: cuesOf(3, 2),
  decision: { voiceNames: { 0: 'A', 1: 'B' } },
});

test.each<[CueEdit, string]>([
  [{ action: 'split', word: 1 }, 'A: Who / A: goes there? / B: Only me.'],
  [{ action: 'merge', word: 4 }, 'A: Who goes there? Only me.'],
  [{ action: 'move', word: 3, toWord: 2 }, 'A: Who goes / B: there? Only me.'],
  [{ action: 'move', word: 3, toWord: 0 }, 'A: Who / B: goes there? Only me.'],
  [{ action: 'attribute', word: 1, voice: 1 }, 'B: Who goes there? / B: Only me.'],
])('%j gives %s, and fixes the words against a new transcript', (edit, shown) => {
  const decision = editCues(take, edit);
  expect(
    captionsOf({ ...take, cues: decision?.cues ?? [] })
      .map(withSpeaker)
      .join(' / '),
  ).toBe(shown);
  expect(decision?.words).toEqual(take.words);
});

test.each<CueEdit>([
  { action: 'split', word: 3 },
  { action: 'split', word: 9 },
  { action: 'merge', word: 1 },
  { action: 'move', word: 0, toWord: 1 },
  { action: 'attribute', word: 0, voice: 0 },
])('%j changes nothing, and so is no step to undo', (edit) => {
  expect(editCues(take, edit)).toBeNull();
});

test('naming the voices fixes the lines that they speak, and an empty name removes one', () => {
  expect(nameVoices(take, { 0: '', 1: 'Mira' })).toEqual({
    voiceNames: { 1: 'Mira' },
    words: take.words,
    cues: take.cues,
  });
  expect(nameVoices(take, { 0: 'A', 1: 'B', 2: '' })).toBeNull();
});

test('after any edits, every word is in exactly one line, in order', () => {
  const edit = fc.record({
    action: fc.constantFrom('split', 'merge', 'move', 'attribute'),
    word: fc.nat(13),
    toWord: fc.nat(13),
    voice: fc.nat(2),
  });
  const property = fc.property(fc.array(edit, { size: 'large' }), (edits) => {
    const cues = edits.reduce((known, next) => editedCues(known, next) ?? known, cuesOf(4, 4, 4));
    expect(cues.every((cue) => cue.firstWord <= cue.lastWord)).toBe(true);
    expect([...cues.map((cue) => cue.firstWord), 12]).toEqual([0, ...cues.map((cue) => cue.lastWord + 1)]);
  });
  fc.assert(property, { seed: 3 });
});
