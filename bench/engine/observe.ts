/** Collects the models' raw output for takes with answers, which is what the fitted weights are learnt from. */
import { join } from 'node:path';
import pLimit from 'p-limit';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import type { Job } from '../../core/progress.ts';
import type { Span } from '../../core/transcript.ts';
import { ALIGNER, fetchWhisper, locateWhisper } from '../../native-models/catalogue.ts';
import { fetchHubModel } from '../../native-models/hub.ts';
import { type Listeners, startListeners } from '../../native-models/listeners.ts';
import { type HeardWindow, Transcriber } from '../../native-models/transcriber.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { type Answer, readAnswers } from '../corpus/answers.ts';
import { cached } from './cache.ts';

export type ObservedWindow = Span & Omit<HeardWindow, 'window'> & { samples: Float32Array };
export type Observation = { model: string; folder: string; answer: Answer; windows: ObservedWindow[] };

export async function observe(
  folders: readonly string[],
  model: string,
  cache: string | undefined,
  job: Job,
): Promise<Observation[]> {
  const whisperFolder = await fetchWhisper(locateWhisper(model), job);
  const alignerFolder = await fetchHubModel(ALIGNER, job);
  const listeners = await startListeners({ name: model, whisperFolder, alignerFolder }, job);
  const { whisper, aligner, atOnce, close } = listeners;
  const remembering: Listeners = {
    ...listeners,
    whisper: (samples, language) => cached(cache, [model, language, samples], () => whisper(samples, language)),
    aligner: aligner && ((samples) => cached(cache, ['aligner', samples], () => aligner(samples))),
  };
  const takes = folders.flatMap((folder) => readAnswers(folder).map((answer) => ({ model, folder, answer })));
  try {
    return await pLimit(atOnce + 1).map(takes, async (take) => {
      const { file, language = 'en' } = take.answer;
      const { samples } = await readForModels({ path: join(take.folder, 'project', file), name: file });
      // As the product hears it. Weights fitted to loops that it would have heard again are worse on all else.
      const { parts } = await new Transcriber(remembering, language, []).hearWindows(samples);
      const windows = parts.map(({ window, ...heard }) => ({
        ...window,
        ...heard,
        samples: samples.subarray(window.startMs * SAMPLES_PER_MS, window.endMs * SAMPLES_PER_MS),
      }));
      return { ...take, windows };
    });
  } finally {
    await close();
  }
}
