import { extname } from 'node:path';
import type { Turn } from '../../core/cue.ts';
import type { Job } from '../../core/progress.ts';
import { MODEL_SAMPLE_RATE_HZ, type Word } from '../../core/transcript.ts';
import { ALIGNER } from '../catalogue.ts';
import { ensureGraphs } from '../graph-cache.ts';
import { fetchHubModel } from '../hub.ts';
import { Supervisor } from '../supervisor.ts';
import type { TurnsRequest } from './worker.ts';

export type SpeakerFinder = {
  /** `samples` are mono at 16 kHz. No turns come back when the voices were not told apart. */
  findTurns: (samples: Float32Array, words: readonly Word[]) => Promise<Turn[]>;
  close: () => Promise<void>;
};

/** Twice the longest audio that Roblox takes. A take is compared with itself as a whole, so it must fit in memory. */
const LONGEST_MINUTES = 15;

export async function ensureSpeakerGraph(job: Job): Promise<string> {
  const modelFolder = await fetchHubModel(ALIGNER, job);
  return ensureGraphs({ kind: 'speakers', modelFolder, precision: 'int8' }, 'the voice finder', job);
}

export async function startSpeakerFinder(job: Job): Promise<SpeakerFinder> {
  const graphFolder = await ensureSpeakerGraph(job);
  const supervisor = new Supervisor<{ graphFolder: string }, TurnsRequest, Turn[]>({
    role: 'voice-finding',
    entry: new URL(`./worker${extname(import.meta.url)}`, import.meta.url),
    setup: { graphFolder },
    announce: job.announce,
    signal: job.signal,
  });
  return {
    async findTurns(samples, words) {
      if (words.length === 0 || samples.length === 0) return [];
      const durationMs = (1000 * samples.length) / MODEL_SAMPLE_RATE_HZ;
      if (durationMs <= LONGEST_MINUTES * 60_000) return supervisor.ask({ samples, words }, 60_000 + 2 * durationMs);
      job.announce(`Voices are not told apart in a cutscene of over ${LONGEST_MINUTES} minutes. Split it into scenes.`);
      return [];
    },
    close: () => supervisor.close(),
  };
}
