import fc from 'fast-check';
import { expect, test } from 'vitest';
import { moduleNames } from './names.ts';
import { takeOf } from './testing/takes.ts';

const takesOf = (slots: string[]) => slots.map((slot, index) => takeOf(index + 1, slot, []));

test('a module is named after its folder and file', () => {
  const names = moduleNames(takesOf(['comedy/1', 'barks/big fish/12', 'end', '3', 'Šimon/ёж', 'barks']));
  expect([...names.values()]).toEqual([
    'BarkComedy01',
    'BarkBigFish12',
    'BarkEnd',
    'Bark03',
    'BarkSimonEzh',
    'BarkBarks',
  ]);
});

test('a retake keeps the name, even beside a later file that spells the same', () => {
  const [first, rival, retake] = takesOf(['boat/3', 'Boat/03', 'boat/3']);
  const before = moduleNames([first, rival]);
  const after = moduleNames([{ ...first, role: 'superseded' }, rival, retake]);
  expect([after.get(1), after.get(3), after.get(2)]).toEqual([undefined, before.get(1), before.get(2)]);
});

test('names are identifiers that differ by more than case, and a new file renames no other', () => {
  const slot = fc.oneof(
    fc.string({ unit: fc.constantFrom(...'aA/_ 01'), maxLength: 4 }),
    fc.string({ unit: 'grapheme', maxLength: 200, size: 'max' }),
  );
  const property = fc.property(fc.array(slot, { minLength: 2, maxLength: 40, size: 'max' }), (slots) => {
    const names = [...moduleNames(takesOf(slots).reverse()).values()];
    expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(slots.length);
    for (const name of names) expect(name).toMatch(/^Bark\w{0,96}$/);
    expect([...moduleNames(takesOf(slots.slice(0, -1))).values()]).toEqual(names.slice(0, -1));
  });
  fc.assert(property, { seed: 2 });
});
