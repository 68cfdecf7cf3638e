import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { stepLevels } from '../../core/voice/assemble.ts';
import { pitchTrack } from '../../core/voice/pitch.ts';
import { type Prosody, vowelBand } from '../../core/voice/stress.ts';
import { printOf } from '../../core/voice/voice-print.ts';
import { serve } from '../serve.ts';
import { loadVoiceFrames } from '../speakers/frames.ts';
import { loadMos } from './mos.ts';

export type MeterSetup = { graphFolder: string; mosPath: string | null; threads: number };

/** `mos` is null when its model is not installed. */
export type Metering = { print: Float32Array; mos: number | null; prosody: Prosody };

serve<MeterSetup, Float32Array, Metering>(async ({ graphFolder, mosPath, threads }) => {
  // Waiting threads would take the cores that Whisper is using.
  const options = { intraOpNumThreads: threads, extra: { session: { intra_op: { allow_spinning: '0' } } } };
  const framesOf = await loadVoiceFrames(graphFolder, options);
  const mosOf = mosPath ? await loadMos(mosPath, options) : null;
  return async (samples) => ({
    print: printOf(await framesOf(samples)),
    mos: (await mosOf?.(samples)) ?? null,
    prosody: {
      levelsDb: stepLevels(vowelBand(samples), MODEL_SAMPLE_RATE_HZ).map((level) => 20 * Math.log10(level + 1e-6)),
      pitches: pitchTrack(samples),
    },
  });
});
