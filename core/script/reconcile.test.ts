import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseScript } from './parse.ts';
import { reconcileLines } from './reconcile.ts';

/** Sections numbered from 1, as a word processor would renumber them. */
const scriptOf = (sections: Record<string, string[]>) =>
  parseScript(
    Object.entries(sections)
      .flatMap(([scope, texts]) => [`## ${scope}`, ...texts.map((text, at) => `${at + 1}. ${text}`)])
      .join('\n'),
    'script.md',
  );

const follow = (before: Record<string, string[]>, after: Record<string, string[]>) =>
  reconcileLines(
    scriptOf(before).map((line, at) => ({ ...line, key: at + 1 })),
    scriptOf(after),
  );

const [REEL, WIND, NET, ROCKS] = [
  'Reel it in, nice and slow.',
  'The wind is turning.',
  'Pass me the net.',
  'Watch out for rocks!',
];

test('lines are followed through renumbering, moving and a renamed section', () => {
  expect(
    follow(
      { Boat: [REEL, WIND, 'Halt!'], Shop: [NET, 'Halt!'] },
      { Ship: [ROCKS, 'Halt!', WIND], Shop: ['Halt!', REEL, NET] },
    ),
  ).toEqual([null, 3, 2, 5, 1, 4]);
});

test('a reworded line is followed, even when its number changes too', () => {
  expect(
    follow({ Boat: [REEL, WIND, NET] }, { Boat: [ROCKS, REEL, 'The wind is turning against us.', 'Hand me the net.'] }),
  ).toEqual([null, 1, 2, 3]);
});

test("a different line in a cut line's place is new", () => {
  expect(follow({ Boat: [REEL, WIND, NET] }, { Boat: [REEL, ROCKS, NET] })).toEqual([1, null, 3]);
});

test('equal lines keep their own decisions when numbers shift onto each other', () => {
  expect(follow({ Gate: ['Halt!', 'Halt!', NET] }, { Gate: [ROCKS, 'Halt!', 'Halt!', NET] })).toEqual([null, 1, 2, 3]);
  expect(follow({ Gate: [ROCKS, 'Halt!', WIND, 'Halt!', NET] }, { Gate: [WIND, 'Halt!', NET] })).toEqual([3, 4, 5]);
});

test('a line that could be either of two is new', () => {
  expect(follow({ Gate: [REEL, 'Halt!', WIND, 'Halt!', NET] }, { Gate: [REEL, 'Halt!', NET] })).toEqual([1, null, 5]);
});

test('lines follow a renamed character', () => {
  expect(follow({ Gate: [`Ann: ${REEL}`, `Ann: ${NET}`] }, { Gate: [WIND, `Anna: ${REEL}`, `Anna: ${NET}`] })).toEqual([
    null,
    1,
    2,
  ]);
});

test("one character's line never passes to another's", () => {
  expect(follow({ Gate: [NET, 'Ann: Halt!'], Yard: [REEL] }, { Gate: [NET], Yard: [REEL, 'Bo: Halt!'] })).toEqual([
    1,
    3,
    null,
  ]);
});

test('a line cut from one section does not become an equal line in another', () => {
  expect(
    follow(
      { Gate: [NET, 'Halt!'], Yard: [REEL, 'Halt!'] },
      { Gate: [NET], Yard: [REEL, 'Halt!'], Keep: [WIND, 'Halt!'] },
    ),
  ).toEqual([1, 3, 4, null, null]);
});

test('an unchanged script keeps every key, whatever was cut before, and no key is given twice', () => {
  const texts = fc.array(fc.constantFrom(REEL, WIND, 'The wind is turning now.', 'Halt!', 'Ann: Halt!', '(hums)'), {
    minLength: 1,
  });
  const script = fc.record({ Boat: texts, Shop: texts }).map(scriptOf);
  fc.assert(
    fc.property(script, script, (current, cut) => {
      const known = [...current, ...cut].map((line, key) => ({ ...line, key }));
      expect(reconcileLines(known, current)).toEqual([...current.keys()]);
      const keys = reconcileLines(known.slice(0, current.length), cut).filter((key) => key !== null);
      expect(new Set(keys).size).toBe(keys.length);
    }),
    { seed: 8, numRuns: 200 },
  );
});
