import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { WAV_HEADER_BYTES, writeWav } from '../audio/write-wav.ts';
import { openPipedSound } from './piped-sound.ts';

const RAW = { sampleRateHz: 44_100, channels: 2 };

async function read(bytes: Uint8Array, size = 1000, raw = RAW) {
  const pieces = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  const { sampleRateHz, blocks } = await openPipedSound(Readable.from(pieces), raw);
  const all = await Array.fromAsync(blocks(new AbortController().signal));
  return { sampleRateHz, channels: [0, 1].map((channel) => all.flatMap((block) => [...block[channel]])) };
}

test('raw PCM and a WAV come through whole, wherever the pipe breaks them', async () => {
  const samples = fc.array(fc.integer({ min: -32_767, max: 32_767 }), { minLength: 1, maxLength: 60 });
  await fc.assert(
    fc.asyncProperty(samples, fc.integer({ min: 1, max: 70 }), async (values, size) => {
      const channels = [values, values.toReversed()].map((channel) => channel.map((value) => value / 32_768));
      const wavOf = (bits: 16 | 24) =>
        writeWav(
          { sampleRateHz: 8000, channels: 2, frames: values.length },
          [channels.map((one) => Float32Array.from(one))],
          bits,
        );
      expect(await read(await wavOf(24), size)).toEqual({ sampleRateHz: 8000, channels });
      expect(await read((await wavOf(16)).subarray(WAV_HEADER_BYTES), size)).toEqual({
        sampleRateHz: 44_100,
        channels,
      });
    }),
    { seed: 1, numRuns: 50 },
  );
});

test.each([
  ['', RAW, 'is empty'],
  ['OggS and so on', RAW, 'neither raw PCM nor a WAV'],
  ['RIFF\xff\xff\xff\xffWAVEfm', RAW, 'truncated'],
  ['some samples', { ...RAW, sampleRateHz: Number.NaN }, 'does not read'],
])('%j is refused', async (content, raw, reason) => {
  await expect(read(Buffer.from(content, 'latin1'), 5, raw)).rejects.toThrow(reason);
});
