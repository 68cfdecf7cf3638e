import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test } from 'vitest';
import { StudioError } from '../../core/problem.ts';
import { readForListening, readForModels, readLevels, readSpansForModels } from './read.ts';
import { aiff, clickAt, flac, lameFrame, mp3, ogg, peakMs, rms, tone, wav } from './testing/make-audio.ts';

const folder = await mkdtemp(join(tmpdir(), 'wordclock-audio-'));
afterAll(() => rm(folder, { recursive: true }));

async function save(bytes: Uint8Array | string, name = 'boat/3.wav') {
  const path = join(folder, name);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, bytes);
  return { path, name };
}

const samplesOf = (listened: Uint8Array) =>
  Float32Array.from(new Int16Array(listened.slice(44).buffer), (x) => x / 32768);
const problemOf = async (bytes: Uint8Array | string) =>
  readForModels(await save(bytes)).catch((error) => error.problem);

const mono = { rate: 48_000, channels: [clickAt(1.2, 2)] };
const stereo = { rate: 44_100, channels: [clickAt(1.2, 2, 44_100), clickAt(1.2, 2, 44_100)] };
const id3 = Buffer.concat([Buffer.from('ID3\x03\x00\x00\x00\x00\x08\x00', 'latin1'), Buffer.alloc(1024, 0xff)]);
const bareMp3 = await mp3(mono);
const MP3_PACKETS = 85;
const files = {
  '8-bit WAV': wav(mono, { bits: 8 }),
  '16-bit stereo WAV': wav(stereo),
  '24-bit extensible WAV': wav(stereo, { bits: 24, extensible: true }),
  '32-bit WAV': wav(mono, { bits: 32 }),
  'float WAV': wav(mono, { bits: 32, float: true }),
  'double extensible WAV': wav(mono, { bits: 64, float: true, extensible: true }),
  'broadcast WAV': wav(mono, { bits: 24, broadcast: true }),
  RF64: wav(stereo, { rf64: true }),
  AIFF: aiff(stereo),
  'AIFF-C': aiff(mono, 'sowt'),
  FLAC: flac(stereo),
  'FLAC behind a tag': Buffer.concat([id3, flac(mono)]),
  Vorbis: await ogg(stereo),
  'tagged MP3': Buffer.concat([id3, lameFrame(MP3_PACKETS, 576, MP3_PACKETS * 1152 - 576 - 96_000), bareMp3]),
};

describe.each(Object.entries(files))('%s, named .wav', (_, bytes) => {
  test('has the same times as every other format, for the models and for the ear', async () => {
    const file = await save(bytes);
    const { samples, durationMs, sampleRateHz, channels } = await readForModels(file);
    expect([durationMs, samples.length]).toEqual([2000, 32_000]);
    expect(peakMs(samples, 16_000)).toBeCloseTo(1200, 0);
    expect(Math.max(...samples)).toBeCloseTo(0.8, 1);
    const region = samplesOf(await readForListening(file, { startMs: 1000, endMs: 1500 }));
    expect(region.length).toBe((sampleRateHz / 2) * channels);
    expect(peakMs(region, sampleRateHz * channels)).toBeCloseTo(200, 0);
  });

  test('is called truncated when half of it is missing', async () => {
    expect(await problemOf(bytes.subarray(0, Math.floor(bytes.length * 0.55)))).toMatchObject({
      code: 'audio-truncated',
      message: expect.stringContaining('boat/3.wav'),
    });
  });

  test('gives sound or a StudioError however its bytes are damaged', async () => {
    const place = fc.oneof(fc.nat(80), fc.nat(bytes.length - 1));
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 4 }), async (changes) => {
        const damaged = Buffer.from(bytes);
        for (const [at, value] of changes) damaged[at] = value;
        const result = await readForModels(await save(damaged)).catch((error) => error);
        expect(result instanceof StudioError || result.samples.every(Number.isFinite)).toBe(true);
      }),
      { seed: 1, numRuns: 12 },
    );
  });
});

test('a WAV written to a pipe, with no sizes, is read to its end', async () => {
  expect((await readForModels(await save(wav(mono, { piped: true })))).durationMs).toBe(2000);
});

test('a click at 240 s of a variable-bitrate MP3 is heard and drawn at 240 s', async () => {
  const file = await save(await mp3({ rate: 16_000, channels: [clickAt(240, 241, 16_000)] }));
  expect(peakMs((await readForModels(file)).samples, 16_000)).toBeCloseTo(240_000, 0);
  expect(peakMs(samplesOf(await readForListening(file)), 16_000)).toBeCloseTo(240_000, 0);
});

test('a path with accents, Japanese and # loads, and 16-bit sound is played unchanged', async () => {
  const bytes = wav(stereo);
  expect(bytes.equals(await readForListening(await save(bytes, 'Šimon/釣り #3 (v2).WAV')))).toBe(true);
});

const voice = tone(440, 1);
const silence = new Float32Array(voice.length);
test.each([
  ['inverted', [voice, voice.map((x) => -x)]],
  ['inverted, with an offset on both', [voice.map((x) => x + 0.45), voice.map((x) => 0.45 - x)]],
  ['silent on the right', [voice, silence]],
  ['silent on the left', [silence, voice]],
  ['silent but for the centre of six', [silence, silence, voice, silence, silence, silence]],
])('speech keeps its level when a channel is %s', async (_, channels) => {
  const { samples } = await readForModels(await save(wav({ rate: 48_000, channels })));
  expect(rms(samples)).toBeCloseTo(rms(voice), 2);
});

test('a speaker who says little, on a channel of their own, is kept', async () => {
  const [talker, other] = [new Float32Array(480_000), new Float32Array(480_000)];
  talker.set(tone(440, 9));
  other.set(tone(220, 0.2), 456_000);
  const { samples } = await readForModels(await save(wav({ rate: 48_000, channels: [talker, other] })));
  expect(rms(samples.subarray(152_000, 155_200))).toBeGreaterThan(0.15);
});

test.each([
  ['audio-empty', ''],
  ['audio-empty', wav({ rate: 48_000, channels: [new Float32Array(0)] })],
  ['audio-truncated', wav(mono).subarray(0, 30)],
  ['audio-truncated', bareMp3.subarray(0, bareMp3.length - 20)],
  ['audio-truncated', Buffer.concat([lameFrame(2 * MP3_PACKETS, 576, 0), bareMp3])],
  ['not-audio', 'Take 3 was the good one.\n'.repeat(50)],
  ['not-audio', Buffer.from(Array.from({ length: 90_000 }, (_, i) => (i * i * 2654435761) >>> 11))],
  ['audio-unsupported', Buffer.from(aiff(mono, 'sowt').toString('latin1').replace('sowt', 'ima4'), 'latin1')],
  ['audio-unsupported', wav({ rate: 1, channels: [voice] })],
])('a bad file is named, with its fault and a remedy: %s', async (code, bytes) => {
  expect(await problemOf(bytes)).toEqual({
    code,
    message: expect.stringContaining('boat/3.wav'),
    fix: expect.any(String),
  });
});

test('a file that is gone or is a folder is unreadable, not empty', async () => {
  for (const path of [join(folder, 'gone.wav'), folder]) {
    await expect(readForModels({ path, name: 'gone.wav' })).rejects.toMatchObject({
      problem: { code: 'audio-unreadable' },
    });
  }
});

test('a hole in the middle of a file is an error, not a shift of every later word', async () => {
  const long = { rate: 48_000, channels: [tone(440, 20)] };
  for (const bytes of [flac(long), await ogg(long)]) {
    const middle = Math.floor(bytes.length / 2);
    const holed = Buffer.concat([bytes.subarray(0, middle), bytes.subarray(middle + 9000)]);
    expect((await problemOf(holed)).code).toMatch(/audio-(damaged|truncated)/);
  }
});

// Node has no encoder for these. Each is `clickAt(12, 14)` through `ffmpeg -bitexact`, with `-c:a aac -b:a 24k` or
// `-c:a libopus -b:a 32k -vbr off`.
const golden = (name: string) => readFile(join(import.meta.dirname, 'golden', name));

test.each(['click.m4a', 'click.opus'])(
  '%s has exact times, whole and in part, and is known when truncated',
  async (name) => {
    const bytes = await golden(name);
    const file = await save(bytes);
    const { samples, durationMs } = await readForModels(file);
    expect(durationMs).toBe(14_000);
    expect(peakMs(samples, 16_000)).toBeCloseTo(12_000, 0);
    expect(peakMs(samplesOf(await readForListening(file, { startMs: 11_500, endMs: 12_500 })), 48_000)).toBeCloseTo(
      500,
      0,
    );
    expect((await problemOf(bytes.subarray(0, bytes.length - 100))).code).toBe('audio-truncated');
  },
);

test("Apple's tag gives an M4A its delay and length", async () => {
  const bytes = await golden('click.m4a');
  const index = bytes.lastIndexOf('moov') - 4;
  const tag = Buffer.from('....freeiTunSMPB 00000000 00000840 00000000 0000000000098580');
  tag.writeUInt32BE(tag.length);
  bytes.writeUInt32BE(bytes.readUInt32BE(index) + tag.length, index);
  const { samples, durationMs } = await readForModels(await save(Buffer.concat([bytes, tag])));
  expect(durationMs).toBe(13_000);
  expect(peakMs(samples, 16_000)).toBeCloseTo(12_000 - (2112 - 1024) / 48, 0);
});

test.each([wav, flac, ogg, mp3])('any span of a long %o is exactly that part of the whole', async (encode) => {
  // A sweep with noise: no two moments are alike, and it does not pack into a few pages.
  const sweep = Float32Array.from({ length: 960_000 }, (_, i) => 0.4 * Math.sin(i * i * 1e-6) + 0.1 * Math.sin(i * i));
  const file = await save(await encode({ rate: 16_000, channels: [sweep] }));
  const whole = (await readForModels(file)).samples;
  const spans = fc.sample(fc.integer({ min: 0, max: 59_000 }), { seed: 1, numRuns: 12, unbiased: true });
  const starts = [0, ...spans, 59_000];
  for await (const { samples } of readSpansForModels(
    file,
    starts.map((startMs) => ({ startMs, endMs: startMs + 1000 })),
  )) {
    const first = starts.shift() * 16;
    expect(samples.length).toBe(16_000);
    expect(rms(samples.map((sample, i) => sample - whole[first + i]))).toBeLessThan(1e-6);
  }
  expect(starts).toEqual([]);
});

test('levels come every 10 ms at any rate, and an inverted channel does not cancel them', async () => {
  const burst = new Float32Array(66_150);
  burst.set(tone(1000, 1, 22_050), 44_100);
  const levels = await readLevels(await save(wav({ rate: 22_050, channels: [burst, burst.map((x) => -x)] })));
  expect([levels.durationMs, levels.rms.length, levels.rms.findIndex((level) => level > 0)]).toEqual([3000, 300, 200]);
  expect([levels.rms[250], levels.peaks[250]]).toEqual([expect.closeTo(0.354, 2), expect.closeTo(0.5, 2)]);
});
