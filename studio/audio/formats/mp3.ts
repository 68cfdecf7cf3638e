import { MPEGDecoder } from 'mpg123-decoder';
import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Block, type Bytes, type Sound, sliceBlocks } from './format.ts';
import { type Mp3Frame, mp3Frames } from './mp3-frames.ts';

/** What every decoder's filter bank adds. */
const DECODER_DELAY = 529;
/** LAME's, and so that of ffmpeg, SoX and Audacity. Assumed when a file does not state its own. */
const USUAL_ENCODER_DELAY = 576;

type Summary = { packets: number | null; delay: number; padding: number };

/** The Xing, Info or VBRI frame: a first frame that holds the stream's length in place of sound. */
function summaryIn({ data, channels, samples }: Mp3Frame): Summary | null {
  const unstated = { packets: null, delay: USUAL_ENCODER_DELAY, padding: 0 };
  if (data.toString('latin1', 36, 40) === 'VBRI') return unstated;
  const sideInfoBytes = samples === 1152 ? (channels === 1 ? 17 : 32) : channels === 1 ? 9 : 17;
  const tag = data.subarray(4 + sideInfoBytes);
  if (tag.length < 12 || !['Xing', 'Info'].includes(tag.toString('latin1', 0, 4))) return null;
  const flags = tag.readUInt32BE(4);
  const packets = flags & 1 ? tag.readUInt32BE(8) : null;
  const lame = tag.subarray([4, 4, 100, 4].reduce((at, size, bit) => at + (flags & (1 << bit) ? size : 0), 8));
  if (lame.length < 24 || lame[0] === 0) return { ...unstated, packets };
  const gaps = lame.readUIntBE(21, 3);
  return { packets, delay: gaps >> 12, padding: gaps & 0xfff };
}

export async function openMp3(bytes: Bytes, start: number): Promise<Sound> {
  // MP3 need not state its length, and walking the headers costs under 1% of decoding.
  let first: Mp3Frame | undefined;
  let packets = 0;
  for await (const frames of mp3Frames(bytes, start)) {
    for (const frame of frames) {
      first ??= frame;
      if (frame.data.length < frame.bytes) throw truncatedAudio(bytes.name);
      if (frame.sampleRateHz !== first.sampleRateHz)
        throw unsupportedAudio(bytes.name, 'an MP3 that changes its sample rate');
      packets++;
    }
  }
  if (!first) throw truncatedAudio(bytes.name);
  const { sampleRateHz, channels, samples } = first;
  const summary = summaryIn(first);
  if (summary) packets--;
  // Encoders differ on whether the summary counts itself.
  if (packets + 1 < (summary?.packets ?? 0)) throw truncatedAudio(bytes.name);
  const soundStart = summary ? start + first.bytes : start;

  async function* decode(): AsyncGenerator<Block> {
    const decoder = new MPEGDecoder({ enableGapless: false });
    await decoder.ready;
    try {
      for await (const frames of mp3Frames(bytes, soundStart)) {
        const { channelData, errors } = decoder.decode(Buffer.concat(frames.map((frame) => frame.data)));
        if (errors.length > 0) throw damagedAudio(bytes.name, 'part of its sound cannot be decoded');
        // The decoder doubles mono.
        yield channelData.slice(0, channels);
      }
    } finally {
      decoder.free();
    }
  }

  const skip = (summary?.delay ?? USUAL_ENCODER_DELAY) + DECODER_DELAY;
  const frames = packets * samples - skip - Math.max(0, (summary?.padding ?? 0) - DECODER_DELAY);
  return { encoding: 'mp3', sampleRateHz, channels, frames, blocks: () => sliceBlocks(decode(), skip, frames) };
}
