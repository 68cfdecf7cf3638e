import { MAX_UPLOAD_BYTES, UPLOAD_CHANNELS, uploadRateHz } from '../../core/upload/limits.ts';
import type { Block } from '../audio/formats/format.ts';
import { mixDown, surveyChannels } from '../audio/mix.ts';
import type { Audio } from '../audio/open.ts';
import { FOR_PLAYERS, resampledLength, resampler } from '../audio/resample.ts';
import { writeVorbis } from '../audio/write-vorbis.ts';
import { wavBytes, writeWav } from '../audio/write-wav.ts';
import type { Payload } from './open-cloud.ts';

/** About 256 kbit/s, which makes 13 MB of seven minutes. Noise needs more, and then gets a lower quality. */
const VORBIS_QUALITIES = [8, 5, 2];
const VORBIS_MAX_CHANNELS = 2;

/** A copy within Roblox's limits, of the same length and with no delay: 16-bit WAV if that fits, else Vorbis. */
export async function convert(audio: Audio, peak: number): Promise<Payload> {
  const sampleRateHz = uploadRateHz(audio.sampleRateHz);
  const frames = resampledLength(audio.frames, audio.sampleRateHz, sampleRateHz);
  const fits = (channels: number): boolean => wavBytes({ sampleRateHz, frames, channels }, 16) < MAX_UPLOAD_BYTES;
  const keepsChannels =
    audio.channels <= VORBIS_MAX_CHANNELS || (UPLOAD_CHANNELS.includes(audio.channels) && fits(audio.channels));
  const shape = { sampleRateHz, frames, channels: keepsChannels ? audio.channels : 1 };

  // A float file may go past full scale. It is turned down, where integers would clip it.
  const gain = 1 / Math.max(1, peak);
  const monoWeights = keepsChannels ? null : (await weightsOf(audio)).map((weight) => weight * gain);
  async function* blocks(): AsyncGenerator<Block> {
    const resamplers = Array.from({ length: shape.channels }, () =>
      resampler(audio.sampleRateHz, sampleRateHz, audio.frames, FOR_PLAYERS),
    );
    for await (const block of audio.blocks()) {
      const mixed = monoWeights ? [mixDown(block, monoWeights)] : block.map((channel) => mixDown([channel], [gain]));
      yield mixed.map((channel, index) => resamplers[index]?.(channel) ?? channel);
    }
  }

  if (fits(shape.channels)) return { bytes: await writeWav(shape, blocks(), 16), mediaType: 'audio/wav' };
  for (const quality of VORBIS_QUALITIES) {
    const bytes = await writeVorbis(shape, blocks(), quality);
    if (bytes.length < MAX_UPLOAD_BYTES) return { bytes, mediaType: 'audio/ogg' };
  }
  throw new Error('Seven minutes of Vorbis at the lowest quality did not fit in 20 MB.');
}

async function weightsOf(audio: Audio): Promise<number[]> {
  const survey = surveyChannels(audio.channels);
  for await (const block of audio.blocks()) survey.add(block);
  return survey.weights();
}
