import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cuesOf, takeOf, wordsOf } from '../export/testing/takes.ts';
import { paceWords } from './pace.ts';
import { screenOf } from './screen.ts';

test('a word types for 30 ms a grapheme, between 80 and 350 ms, and waits out the rest', () => {
  const paced = paceWords(wordsOf('a catch. 👩‍👩‍👧👩‍👩‍👧👩‍👩‍👧 extraordinarily big', [0, 500, 1000, 1500, 1700]), 0);
  expect(paced.map(({ durationMs, delayMs }) => [durationMs, delayMs])).toEqual([
    [80, 420],
    [180, 320],
    [90, 410],
    [200, 0],
    [90, 0],
  ]);
});

test('every word appears at its start, or 50 ms after the one before if that is later', () => {
  const property = fc.property(fc.array(fc.nat(400), { minLength: 1, maxLength: 60 }), (gapsMs) => {
    let startMs = 0;
    const words = wordsOf(
      'word '.repeat(gapsMs.length),
      gapsMs.map((gapMs) => (startMs += gapMs)),
    );
    let shownMs = words[0].startMs;
    let previousMs = -Infinity;
    for (const [index, { durationMs, delayMs }] of paceWords(words, shownMs).entries()) {
      expect(shownMs).toBe(Math.max(words[index].startMs, previousMs + 50));
      expect(delayMs).toBeGreaterThanOrEqual(0);
      previousMs = shownMs;
      shownMs += durationMs + delayMs;
    }
  });
  fc.assert(property, { seed: 1 });
});

test('a word shows its first letter at its start, then types evenly', () => {
  const screenAt = screenOf(takeOf(1, 'a', wordsOf('Big lighthouse', [100, 1000])));
  const counts = [99, 100, 999, 1000, 1150, 1299, 1300].map((ms) => screenAt(ms).visibleGraphemes);
  expect(counts).toEqual([0, 1, 3, 5, 8, 13, 14]);
});

test('a take cut from a long recording is previewed at the times of the recording', () => {
  const screenAt = screenOf(takeOf(1, 'a', wordsOf('Hi', [60_200]), { startMs: 60_000 }));
  expect([screenAt(60_199).text, screenAt(60_200).text]).toEqual(['', 'Hi']);
});

test('two cutscene lines that start together are both shown', () => {
  const take = takeOf(1, 'a', wordsOf('Run! Hide!', [500, 500]), { kind: 'cutscene', cues: cuesOf(1, 1) });
  expect(screenOf(take)(500).text).toBe('Run!\nHide!');
});
