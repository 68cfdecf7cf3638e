import { StudioError } from '../../core/problem.ts';
import { type Measurements, measure, type Readings } from '../../core/technical/measurements.ts';
import { MODEL_SAMPLE_RATE_HZ, type Span } from '../../core/transcript.ts';
import type { Block } from './formats/format.ts';
import { Meter } from './meter.ts';
import { mixDown, surveyChannels } from './mix.ts';
import { type Audio, type AudioFile, audioIn, durationMsOf, withAudio } from './open.ts';
import { FOR_MODELS, resampledLength, resampler } from './resample.ts';
import { wavBytes, writeWav } from './write-wav.ts';

export type { AudioFile };

export type ModelAudio = {
  /** Mono, at 16 kHz. */
  samples: Float32Array;
  durationMs: number;
  /** Of the source. */
  sampleRateHz: number;
  channels: number;
  measurements: Measurements;
};

/** Chromium holds no more in one buffer. It is three hours of 48 kHz stereo. */
const MAX_LISTENING_BYTES = 2 ** 31 - 1;

async function mixInto(
  samples: Float32Array,
  audio: Audio,
  weights: readonly number[],
  watch?: (block: Block) => void,
): Promise<void> {
  const resample = resampler(audio.sampleRateHz, MODEL_SAMPLE_RATE_HZ, audio.frames, FOR_MODELS);
  let filled = 0;
  for await (const block of audio.blocks()) {
    watch?.(block);
    const piece = resample(mixDown(block, weights));
    samples.set(piece, filled);
    filled += piece.length;
  }
}

async function forModels(audio: Audio): Promise<ModelAudio> {
  const { sampleRateHz, channels } = audio;
  const samples = new Float32Array(resampledLength(audio.frames, sampleRateHz, MODEL_SAMPLE_RATE_HZ));
  const [survey, meter] = [surveyChannels(channels), new Meter(audio)];
  // Nearly every file wants the plain average. Decoding the rest twice is cheaper than holding every channel.
  const average = Array.from({ length: channels }, () => 1 / channels);
  await mixInto(samples, audio, average, (block) => {
    survey.add(block);
    meter.add(block);
  });
  const needed = survey.weights();
  if (needed.some((weight) => weight !== 1 / channels)) await mixInto(samples, audio, needed);
  return { samples, durationMs: durationMsOf(audio), sampleRateHz, channels, measurements: measure(meter.readings) };
}

export const readForModels = (file: AudioFile): Promise<ModelAudio> => withAudio(file, undefined, forModels);

/** One result for each span, with times from the span's start. Only the span in hand is decoded and held. */
export async function* readSpansForModels(file: AudioFile, spans: readonly Span[]): AsyncGenerator<ModelAudio> {
  for await (const audio of audioIn(file, spans)) yield await forModels(audio);
}

export type Levels = Pick<ModelAudio, 'durationMs' | 'sampleRateHz' | 'channels'> & Pick<Readings, 'rms' | 'peaks'>;

export function readLevels(file: AudioFile): Promise<Levels> {
  return withAudio(file, undefined, async (audio) => {
    const meter = new Meter(audio);
    for await (const block of audio.blocks()) meter.add(block);
    const { rms, peaks } = meter.readings;
    return { durationMs: durationMsOf(audio), sampleRateHz: audio.sampleRateHz, channels: audio.channels, rms, peaks };
  });
}

/**
 * A 16-bit WAV with the source's rate and channels. The window plays this and never the file itself, because
 * Chromium seeks a variable-bitrate MP3 by estimate, and would put the sound seconds away from its words.
 */
export function readForListening(file: AudioFile, span?: Span): Promise<Uint8Array> {
  return withAudio(file, span, (audio) => {
    if (wavBytes(audio, 16) > MAX_LISTENING_BYTES) {
      throw new StudioError({
        code: 'audio-too-long',
        message: `${file.name} is too long to play in one piece.`,
        fix: 'Split it into shorter files.',
      });
    }
    return writeWav(audio, audio.blocks(), 16);
  });
}
