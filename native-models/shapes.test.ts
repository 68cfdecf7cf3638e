import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cardNeeds, onCard } from './shapes.ts';

const LARGE = { d_model: 1280, encoder_layers: 32, decoder_layers: 32, vocab_size: 51_866 };
const windowsWith = (freeMiB: number, isLive = false) => {
  const { streams, batch } = onCard(LARGE, freeMiB, isLive).whisper;
  return streams * batch;
};

test('a card is given no more windows than fit, and always one', () => {
  const { fixedMiB, windowMiB } = cardNeeds(LARGE);
  fc.assert(
    fc.property(fc.nat(40_000), (freeMiB) => {
      expect(windowsWith(freeMiB)).toBeGreaterThanOrEqual(1);
      expect(windowsWith(freeMiB)).toBeLessThanOrEqual(Math.max(1, (freeMiB - fixedMiB) / windowMiB));
    }),
    { seed: 1 },
  );
  expect(windowsWith(24_000)).toBe(16);
});

test('captions, and a card that does not tell its memory, get one window at a time', () => {
  expect([windowsWith(80_000, true), windowsWith(Number.NaN), windowsWith(0)]).toEqual([1, 1, 1]);
});
