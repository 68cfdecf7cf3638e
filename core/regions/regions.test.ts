import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lineOf } from '../export/testing/takes.ts';
import { slateReader } from './asides.ts';
import { groupPieces, holdsSeveralTakes } from './group.ts';
import { splitAtPauses } from './pauses.ts';

const TEXTS = [
  'Reel it in, nice and slow.',
  'Mind the wet boards.',
  'Morning! The fish are biting early today.',
  'Looks like rain.',
  'Sorry.',
  'Seven.',
];
const LINES = TEXTS.map((text, at) => ({ ...lineOf(at + 1, text), label: String(31 + at) }));

const group = (...texts: string[]) =>
  groupPieces(
    texts.map((text, at) => ({ text, startMs: at * 2000, endMs: at * 2000 + 1200 })),
    LINES,
  );
const outline = (...texts: string[]) =>
  group(...texts).map(({ aside, line, label }) =>
    aside ? 'aside' : `${line?.key ?? 'none'}${label ? `#${label}` : ''}`,
  );

test('one line read three times after a slate is three reads and a slate', () => {
  expect(outline('Line 31, take one.', TEXTS[0], TEXTS[0], TEXTS[0], TEXTS[1])).toEqual([
    'aside',
    '1#31',
    '1#31',
    '1#31',
    '2',
  ]);
});

test('pieces that make one line are joined, and an ad-lib stays apart and unassigned', () => {
  expect(
    outline(
      'Reel it in,',
      'nice and slow.',
      'Morning!',
      'The fish are biting early today.',
      'Has anybody seen my sandwich?',
      TEXTS[3],
    ),
  ).toEqual(['1', '3', 'none', '4']);
});

test('false starts, chatter and short noises are set aside, but never a line that sounds like them', () => {
  expect(outline('Mind the wet', 'Okay, let me try that again.', '', TEXTS[1], 'Sorry.', 'Seven.')).toEqual([
    '2',
    'aside',
    'aside',
    '2',
    '5',
    '6',
  ]);
  expect(outline('Mind the wet', TEXTS[1])).toEqual(['aside', '2']);
});

test('a line followed by improvisation is still one take', () => {
  expect(holdsSeveralTakes(group(TEXTS[3], 'And I left the washing out, too.'))).toBe(false);
  expect(holdsSeveralTakes(group(TEXTS[3], TEXTS[3]))).toBe(true);
});

test.each([
  ['Line thirty-three.', { label: '033' }],
  ['Scene 4, line 33, take 2', { label: '033' }],
  ['One hundred and five, take two.', { label: '105' }],
  ['Take two.', { label: null }],
  ['Take two fish.', null],
])('the slate "%s" is read', (text, slate) => {
  expect(slateReader(['2', '4', '033', '105'])(text)).toEqual(slate);
});

test('every sound gets a piece of its own that holds all of it, at any level of room tone', () => {
  const sound = fc.record({
    gap: fc.integer({ min: 50, max: 300 }),
    length: fc.integer({ min: 15, max: 400 }),
    level: fc.double({ min: 0.05, max: 0.5, noNaN: true }),
  });
  const property = fc.property(
    fc.array(sound, { minLength: 1, maxLength: 30 }),
    fc.constantFrom(0, 0.0005, 0.01),
    (sounds, room) => {
      const levels: number[] = [];
      const spans = sounds.map(({ gap, length, level }) => {
        levels.push(...Array(gap).fill(room), ...Array(length).fill(level));
        return { startMs: (levels.length - length) * 10, endMs: levels.length * 10 };
      });
      const pieces = splitAtPauses(Float32Array.from(levels), levels.length * 10);
      expect(pieces).toHaveLength(spans.length);
      const edges = pieces.flatMap((piece, at) => [piece.startMs, spans[at].startMs, spans[at].endMs, piece.endMs]);
      expect([0, ...edges, levels.length * 10]).toEqual([0, ...edges, levels.length * 10].sort((a, b) => a - b));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 100 });
});
