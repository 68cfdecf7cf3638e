import { decode, encode } from 'qoa-format';
import { expect, test } from 'vitest';
import { spoken } from '../../native-models/testing/speech.ts';
import { atRate } from './mono.ts';
import { FOR_PLAYERS } from './resample.ts';
import { writeQoa } from './write-qoa.ts';

/** Another project's decoder, given all the slices as one frame, so that its predictor is set once and never again. */
function decoded(frameless: Uint8Array): Float32Array {
  const samples = (frameless.length / 8) * 20;
  const head = Buffer.alloc(32);
  head.write('qoaf');
  head.writeUInt32BE(samples, 4);
  head.writeUInt32BE((1 << 24) + 48_000, 8);
  head.writeUInt16BE(samples, 12);
  head.writeUInt16BE(24 + frameless.length, 14);
  head.writeInt16BE(-8192, 28);
  head.writeInt16BE(16_384, 30);
  return decode(new Uint8Array(Buffer.concat([head, Buffer.from(frameless).swap64()]))).channelData[0];
}

function snrDb(samples: Float32Array, back = decoded(writeQoa(samples))): number {
  const power = (values: Float32Array) => values.reduce((sum, value) => sum + value * value, 0);
  return 10 * Math.log10(power(samples) / power(samples.map((sample, at) => sample - (back[at] ?? 0))));
}

async function clippedShout(driveDb: number) {
  const whole = atRate({ samples: await spoken('shout'), sampleRateHz: 16_000 }, 48_000, FOR_PLAYERS);
  // A frame's header counts samples in 16 bits. That is twelve ordinary frames.
  const shout = whole.subarray(0, 65_520);
  const gain = 10 ** (driveDb / 20) / shout.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
  return shout.map((sample) => Math.max(-1, Math.min(1, sample * gain)));
}

test.each([0, 12, 16])('a shout driven %i dB into clipping keeps 30 dB of signal over noise', async (driveDb) => {
  expect(snrDb(await clippedShout(driveDb))).toBeGreaterThan(30);
});

test("a shout clipped almost square is no worse than in qoa-format's framed files", async () => {
  const shout = await clippedShout(20);
  const framed = decode(encode({ channelData: [shout], sampleRate: 48_000 })).channelData[0];
  expect(snrDb(shout)).toBeGreaterThan(snrDb(shout, framed));
});

test('there are eight bytes for every twenty samples or part of twenty, and no header', () => {
  expect([0, 1, 20, 21].map((length) => writeQoa(new Float32Array(length)).length)).toEqual([0, 8, 8, 16]);
});
