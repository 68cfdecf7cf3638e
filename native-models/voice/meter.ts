import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import pLimit from 'p-limit';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import type { Job } from '../../core/progress.ts';
import { ensureSpeakerGraph } from '../speakers/finder.ts';
import { Supervisor } from '../supervisor.ts';
import type { Metering, MeterSetup } from './meter-worker.ts';
import { installedMos } from './mos-file.ts';

export type { Metering };

/** All that is measured of a take without hearing its words. `samples` are mono at 16 kHz. */
export type VoiceMeter = { measure: (samples: Float32Array) => Promise<Metering>; close: () => Promise<void> };

export async function startVoiceMeter(job: Job): Promise<VoiceMeter> {
  const threads = Math.min(4, Math.ceil(availableParallelism() / 3));
  const supervisor = new Supervisor<MeterSetup, Float32Array, Metering>({
    role: 'voice-measuring',
    entry: new URL(`./meter-worker${extname(import.meta.url)}`, import.meta.url),
    setup: { graphFolder: await ensureSpeakerGraph(job), mosPath: installedMos(), threads },
    announce: job.announce,
    signal: job.signal,
  });
  // One runs while the next waits in the worker.
  const limit = pLimit(2);
  return {
    measure: (samples) => limit(() => supervisor.ask(samples, 60_000 + (10 * samples.length) / SAMPLES_PER_MS)),
    close: () => supervisor.close(),
  };
}
