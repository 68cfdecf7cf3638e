import { StudioError } from '../../core/problem.ts';
import { MODEL_SAMPLE_RATE_HZ, type Span } from '../../core/transcript.ts';
import { mixDown, surveyChannels } from './mix.ts';
import { type Audio, type AudioFile, durationMsOf, withAudio } from './open.ts';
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
};

/** Chromium holds no more in one buffer. It is three hours of 48 kHz stereo. */
const MAX_LISTENING_BYTES = 2 ** 31 - 1;

/** Fills `samples`, and returns the weights that the channels turned out to need. */
async function mixInto(samples: Float32Array, audio: Audio, weights: readonly number[]): Promise<number[]> {
  const survey = surveyChannels(audio.channels);
  const resample = resampler(audio.sampleRateHz, MODEL_SAMPLE_RATE_HZ, audio.frames, FOR_MODELS);
  let filled = 0;
  for await (const block of audio.blocks()) {
    survey.add(block);
    const piece = resample(mixDown(block, weights));
    samples.set(piece, filled);
    filled += piece.length;
  }
  return survey.weights();
}

export function readForModels(file: AudioFile): Promise<ModelAudio> {
  return withAudio(file, undefined, async (audio) => {
    const { sampleRateHz, channels } = audio;
    const samples = new Float32Array(resampledLength(audio.frames, sampleRateHz, MODEL_SAMPLE_RATE_HZ));
    // Nearly every file wants the plain average. Decoding the rest twice is cheaper than holding every channel.
    const average = Array.from({ length: channels }, () => 1 / channels);
    const needed = await mixInto(samples, audio, average);
    if (needed.some((weight) => weight !== 1 / channels)) await mixInto(samples, audio, needed);
    return { samples, durationMs: durationMsOf(audio), sampleRateHz, channels };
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
