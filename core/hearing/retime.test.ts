import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Word } from '../transcript.ts';
import { retimeWords } from './retime.ts';
import { acousticsOf, soundIn } from './testing/synthetic.ts';

const word = (text: string, startMs = 0, endMs = 0): Word => ({
  text,
  startMs,
  endMs,
  confidence: null,
  attached: false,
});

test('words typed into a take that had none find its sounds, with no scores to go by', () => {
  const samples = soundIn(3000, [500, 900], [1800, 2300]);
  const [hello, what] = retimeWords({
    samples,
    acoustics: null,
    words: [word('Hello'), word('what')],
    firstWord: 0,
    lastWord: 1,
  });
  const errors = [hello?.startMs, hello?.endMs, what?.startMs, what?.endMs].map((atMs = 0, index) =>
    Math.abs(atMs - ([500, 900, 1800, 2300][index] ?? 0)),
  );
  expect(Math.max(...errors)).toBeLessThanOrEqual(15);
});

test('a word split in two is parted by its letters, and its neighbours stay', () => {
  const acoustics = acousticsOf('__G_O_|___I__N___|______S__I__D__E__|__N_O_W____');
  const words = [word('Go', 0, 140), word('in'), word('side'), word('now', 740, 900)];
  const retimed = retimeWords({ samples: soundIn(960, [0, 900]), acoustics, words, firstWord: 1, lastWord: 2 });
  expect([retimed[0], retimed[3]]).toEqual([words[0], words[3]]);
  expect(retimed[2]?.startMs).toBeGreaterThan(280);
  expect(retimed[2]?.startMs).toBeLessThan(480);
});

test('a word typed between two that touch takes some of their time', () => {
  const words = [word('Reel', 100, 500), word('it'), word('in', 500, 900)];
  const [, typed] = retimeWords({
    samples: soundIn(1000, [100, 900]),
    acoustics: null,
    words,
    firstWord: 1,
    lastWord: 1,
  });
  expect((typed?.endMs ?? 0) - (typed?.startMs ?? 0)).toBeGreaterThan(100);
});

test('whatever is typed, the times are whole, in order and inside the take', () => {
  const typed = fc.array(
    fc.oneof(fc.string({ unit: 'grapheme', minLength: 1 }), fc.constantFrom('250', '…', 'Brindlewick')),
    { minLength: 1, maxLength: 12 },
  );
  const frames = fc.option(fc.string({ unit: fc.constantFrom(...'____|ETA'), maxLength: 60 }));
  fc.assert(
    fc.property(
      typed,
      frames,
      fc.integer({ min: 0, max: 1200 }),
      fc.boolean(),
      (texts, heard, durationMs, hasNeighbours) => {
        const third = Math.floor(durationMs / 3);
        const edited = texts.map((text) => word(text));
        const words = hasNeighbours ? [word('a', 0, third), ...edited, word('b', 2 * third, durationMs)] : edited;
        const firstWord = Number(hasNeighbours);
        const acoustics = heard === null ? null : acousticsOf(heard);
        const retimed = retimeWords({
          samples: soundIn(durationMs, [third, 2 * third]),
          acoustics,
          words,
          firstWord,
          lastWord: firstWord + texts.length - 1,
        });
        expect(retimed.map(({ text }) => text)).toEqual(words.map(({ text }) => text));
        const times = [0, ...retimed.flatMap(({ startMs, endMs }) => [startMs, endMs]), durationMs];
        expect(times.every(Number.isInteger)).toBe(true);
        expect(times).toEqual(times.toSorted((a, b) => a - b));
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
