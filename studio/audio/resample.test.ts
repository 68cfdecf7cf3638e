import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FOR_MODELS, FOR_PLAYERS, resampledLength, resampler } from './resample.ts';
import { rms, tone } from './testing/make-audio.ts';

const decibels = (samples: Float32Array) => 20 * Math.log10(rms(samples.subarray(500, -500)) / rms(tone(1000, 1)));

test.each([
  [48_000, 16_000, FOR_MODELS, 5000, -80],
  [44_100, 16_000, FOR_MODELS, 5000, -80],
  [8000, 16_000, FOR_MODELS, 2500, -80],
  [47_952, 16_000, FOR_MODELS, 1000, -70],
  [96_000, 48_000, FOR_PLAYERS, 20_000, -96],
  [88_200, 44_100, FOR_PLAYERS, 20_000, -96],
])('a tone passes from %i to %i Hz with no change of level or time', (fromHz, toHz, filter, hz, limit) => {
  const ideal = tone(hz, 1, toHz);
  const made = resampler(fromHz, toHz, fromHz, filter)(tone(hz, 1, fromHz));
  expect(decibels(made.map((sample, i) => sample - (ideal[i] ?? 0)))).toBeLessThan(limit);
});

test('sound above the new rate is removed, not folded back', () => {
  expect(decibels(resampler(48_000, 16_000, 48_000, FOR_MODELS)(tone(10_000, 1)))).toBeLessThan(-85);
  expect(decibels(resampler(96_000, 48_000, 96_000, FOR_PLAYERS)(tone(24_300, 1, 96_000)))).toBeLessThan(-100);
});

test('the result does not depend on how the input is cut up', () => {
  const rates = fc.constantFrom(4000, 8000, 11_025, 22_050, 44_100, 48_000, 384_000);
  fc.assert(
    fc.property(rates, fc.array(fc.integer({ min: 1, max: 700 }), { minLength: 1 }), (rate, sizes) => {
      const frames = sizes.reduce((sum, size) => sum + size);
      const input = tone(440, 1, frames);
      const resample = resampler(rate, 16_000, frames, FOR_MODELS);
      let end = 0;
      const pieces = sizes.flatMap((size) => {
        end += size;
        return [...resample(input.subarray(end - size, end))];
      });
      expect(pieces.length).toBe(resampledLength(frames, rate, 16_000));
      expect(pieces).toEqual([...resampler(rate, 16_000, frames, FOR_MODELS)(input)]);
    }),
    { seed: 1, numRuns: 60 },
  );
});
