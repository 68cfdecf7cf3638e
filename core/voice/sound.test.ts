import { expect, test } from 'vitest';
import { takeOf } from '../export/testing/takes.ts';
import { mannerOf, referenceIn } from './actors.ts';
import { joinSounds, limit, soundSpan, stepLevels, trimmed } from './assemble.ts';
import { pitchSpread, pitchTrack } from './pitch.ts';

const tone = (hz: number, seconds: number, level = 0.5) =>
  new Float32Array(16_000 * seconds).map((_, at) => level * Math.sin((2 * Math.PI * hz * at) / 16_000));
const padded = (sound: Float32Array) => Float32Array.of(...new Float32Array(8000), ...sound, ...new Float32Array(8000));

test('two notes four semitones apart have a spread of two, and silence has none', () => {
  const track = pitchTrack(Float32Array.of(...tone(110, 1), ...tone(110 * 2 ** (4 / 12), 1)));
  expect(2 ** ((track[50] ?? 0) / 12)).toBeCloseTo(110, 0);
  expect(pitchSpread(track)).toBeCloseTo(2, 1);
  expect(pitchSpread(pitchTrack(new Float32Array(16_000)))).toBeNull();
});

test('a pause runs from sound to sound, whatever silence the takes came with', () => {
  const sound = { ...trimmed(padded(tone(200, 1)), 16_000), pauseMs: 700 };
  const { startMs, endMs } = soundSpan(stepLevels(joinSounds([sound, sound], 16_000).samples, 16_000));
  expect([startMs, endMs - startMs]).toEqual([40, 2700]);
});

test('the limiter holds peaks under -1 dB without flattening them, and leaves quiet sound alone', () => {
  const quiet = tone(200, 1, 0.3);
  const limited = limit(Float32Array.of(...quiet, ...tone(200, 1, 3)), 16_000);
  expect(limited[1010]).toBeCloseTo(quiet[1010] ?? 0, 5);
  const loud = limited.subarray(24_000);
  expect(Math.max(...limited.map(Math.abs))).toBeLessThanOrEqual(0.8913);
  expect(Math.sqrt(loud.reduce((sum, sample) => sum + sample * sample, 0) / loud.length)).toBeCloseTo(
    0.891 / Math.SQRT2,
    1,
  );
});

const sentences = (count: number, gapMs: number) =>
  Array.from({ length: count }, (_, at) => ({
    text: 'Go.',
    startMs: at * (2000 + gapMs),
    endMs: at * (2000 + gapMs) + 2000,
    confidence: 1,
    attached: false,
  }));

test("pauses and loudness are the actor's, or the usual ones for an actor with too few", () => {
  const recorded = takeOf(1, 'a', sentences(7, 1200), { loudnessDb: -14 });
  expect(mannerOf([recorded], [])).toEqual({
    pausesMs: { clause: 450, sentence: 1200, paragraph: 1200 },
    loudnessDb: -14,
  });
  expect(mannerOf([], [recorded])).toEqual({
    pausesMs: { clause: 450, sentence: 700, paragraph: 900 },
    loudnessDb: -14,
  });
});

test('a reference is the first sentences of a long take, and never one whose end is cut off', () => {
  expect(referenceIn(takeOf(1, 'a', sentences(10, 500), { endMs: 25_000 }), null)).toMatchObject({
    endMs: 9750,
    text: 'Go. Go. Go. Go.',
  });
  const short = takeOf(1, 'a', sentences(2, 500), { endMs: 4500 });
  const clean = {
    loudnessDb: -20,
    floorDb: -70,
    startDb: -70,
    endDb: -70,
    channelsDb: [-20],
    plateaus: { count: 0, startMs: 0, endMs: 0 },
  };
  expect(referenceIn(short, clean)?.endMs).toBe(4500);
  expect(referenceIn(short, { ...clean, endDb: -22 })).toBeNull();
});
