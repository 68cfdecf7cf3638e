import type { Span } from '../../core/transcript.ts';
import { mixDown } from './mix.ts';
import { type AudioFile, withAudio } from './open.ts';
import { type Filter, resampler } from './resample.ts';
import { writeWav } from './write-wav.ts';

/** A short sound, whole in memory. */
export type Mono = { samples: Float32Array; sampleRateHz: number };

export function readMono(file: AudioFile, span?: Span): Promise<Mono> {
  return withAudio(file, span, async ({ frames, channels, sampleRateHz, blocks }) => {
    const samples = new Float32Array(frames);
    const weights = Array.from({ length: channels }, () => 1 / channels);
    let filled = 0;
    for await (const block of blocks()) {
      const mixed = mixDown(block, weights);
      samples.set(mixed, filled);
      filled += mixed.length;
    }
    return { samples, sampleRateHz };
  });
}

export const atRate = ({ samples, sampleRateHz }: Mono, toHz: number, filter: Filter): Float32Array =>
  resampler(sampleRateHz, toHz, samples.length, filter)(samples);

export const monoWav = ({ samples, sampleRateHz }: Mono): Promise<Uint8Array> =>
  writeWav({ sampleRateHz, channels: 1, frames: samples.length }, [[samples]], 16);
