import { cpSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { textOf } from '../../core/transcript.ts';
import { fetchWhisper, locateWhisper } from '../catalogue.ts';
import { startEngine } from '../engine.ts';
import { homeFolder } from '../home.ts';
import { recordingJob, scratchFolder } from '../testing/job.ts';
import { spoken } from '../testing/speech.ts';
import { chooseCuda, parseCard } from './card.ts';
import { diagnose } from './doctor.ts';
import { explainCudaFailure } from './explain.ts';
import { runtimeFolder } from './runtime.ts';

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['NVIDIA GeForce RTX 4070, 581.29, 12282, 11000, 8.9', 13],
  ['NVIDIA GeForce RTX 4070, 551.86, 12282, 11000, 8.9', 12],
  ['NVIDIA GeForce GTX 1080, 581.29, 8192, 7000, 6.1', 12],
  ['NVIDIA GeForce RTX 5080, 572.16, 16303, 15000, 12.0', { message: expect.stringContaining('needs driver 580') }],
  ['NVIDIA GeForce RTX 2060, 516.94, 6144, 5000, 7.5', { message: expect.stringContaining('needs driver 528') }],
  ['Tesla K80, 470.256.02, 11441, 11441, 3.7', { message: expect.stringContaining('too old') }],
])('%s gets the CUDA that runs on it', (listing, expected) => {
  expect({ choice: chooseCuda(parseCard(`${listing}\r\n`)) }).toMatchObject({ choice: expected });
});

test.each([
  ['CUDA failure 2: out of memory', 'ran out of memory'],
  ['CUDA failure 35: CUDA driver version is insufficient for CUDA runtime version', 'driver is missing or too old'],
  ['with error: libcudnn.so.9: cannot open shared object file', 'libcudnn.so.9 is missing'],
  [
    'Error loading "onnxruntime_providers_cuda.dll" which depends on "cublas64_12.dll" which is missing.',
    'cublas64_12.dll is missing',
  ],
  ['something new', 'something new'],
])('"%s" is explained', (log, message) => {
  expect(explainCudaFailure(log).message).toContain(message);
});

describe.runIf(process.platform === 'linux' && process.arch === 'x64')('on this machine', () => {
  /** A home of its own that shares the downloads, and a search path with nothing but a stand-in for nvidia-smi. */
  async function pretend(nvidiaSmi: string | null) {
    const base = await fetchWhisper(locateWhisper('base'), recordingJob().job);
    const home = scratchFolder();
    vi.stubEnv('WORDCLOCK_HOME', home);
    vi.stubEnv('PATH', home);
    mkdirSync(join(homeFolder('models'), 'openai'), { recursive: true });
    symlinkSync(base, join(homeFolder('models'), 'openai/whisper-base'));
    if (nvidiaSmi) writeFileSync(join(home, 'nvidia-smi'), `#!/bin/sh\n${nvidiaSmi}\n`, { mode: 0o755 });
  }
  const said = async (trial = false) =>
    (await diagnose(trial ? recordingJob().job : null)).findings.map(({ state, message }) => `${state}: ${message}`);

  test('having no card is no fault, and a broken driver is one', async () => {
    await pretend(null);
    expect(await said()).toEqual([expect.stringMatching(/^note: No NVIDIA driver/)]);
    await pretend('echo "Failed to initialize NVML: Driver/library version mismatch"; exit 18');
    expect(await said()).toEqual([expect.stringMatching(/^fault: .*version mismatch/)]);
  });

  test('libraries that fall back to the CPU are found out, and the fall back is announced', async () => {
    await pretend('echo "NVIDIA GeForce RTX 3050, 581.29, 4096, 3500, 8.6"');
    expect(await said()).toEqual([
      expect.stringMatching(/^good: .*suits CUDA 13/),
      expect.stringMatching(/^note: 3500 of the card's 4096 MiB/),
      expect.stringMatching(/^fault: .*not installed/),
    ]);

    // The CPU build, asked for CUDA, does just what a CUDA build does when the card fails: it logs a line and goes on.
    cpSync(dirname(createRequire(import.meta.url).resolve('sherpa-onnx-linux-x64/sherpa-onnx.node')), runtimeFolder(), {
      recursive: true,
    });
    for (const name of ['shared', 'cuda'])
      writeFileSync(join(runtimeFolder(), `libonnxruntime_providers_${name}.so`), '');
    expect((await said(true)).at(-1)).toMatch(/^fault: .*not a CUDA build/);

    const { job, notices } = recordingJob();
    const engine = await startEngine({ model: 'base', language: 'ja' }, job);
    const transcript = await engine.transcribe(await spoken('japanese')).finally(engine.close);
    expect(notices).toEqual([expect.stringMatching(/^Using the CPU.*not a CUDA build/)]);
    expect([engine.device, transcript.device, textOf(transcript.words)]).toEqual([
      'cpu',
      'cpu',
      expect.stringContaining('ございます'),
    ]);
  });
});
