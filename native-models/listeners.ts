/** Starts the two models on one device, each in its own supervised process. */
import { extname } from 'node:path';
import pLimit from 'p-limit';
import { SAMPLES_PER_MS } from '../core/hearing/bands.ts';
import type { WhisperResult } from '../core/hearing/reading.ts';
import { withoutStockPhrase } from '../core/hearing/wordless.ts';
import { StudioError } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import type { Device } from '../core/transcript.ts';
import { ALIGNER } from './catalogue.ts';
import { freeCardMiB } from './gpu/card.ts';
import { explainCudaFailure } from './gpu/explain.ts';
import { cudaLaunch, findCudaRuntime } from './gpu/runtime.ts';
import { ensureGraphs } from './graph-cache.ts';
import type { Precision } from './onnx/layers.ts';
import type { SherpaSetup } from './onnx/sherpa.ts';
import { onCard, onCpu, type Sharing, windowsAtOnce } from './shapes.ts';
import { Supervisor } from './supervisor.ts';
import { readShape } from './whisper/shape.ts';
import type { WhisperRequest, WhisperSetup } from './whisper/worker.ts';

export type Models = { name: string; whisperFolder: string; alignerFolder: string | null; isLive?: boolean };
export type Listeners = {
  device: Device;
  precision: Precision;
  paddingFrames: number;
  /** Keep this many windows under way. */
  atOnce: number;
  whisper: (samples: Float32Array, language: string) => Promise<WhisperResult>;
  aligner: ((samples: Float32Array) => Promise<Uint8Array>) | null;
  close: () => Promise<void>;
};

type Listener<Request, Reply> = {
  listen: (request: Request) => Promise<Reply>;
  /** Resolves once the model is loaded, and has answered the request if there is one. */
  prove: (trial: Request | null) => Promise<void>;
  close: () => Promise<void>;
};

/** A minute, and twenty times the audio's length: large-v3 on an old laptop is slow, not hung. */
const timeoutMs = (samples: Float32Array): number => 60_000 + (20 * samples.length) / SAMPLES_PER_MS;
/** libuv's own number. Each call to a model holds one of its threads. */
const USUAL_POOL_THREADS = 4;

export async function startListeners(models: Models, job: Job): Promise<Listeners> {
  const runtime = findCudaRuntime();
  if (runtime) {
    try {
      return await startListenersOn(runtime, models, job);
    } catch (error) {
      if (!(error instanceof StudioError) || error.problem.code !== 'cuda-failed') throw error;
      job.announce(`Using the CPU, which is much slower. ${error.problem.message} ${error.problem.fix}`);
    }
  }
  return startListenersOn(null, models, job);
}

/** With a CUDA runtime, this either runs on the card or throws `cuda-failed`. */
export async function startListenersOn(
  runtime: string | null,
  { name, whisperFolder: modelFolder, alignerFolder, isLive = false }: Models,
  job: Job,
): Promise<Listeners> {
  const device = runtime ? 'cuda' : 'cpu';
  const { precision, paddingFrames, ...sharing } = runtime
    ? onCard(readShape(modelFolder), await freeCardMiB(), isLive)
    : onCpu(isLive);
  const whisperGraph = await ensureGraphs({ kind: 'whisper', modelFolder, precision, paddingFrames }, name, job);
  const alignerGraph =
    alignerFolder &&
    (await ensureGraphs({ kind: 'aligner', modelFolder: alignerFolder, precision }, ALIGNER.name, job));

  const place = { runtime, job, isLive };
  const whisper = startListener<WhisperSetup, WhisperRequest, WhisperResult>(place, 'speech', 'whisper', {
    ...sharing.whisper,
    graphFolder: whisperGraph,
    modelFolder,
  });
  const aligner = alignerGraph
    ? startListener<SherpaSetup, { samples: Float32Array }, Uint8Array>(place, 'aligner', 'aligner', {
        ...sharing.aligner,
        graphFolder: alignerGraph,
      })
    : null;
  const close = async (): Promise<void> => void (await Promise.all([whisper.close(), aligner?.close()]));
  try {
    // Some of NVIDIA's libraries are opened only when first used, so loading proves nothing. A first caption must not
    // pay for the first use either.
    const trial = runtime || isLive ? { samples: faintTone(), language: 'en' } : null;
    await Promise.all([whisper.prove(trial), aligner?.prove(trial)]);
  } catch (error) {
    await close();
    job.signal.throwIfAborted();
    throw error;
  }
  return {
    device,
    precision,
    paddingFrames,
    atOnce: windowsAtOnce(sharing.whisper),
    whisper: async (samples, language) => {
      const result = await whisper.listen({ samples, language });
      return isLive ? withoutStockPhrase(result) : result;
    },
    aligner: aligner && ((samples) => aligner.listen({ samples })),
    close,
  };
}

const faintTone = (): Float32Array =>
  Float32Array.from({ length: 1000 * SAMPLES_PER_MS }, (_, at) => Math.sin(at / 9) / 100);

function startListener<Setup extends SherpaSetup, Request extends { samples: Float32Array }, Reply>(
  { runtime, job, isLive }: { runtime: string | null; job: Job; isLive: boolean },
  role: string,
  folder: string,
  setup: Omit<Setup, 'cudaAddon'> & Sharing,
): Listener<Request, Reply> {
  const cuda = runtime ? cudaLaunch(runtime) : null;
  let proven = !cuda;
  const supervisor = new Supervisor<object, Request, Reply>({
    role,
    entry: new URL(`./${folder}/worker${extname(import.meta.url)}`, import.meta.url),
    setup: { ...setup, cudaAddon: cuda?.addon ?? null },
    env: { ...cuda?.env, UV_THREADPOOL_SIZE: String(Math.max(USUAL_POOL_THREADS, setup.streams)) },
    // A card that cannot start is reported once, as a fall back, and not restart by restart.
    announce: (notice) => proven && job.announce(notice),
    signal: job.signal,
  });
  const limit = pLimit(windowsAtOnce(setup));
  const listen = (request: Request): Promise<Reply> =>
    limit(async () => {
      const reply = await supervisor.ask(request, isLive ? undefined : setup.batch * timeoutMs(request.samples));
      // sherpa-onnx falls back with only a log line, and may do so after any restart.
      if (cuda && /Fallback to cpu/i.test(supervisor.log)) {
        throw new StudioError({ ...explainCudaFailure(supervisor.log), code: 'worker-failed' });
      }
      return reply;
    });
  async function prove(trial: Request | null): Promise<void> {
    try {
      await supervisor.ready();
      if (trial) await listen(trial);
      proven = true;
    } catch (error) {
      if (!cuda || !(error instanceof StudioError)) throw error;
      throw new StudioError(explainCudaFailure(`${supervisor.log}\n${error.message}`), { cause: error });
    }
  }
  return { listen, prove, close: () => supervisor.close() };
}
