/** Starts the two models, each in its own supervised process. */
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import pLimit from 'p-limit';
import { SAMPLES_PER_MS } from '../core/hearing/bands.ts';
import type { WhisperResult } from '../core/hearing/reading.ts';
import { withoutStockPhrase } from '../core/hearing/wordless.ts';
import { StudioError } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import type { Device } from '../core/transcript.ts';
import type { AlignerSetup } from './aligner/worker.ts';
import { ALIGNER } from './catalogue.ts';
import { explainCudaFailure } from './gpu/explain.ts';
import { cudaLaunch, findCudaRuntime } from './gpu/runtime.ts';
import { ensureGraphs } from './graph-cache.ts';
import type { Precision } from './onnx/layers.ts';
import { Supervisor } from './supervisor.ts';
import { WINDOW_FRAMES } from './whisper/encoder-graph.ts';
import type { WhisperRequest, WhisperSetup } from './whisper/worker.ts';

export type Whisper = {
  device: Device;
  precision: Precision;
  paddingFrames: number;
  /** Windows that are decoded at once. */
  streams: number;
  listen: (samples: Float32Array, language: string) => Promise<WhisperResult>;
  close: () => Promise<void>;
};
export type Aligner = { listen: (samples: Float32Array) => Promise<Uint8Array>; close: () => Promise<void> };

const CORES = availableParallelism();
const SHAPES = {
  // One window for each core beats sharing a window among cores, until memory bandwidth runs out at about four.
  cpu: { precision: 'int8', paddingFrames: 224, streams: Math.min(CORES, 4), threads: Math.ceil(CORES / 2) },
  // The whole window costs a graphics card little, and lets it use flash attention.
  cuda: { precision: 'fp16', paddingFrames: WINDOW_FRAMES, streams: 4, threads: 1 },
} as const;

/** Captions come one at a time and somebody is waiting for each, so the cores share it. */
const LIVE_SHARING = { cpu: { streams: 1, threads: Math.min(CORES, 4) }, cuda: { streams: 1, threads: 1 } } as const;

/** A minute, and twenty times the audio's length: large-v3 on an old laptop is slow, not hung. */
const timeoutMs = (samples: Float32Array): number => 60_000 + (20 * samples.length) / SAMPLES_PER_MS;
const workerEntry = (folder: string): URL => new URL(`./${folder}/worker${extname(import.meta.url)}`, import.meta.url);

export async function startWhisper(modelFolder: string, name: string, job: Job, isLive = false): Promise<Whisper> {
  const runtime = findCudaRuntime();
  if (runtime) {
    try {
      return await startWhisperOn(runtime, modelFolder, name, job, isLive);
    } catch (error) {
      if (!(error instanceof StudioError) || error.problem.code !== 'cuda-failed') throw error;
      job.announce(`Using the CPU, which is much slower. ${error.problem.message} ${error.problem.fix}`);
    }
  }
  return startWhisperOn(null, modelFolder, name, job, isLive);
}

/** With a CUDA runtime, this either runs on the card or throws `cuda-failed`. */
export async function startWhisperOn(
  runtime: string | null,
  modelFolder: string,
  name: string,
  job: Job,
  isLive = false,
): Promise<Whisper> {
  const device = runtime ? 'cuda' : 'cpu';
  const { precision, paddingFrames, streams, threads } = { ...SHAPES[device], ...(isLive && LIVE_SHARING[device]) };
  const graphFolder = await ensureGraphs({ kind: 'whisper', modelFolder, precision, paddingFrames }, name, job);
  const cuda = runtime ? cudaLaunch(runtime) : null;
  let proven = !cuda;
  const supervisor = new Supervisor<WhisperSetup, WhisperRequest, WhisperResult>({
    role: 'speech',
    entry: workerEntry('whisper'),
    setup: { modelFolder, graphFolder, threads, streams, batch: 1, cudaAddon: cuda?.addon ?? null },
    env: cuda?.env,
    // A card that cannot start is reported once, as a fall back, and not restart by restart.
    announce: (notice) => proven && job.announce(notice),
    signal: job.signal,
  });
  const limit = pLimit(streams);
  const listen = (samples: Float32Array, language: string): Promise<WhisperResult> =>
    limit(async () => {
      const result = await supervisor.ask({ samples, language }, isLive ? undefined : timeoutMs(samples));
      // sherpa-onnx falls back with only a log line, and may do so after any restart.
      if (cuda && /Fallback to cpu/i.test(supervisor.log)) {
        throw new StudioError({ ...explainCudaFailure(supervisor.log), code: 'worker-failed' });
      }
      return isLive ? withoutStockPhrase(result) : result;
    });
  try {
    await supervisor.ready();
    // Some of NVIDIA's libraries are opened only when first used, so loading proves nothing. A first caption must not
    // pay for the first use either.
    if (cuda || isLive) await listen(new Float32Array(1000 * SAMPLES_PER_MS), 'en');
    proven = true;
  } catch (error) {
    await supervisor.close();
    job.signal.throwIfAborted();
    if (!cuda || !(error instanceof StudioError)) throw error;
    throw new StudioError(explainCudaFailure(`${supervisor.log}\n${error.message}`), { cause: error });
  }
  return { device, precision, paddingFrames, streams, listen, close: () => supervisor.close() };
}

export async function startAligner(modelFolder: string, job: Job): Promise<Aligner> {
  const graphFolder = await ensureGraphs({ kind: 'aligner', modelFolder, precision: 'int8' }, ALIGNER.name, job);
  // Beside Whisper on the CPU it needs about a third of the machine. Beside CUDA it is what everything waits for.
  const threads = Math.min(8, Math.max(1, Math.floor(CORES / (findCudaRuntime() ? 2 : 3))));
  const setup = { graphFolder, threads };
  const supervisor = new Supervisor<AlignerSetup, Float32Array, Uint8Array>({
    role: 'aligner',
    entry: workerEntry('aligner'),
    setup,
    announce: job.announce,
    signal: job.signal,
  });
  // One runs while the next waits in the worker.
  const limit = pLimit(2);
  return {
    listen: (samples) => limit(() => supervisor.ask(samples, timeoutMs(samples))),
    close: () => supervisor.close(),
  };
}
