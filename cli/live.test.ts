import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../native-models/testing/job.ts';
import { arrange, spoken } from '../native-models/testing/speech.ts';
import { WAV_HEADER_BYTES, writeWav } from '../studio/audio/write-wav.ts';

function live(args: string[], input?: Uint8Array) {
  return new Promise<{ status: unknown; out: string; err: string }>((resolve) => {
    const child = execFile(
      process.execPath,
      [join(import.meta.dirname, 'main.ts'), 'live', ...args],
      (error, out, err) => resolve({ status: error?.code ?? 0, out, err }),
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}

const wavOf = (samples: Float32Array) =>
  writeWav({ sampleRateHz: 16_000, channels: 1, frames: samples.length }, [[samples]], 16);
const parsed = (out: string) =>
  out
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('piped PCM gives a final for a shout, for a second read and for speech that the pipe ends on, and none for noise', async () => {
  const [shout, thanks] = [await spoken('shout'), await spoken('thank-you')];
  const hum = new Float32Array(24_000).map((_, at) => 0.05 * Math.sin((2 * Math.PI * 120 * at) / 16_000));
  const samples = arrange(9 + thanks.length / 16_000, [1, shout], [3, hum], [6, thanks], [9, thanks]);
  const { status, out, err } = await live(['-', '--fast', '--json'], (await wavOf(samples)).subarray(WAV_HEADER_BYTES));
  expect(parsed(out)).toMatchObject([
    { final: true, start: expect.closeTo(1, 0.5) },
    { final: true, text: expect.stringMatching(/^Thank you/), start: expect.closeTo(6, 0.5), repeat: false },
    { final: true, text: expect.stringMatching(/^Thank you/), start: expect.closeTo(9, 0.5) },
  ]);
  expect([status, err]).toEqual([0, expect.stringContaining('dropped: blocks 0, chunks 0')]);
});

test('a file plays at real speed', async () => {
  const file = join(scratchFolder(), 'take.wav');
  writeFileSync(file, await wavOf(arrange(5, [3, await spoken('hello')])));
  const { out, err } = await live([file, '--metrics']);
  expect(out).toMatch(/^ +0:0[23] {2}Hello.?\n$/);
  const [ready, final] = [/(\S+) ready: /, /(\S+) (reused )?chunk: /].map((line) =>
    Date.parse(line.exec(err)?.[1] ?? ''),
  );
  expect(final - ready).toBeGreaterThan(3500);
});

test.each([
  [['missing.wav'], 'audio-unreadable'],
  [['-', '--model', 'huge'], 'model-unknown'],
  [['-', '--translate', 'Klingon!'], 'invalid-input'],
  [['-', '--translate', 'fr', '--translator', 'missing.gguf'], 'translator-unknown'],
])('%j fails with %s', async (args, code) => {
  expect(await live(args, new Uint8Array(640))).toMatchObject({
    status: 1,
    out: '',
    err: expect.stringContaining(`[${code}]`),
  });
});
