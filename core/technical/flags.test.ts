import { expect, test } from 'vitest';
import { Meter } from '../../studio/audio/meter.ts';
import { technicalFlags } from './flags.ts';
import { measure } from './measurements.ts';

const RATE = 22_050;

/** Two syllables that swell and fade, from 0.2 s to 1 s, with room tone around them. */
const voice = Float32Array.from({ length: 1.2 * RATE }, (_, i) => {
  const seconds = i / RATE;
  const swell = seconds > 0.2 && seconds < 1 ? Math.sin(((seconds - 0.2) / 0.4) * Math.PI) ** 2 : 0;
  return 0.5 * swell * Math.sin(2 * Math.PI * 170 * seconds) + 0.0005 * Math.sin(i * i);
});
const part = (from: number, to: number) => voice.subarray(from * RATE, to * RATE);
const scaled = (gain: number, ceiling = 1) => voice.map((x) => Math.max(-ceiling, Math.min(ceiling, x * gain)));

function measured(channels: Float32Array[], blockFrames = 1000) {
  const frames = channels[0].length;
  const meter = new Meter({ sampleRateHz: RATE, channels: channels.length, frames });
  for (let at = 0; at < frames; at += blockFrames)
    meter.add(channels.map((channel) => channel.subarray(at, at + blockFrames)));
  return measure(meter.readings);
}

const usual = measured([voice]).loudnessDb;
const flagsOf = (...channels: Float32Array[]) =>
  technicalFlags(measured(channels), { startMs: 5000, endMs: 6200 }, usual);

test.each([
  ['a clean take', [voice]],
  ['one normalised to full scale', [scaled(1 / Math.max(...voice.map(Math.abs)))]],
  ['one trimmed tight to its speech', [part(0.22, 0.98)]],
  ['stereo with an inverted channel', [voice, scaled(-1)]],
  ['a voice in the centre of six', [0, 0, 1, 0, 0, 0].map((gain) => scaled(gain))],
  ['a take over a steady bed', [voice.map((x, i) => 0.3 * x + 0.2 * Math.sin(i))]],
  ['a take with an offset', [voice.map((x) => x + 0.2)]],
  ['silence', [scaled(0)]],
])('%s is not flagged', (_, channels) => {
  expect(flagsOf(...channels)).toEqual([]);
});

test.each([
  ['clipping', 'cut flat', [scaled(3)]],
  ['clipping', 'cut flat', [scaled(1.5, 0.4)]],
  ['cut-off', 'starts', [part(0.4, 1.2)]],
  ['cut-off', 'ends', [part(0, 0.9)]],
  ['dead-channel', 'left', [scaled(0.001), voice]],
  ['dead-channel', 'right', [voice, scaled(0)]],
  ['loudness', '14 dB quieter', [scaled(0.2)]],
])('%s is flagged, and said to be: %s', (reason, detail, channels) => {
  expect(flagsOf(...channels)).toMatchObject([{ reason, detail: expect.stringContaining(detail) }]);
});

test("clipping is placed in the source's time, and measuring does not depend on a decoder's blocks", () => {
  expect(flagsOf(scaled(3))).toMatchObject([{ startMs: expect.closeTo(5320, -2), endMs: expect.closeTo(5880, -2) }]);
  expect(measured([scaled(3)], 77)).toEqual(measured([scaled(3)], 1e6));
});
