import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Segmenter } from './segmenter.ts';
import { QUIET, sound } from './testing/sound.ts';

/** Each chunk with the frame at which it came out, and its span in frames. */
function cut(samples: Float32Array) {
  const segmenter = new Segmenter(-42);
  const chunks = [];
  for (let frame = 0; frame * 320 < samples.length; frame++) {
    for (const chunk of segmenter.push(samples.subarray(frame * 320, (frame + 1) * 320))) {
      chunks.push({ ...chunk, at: frame + 1, from: chunk.startMs / 20, to: chunk.endMs / 20 });
    }
  }
  return {
    drafts: chunks.filter(({ kind }) => kind === 'draft'),
    finals: chunks.filter(({ kind }) => kind === 'final'),
  };
}

test('a line ends after 600 ms of silence, with 200 ms kept on each side', () => {
  expect(cut(sound(-50, 50, -40)).finals).toMatchObject([{ at: 130, from: 40, to: 110, speechEndMs: 2000 }]);
  expect(cut(sound(-50, 20, -29, 20, -40)).finals).toMatchObject([{ from: 40, to: 129 }]);
});

test('from three seconds on, 300 ms of silence is enough', () => {
  expect(cut(sound(-50, 140, -15, 30, -40)).finals).toMatchObject([{ at: 205, to: 200 }, { from: 200 }]);
});

test('a shout is kept and drafted, and a click is not', () => {
  expect(cut(sound(-50, 8, -40))).toMatchObject({ drafts: [{ at: 66 }], finals: [{ covers: 1 }] });
  expect(cut(sound(-50, 3, -40))).toEqual({ drafts: [], finals: [] });
});

test('neither an offset nor sound under the threshold is speech', () => {
  const segmenter = new Segmenter(-42);
  const samples = sound(-100).map((sample) => 0.2 + (sample / QUIET) * 10 ** (-43 / 20));
  expect([...segmenter.push(samples), ...segmenter.flush()]).toEqual([]);
});

test('unbroken speech is cut at the quietest moment of its last three seconds', () => {
  expect(cut(sound(100, -1, 319, -1, 200, -40)).finals).toMatchObject([
    { at: 500, from: 0, to: 421, covers: null },
    { from: 421, to: 631 },
  ]);
});

test('drafts come every 800 ms and at the start of a pause, and the final says that it covers the last', () => {
  const { drafts, finals } = cut(sound(-50, 90, -40));
  expect(drafts.map(({ number, at }) => [number, at])).toEqual([
    [1, 80],
    [2, 120],
    [3, 148],
  ]);
  expect(finals).toMatchObject([{ covers: 3 }]);
});

test('three frames of new speech need no new draft, and four do', () => {
  expect(cut(sound(-50, 10, -12, 3, -40))).toMatchObject({ drafts: [{}], finals: [{ covers: 1 }] });
  expect(cut(sound(-50, 10, -12, 4, -40))).toMatchObject({ drafts: [{}, {}], finals: [{ covers: 2 }] });
});

test('however the sound arrives, finals are its own samples, in order, and hold all sustained speech', () => {
  const run = fc.tuple(fc.integer({ min: 8, max: 300 }), fc.integer({ min: -60, max: -1 }));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 6 }), fc.integer({ min: 50, max: 9000 }), (runs, size) => {
      const samples = sound(...runs.flat());
      const segmenter = new Segmenter(-42);
      const chunks = [];
      for (let at = 0; at < samples.length; at += size) chunks.push(...segmenter.push(samples.subarray(at, at + size)));
      const left = samples.slice();
      let endMs = 0;
      for (const final of [...chunks, ...segmenter.flush()].filter(({ kind }) => kind === 'final')) {
        expect(final.startMs).toBeGreaterThanOrEqual(endMs);
        expect(final.endMs - final.startMs).toBeLessThanOrEqual(10_000);
        expect(final.samples.every((sample, at) => sample === samples[final.startMs * 16 + at])).toBe(true);
        endMs = final.endMs;
        left.fill(0, final.startMs * 16, final.endMs * 16);
      }
      // A cut in unbroken speech may leave a scrap too short for a chunk.
      const scraps = Math.floor(samples.length / 320 / 350);
      expect(left.filter((sample) => Math.abs(sample) > 0.01).length).toBeLessThanOrEqual(scraps * 3 * 320);
    }),
    { seed: 1, numRuns: 30 },
  );
});
