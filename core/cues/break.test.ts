import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { Turn } from '../cue.ts';
import { wordsOf } from '../review/testing/words.ts';
import { textOf } from '../transcript.ts';
import { breakIntoCues } from './break.ts';
import { cueWarnings } from './warnings.ts';

function linesOf(kind: 'cutscene' | 'monologue', text: string, turns: Turn[] = []) {
  const words = wordsOf(text);
  return breakIntoCues(kind, words, turns).map(
    ({ firstWord, lastWord, voice }) =>
      (voice === null ? '' : `${voice}: `) + textOf(words.slice(firstWord, lastWord + 1)),
  );
}

describe('monologues', () => {
  test('a pause of 0.6 s starts a line, and a shorter one does not', () => {
    expect(linesOf('monologue', 'I laughed. +599 Then +600 it pulled.')).toEqual(['I laughed. Then', 'it pulled.']);
  });

  test('a line of over ten words is split at its longest pause, again and again', () => {
    expect(linesOf('monologue', '1 2 +500 3 4 5 +100 6 7 8 9 10 +200 11 12 13')).toEqual([
      '1 2',
      '3 4 5 6 7 8 9 10',
      '11 12 13',
    ]);
  });

  test('equal pauses are decided by balance', () => {
    expect(linesOf('monologue', '1 +200 2 3 4 5 +200 6 7 8 9 10 +200 11 12')).toEqual([
      '1 2 3 4 5',
      '6 7 8 9 10 11 12',
    ]);
    expect(linesOf('monologue', '1 2 3 4 5 6 7 8 9 10 11 12')).toEqual(['1 2 3 4 5 6', '7 8 9 10 11 12']);
  });

  test('an article stays with its noun, and unbroken speech breaks at punctuation', () => {
    expect(linesOf('monologue', 'When I was young, she saw the +300 great fish swim right past')).toEqual([
      'When I was young,',
      'she saw the great fish swim right past',
    ]);
  });
});

describe('cutscenes', () => {
  test('each sentence is a line; a title or a hesitation ends none', () => {
    expect(linesOf('cutscene', 'Is Mr. Pike here? He was... somewhere. Look outside!')).toEqual([
      'Is Mr. Pike here?',
      'He was... somewhere.',
      'Look outside!',
    ]);
  });

  test('no line holds two voices, even within a sentence', () => {
    const turns = [
      { startMs: 0, endMs: 880, voice: 0 },
      { startMs: 950, endMs: 1400, voice: 1 },
    ];
    expect(linesOf('cutscene', 'I was just no you were not', turns)).toEqual(['0: I was just', '1: no you were not']);
  });

  test('a line that would flash joins the next only when one voice says both', () => {
    const text = 'Good. You have no bad habits.';
    expect(linesOf('cutscene', text, [{ startMs: 0, endMs: 2000, voice: 0 }])).toEqual([`0: ${text}`]);
    expect(linesOf('cutscene', text)).toHaveLength(2);
  });

  test('a long pause keeps the rest of a sentence back', () => {
    expect(linesOf('cutscene', 'And the winner is +2000 nobody.')).toEqual(['And the winner is', 'nobody.']);
  });

  test('a long sentence breaks after a comma, or else before a conjunction', () => {
    const [first, second] = [
      'Bring me three silver perch before the sun sets',
      'and I will lend you my other fishing boat.',
    ];
    expect(linesOf('cutscene', `${first} ${second}`)).toEqual([first, second]);
    expect(
      linesOf('cutscene', `If you can do it, bring me three silver perch before the sun sets over that far hill.`)[0],
    ).toMatch(/,$|perch$/);
  });
});

test('cues cover every word once, within the limits', () => {
  const parts = fc.array(fc.constantFrom('the', 'lighthouse', 'and', 'sea,', 'Go.', '+30', '+300', '+1500'), {
    maxLength: 120,
    size: 'max',
  });
  fc.assert(
    fc.property(fc.constantFrom('cutscene', 'monologue'), parts, (kind, text) => {
      const lines = linesOf(kind, text.join(' '));
      expect(lines.join(' ')).toBe(textOf(wordsOf(text.join(' '))));
      for (const line of lines)
        expect(kind === 'cutscene' ? line.length / 80 : line.split(' ').length / 10).toBeLessThanOrEqual(1);
    }),
    { seed: 5, numRuns: 200 },
  );
});

test('lines that are hard to read are warned of', () => {
  const words = wordsOf(`Go! Unquestionably extraordinary circumstances. A calm line. +9000 ${'word '.repeat(24)}`);
  const cues = [0, 1, 4, 7].map((firstWord, at, all) => ({
    firstWord,
    lastWord: (all[at + 1] ?? 31) - 1,
    voice: null,
  }));
  expect(cueWarnings(words, cues, 20_000).map(({ cue, reason }) => `${cue} ${reason}`)).toEqual([
    '0 too-brief',
    '1 reading-speed',
    '3 too-many-characters',
    '3 too-long',
  ]);
});
