import { MPEGDecoder } from 'mpg123-decoder';
import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Block, type Bytes, type Sound, sliceBlocks } from './format.ts';
import { type Mp3Frame, mp3Frames } from './mp3-frames.ts';

/** What every decoder's filter bank adds. */
const DECODER_DELAY = 529;
/** LAME's, and so that of ffmpeg, SoX and Audacity. Assumed when a file does not state its own. */
const USUAL_ENCODER_DELAY = 576;

/** Also the least that is decoded ahead of a span: a packet may borrow its bits from those before it. */
const PACKETS_PER_MARK = 64;
/** About five minutes. The regions of a long recording are played one after another, and each needs the index. */
const WORTH_REMEMBERING_BYTES = 4_000_000;
let lastIndex: { stamp: string; index: Index } | undefined;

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

/** `marks` holds the position of every few packets, the summary being the first. */
type Index = { first: Mp3Frame; packets: number; marks: number[] };

/** MP3 states neither its length nor where a moment lies, and walking the headers costs about 1% of decoding. */
async function indexOf(bytes: Bytes, start: number): Promise<Index> {
  if (lastIndex?.stamp === bytes.stamp) return lastIndex.index;
  let first: Mp3Frame | undefined;
  let packets = 0;
  const marks: number[] = [];
  for await (const frames of mp3Frames(bytes, start)) {
    for (const frame of frames) {
      first ??= frame;
      if (frame.data.length < frame.bytes) throw truncatedAudio(bytes.name);
      if (frame.sampleRateHz !== first.sampleRateHz)
        throw unsupportedAudio(bytes.name, 'an MP3 that changes its sample rate');
      if (packets++ % PACKETS_PER_MARK === 0) marks.push(frame.position);
    }
  }
  if (!first) throw truncatedAudio(bytes.name);
  const index = { first, packets, marks };
  if (bytes.size > WORTH_REMEMBERING_BYTES) lastIndex = { stamp: bytes.stamp, index };
  return index;
}

export async function openMp3(bytes: Bytes, start: number): Promise<Sound> {
  const { first, marks, packets: allPackets } = await indexOf(bytes, start);
  const { sampleRateHz, channels, samples } = first;
  const summary = summaryIn(first);
  const packets = summary ? allPackets - 1 : allPackets;
  // Encoders differ on whether the summary counts itself.
  if (packets + 1 < (summary?.packets ?? 0)) throw truncatedAudio(bytes.name);

  async function* decode(position: number): AsyncGenerator<Block> {
    const decoder = new MPEGDecoder({ enableGapless: false });
    await decoder.ready;
    try {
      for await (const frames of mp3Frames(bytes, position)) {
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
  function blocksFrom(frame: number): AsyncGenerator<Block> {
    const lead = allPackets - packets;
    const mark = Math.floor((lead + (skip + frame) / samples) / PACKETS_PER_MARK) - 1;
    if (mark < 1) return sliceBlocks(decode(start + lead * first.bytes), skip + frame);
    return sliceBlocks(decode(marks[mark] ?? bytes.size), skip + frame - (mark * PACKETS_PER_MARK - lead) * samples);
  }
  return { encoding: 'mp3', sampleRateHz, channels, frames, blocksFrom };
}
