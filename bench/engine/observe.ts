/** Collects the models' raw output for takes with answers, which is what the fitted weights are learnt from. */
import { join } from 'node:path';
import pLimit from 'p-limit';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import type { WhisperResult } from '../../core/hearing/reading.ts';
import { cutWindows } from '../../core/hearing/windows.ts';
import type { Job } from '../../core/progress.ts';
import type { Span } from '../../core/transcript.ts';
import { ALIGNER, fetchWhisper, locateWhisper } from '../../native-models/catalogue.ts';
import { fetchHubModel } from '../../native-models/hub.ts';
import { startListeners } from '../../native-models/listeners.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { type Answer, readAnswers } from '../corpus/answers.ts';
import { cached } from './cache.ts';

export type ObservedWindow = Span & { samples: Float32Array; whisper: WhisperResult; acoustics: Uint8Array | null };
export type Observation = { model: string; folder: string; answer: Answer; windows: ObservedWindow[] };

export async function observe(
  folders: readonly string[],
  model: string,
  cache: string | undefined,
  job: Job,
): Promise<Observation[]> {
  const whisperFolder = await fetchWhisper(locateWhisper(model), job);
  const alignerFolder = await fetchHubModel(ALIGNER, job);
  const { whisper, aligner, atOnce, close } = await startListeners({ name: model, whisperFolder, alignerFolder }, job);
  const takes = folders.flatMap((folder) => readAnswers(folder).map((answer) => ({ model, folder, answer })));
  try {
    return await pLimit(atOnce + 1).map(takes, async (take) => {
      const { file, language = 'en' } = take.answer;
      const whole = (await readForModels({ path: join(take.folder, 'project', file), name: file })).samples;
      const windows = cutWindows(whole).map(async (window): Promise<ObservedWindow> => {
        const samples = whole.subarray(window.startMs * SAMPLES_PER_MS, window.endMs * SAMPLES_PER_MS);
        return {
          ...window,
          samples,
          whisper: await cached(cache, [model, language, samples], () => whisper(samples, language)),
          acoustics:
            aligner && language === 'en' ? await cached(cache, ['aligner', samples], () => aligner(samples)) : null,
        };
      });
      return { ...take, windows: await Promise.all(windows) };
    });
  } finally {
    await close();
  }
}
