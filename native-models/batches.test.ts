import { expect, test } from 'vitest';
import { inBatches } from './batches.ts';

function doubling(most: number) {
  const batches: number[][] = [];
  const ask = inBatches({ most, streams: 1 }, async (numbers: number[]) => {
    batches.push(numbers);
    if (numbers.includes(13)) throw new Error('unlucky');
    return numbers.map((number) => 2 * number);
  });
  return { ask, batches };
}

test('waiting requests go together, and each gets its own reply', async () => {
  const { ask, batches } = doubling(3);
  expect(await ask(9)).toBe(18);
  expect(await Promise.all([1, 2, 3, 4, 5].map(ask))).toEqual([2, 4, 6, 8, 10]);
  expect(batches).toEqual([[9], [1, 2, 3], [4, 5]]);
});

test('a request that fails takes none of its batch with it', async () => {
  expect(await Promise.allSettled([1, 13, 2].map(doubling(8).ask))).toEqual([
    { status: 'fulfilled', value: 2 },
    { status: 'rejected', reason: new Error('unlucky') },
    { status: 'fulfilled', value: 4 },
  ]);
});
