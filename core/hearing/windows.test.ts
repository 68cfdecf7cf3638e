import fc from 'fast-check';
import { expect, test } from 'vitest';
import { soundIn } from './testing/synthetic.ts';
import { cutWindows } from './windows.ts';

test('every sound is in exactly one window that Whisper can hear whole', () => {
  const phrase = fc.record({
    pauseMs: fc.integer({ min: 0, max: 4000 }),
    lengthMs: fc.integer({ min: 100, max: 16_000 }),
  });
  fc.assert(
    fc.property(fc.array(phrase, { minLength: 1, maxLength: 4 }), (phrases) => {
      let atMs = 0;
      const spans = phrases.map(({ pauseMs, lengthMs }): [number, number] => {
        atMs += pauseMs + lengthMs;
        return [atMs - lengthMs, atMs];
      });
      const windows = cutWindows(soundIn(atMs, ...spans));
      for (const { startMs, endMs } of windows) expect(endMs - startMs).toBeLessThan(29_000);
      for (const [from, to] of spans) {
        const overlaps = windows.map(({ startMs, endMs }) =>
          Math.max(0, Math.min(to, endMs) - Math.max(from, startMs)),
        );
        expect(overlaps.reduce((a, b) => a + b)).toBe(to - from);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test('a long speech is cut in its pause', () => {
  const [first, second] = cutWindows(soundIn(20_000, [0, 9000], [9400, 20_000]));
  expect(first?.endMs).toBeGreaterThan(9000);
  expect(second?.startMs).toBeLessThan(9400);
});

test('silence, a constant offset and a click have no window', () => {
  for (const samples of [
    new Float32Array(0),
    new Float32Array(16_000),
    new Float32Array(16_000).fill(0.2),
    new Float32Array(16_000).with(8000, 1),
  ]) {
    expect(cutWindows(samples)).toEqual([]);
  }
});
