import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { inLanes } from './lanes.ts';

async function mostAtOnce(sizes: number[], work = async (_size: number) => {}) {
  let [now, most] = [0, 0];
  const read = async function* () {
    yield* sizes;
  };
  await inLanes(read(), { lanes: 5, mostHeld: 100, sizeOf: (size) => size }, async (size) => {
    most = Math.max(most, ++now);
    await setImmediate();
    now--;
    await work(size);
  });
  return most;
}

test('small items fill every lane, and large ones wait for room', async () => {
  expect(await mostAtOnce(Array(20).fill(1))).toBe(5);
  expect(await mostAtOnce(Array(20).fill(60))).toBe(2);
  expect(await mostAtOnce(Array(3).fill(500))).toBe(1);
});

test('an error stops the reading, even while it waits for room', async () => {
  const done: number[] = [];
  const failing = mostAtOnce([500, ...Array(100).fill(1)], async (size) => {
    if (size === 500) throw new Error('no more');
    done.push(size);
  });
  await expect(failing).rejects.toThrow('no more');
  expect(done.length).toBeLessThan(5);
});
