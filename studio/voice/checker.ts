import type { Job } from '../../core/progress.ts';
import { MODEL_SAMPLE_RATE_HZ, type Transcript } from '../../core/transcript.ts';
import { type Check, checkTake } from '../../core/voice/check.ts';
import { startEngine } from '../../native-models/engine.ts';
import { startVoiceMeter } from '../../native-models/voice/meter.ts';
import { atRate, type Mono } from '../audio/mono.ts';
import { FOR_MODELS } from '../audio/resample.ts';

export type Checked = { check: Check; print: Float32Array; transcript: Transcript };

export type Checker = {
  concurrency: number;
  /** The recogniser is never told the words meant. */
  check: (take: Mono & { ipa: readonly string[] }, meant: readonly string[]) => Promise<Checked>;
  close: () => Promise<void>;
};

export async function startChecker(model: string, language: string, job: Job): Promise<Checker> {
  const engine = await startEngine({ model, language }, job);
  const meter = await startVoiceMeter(job).catch(async (error: unknown) => {
    await engine.close();
    throw error;
  });
  return {
    concurrency: engine.concurrency,
    async check(take, meant) {
      const samples = atRate(take, MODEL_SAMPLE_RATE_HZ, FOR_MODELS);
      const [transcript, { print, ...metering }] = await Promise.all([
        engine.transcribe(samples),
        meter.measure(samples),
      ]);
      return { check: checkTake({ samples, meant, ipa: take.ipa, transcript, ...metering }), print, transcript };
    },
    close: async () => void (await Promise.all([engine.close(), meter.close()])),
  };
}
