import { FLACDecoder } from '@wasm-audio-decoders/flac';
import { damagedAudio, emptyAudio, truncatedAudio } from '../faults.ts';
import { type FlacStream, flacFrames } from './flac-frames.ts';
import { type Block, type Bytes, bisect, type Sound, sliceBlocks } from './format.ts';

/** The marker, a block header and STREAMINFO (RFC 9639, section 8.2). */
const HEAD_BYTES = 42;
const LAST_BLOCK = 0x80;
/** Real files have a handful. */
const MAX_METADATA_BLOCKS = 1000;

export const readStreamInfo = (head: Buffer): Pick<Sound, 'sampleRateHz' | 'channels' | 'frames'> => ({
  sampleRateHz: head.readUIntBE(18, 3) >> 4,
  channels: ((head.readUInt8(20) >> 1) & 7) + 1,
  frames: head.readUIntBE(21, 5) % 2 ** 36,
});

/** The decoder divides by one less than full scale. Undone, so that a FLAC equals the WAV it was made from. */
function rescale(channel: Float32Array, fullScale: number): Float32Array {
  for (let i = 0; i < channel.length; i++) {
    channel[i] = Math.floor((channel[i] as number) * (fullScale - 1) + 0.5) / fullScale;
  }
  return channel;
}

async function soundStart(bytes: Bytes): Promise<number> {
  let position = 4;
  for (let count = 0; count < MAX_METADATA_BLOCKS; count++) {
    const header = await bytes.read(position, 4);
    if (header.length < 4) throw truncatedAudio(bytes.name);
    position += 4 + header.readUIntBE(1, 3);
    if (header.readUInt8(0) & LAST_BLOCK) return position;
  }
  throw damagedAudio(bytes.name, 'its metadata does not end');
}

export async function openFlac(bytes: Bytes): Promise<Sound> {
  const head = await bytes.read(0, HEAD_BYTES);
  const start = await soundStart(bytes);
  const sample = await bytes.read(start, 4);
  if (head.length < HEAD_BYTES || start > bytes.size) throw truncatedAudio(bytes.name);
  const info = readStreamInfo(head);
  if (sample.length < 4) throw info.frames > 0 ? truncatedAudio(bytes.name) : emptyAudio(bytes.name);
  const stream: FlacStream = { sample, blockSize: head.readUInt16BE(10) };

  const firstAt = async (position: number): Promise<number> => {
    for await (const { first } of flacFrames(bytes, stream, position)) return first;
    return Number.POSITIVE_INFINITY;
  };
  const positionBefore = (frame: number): Promise<number> =>
    bisect(start, bytes.size, async (position) => (await firstAt(position)) <= frame);

  async function* decodeFrom(position: number): AsyncGenerator<Block> {
    const decoder = new FLACDecoder();
    await decoder.ready;
    try {
      // A frame may leave its rate and depth to STREAMINFO, which is passed on as the only metadata block.
      await decoder.decodeFrames([head.with(4, LAST_BLOCK)]);
      let isFaulty = false;
      for await (const frame of flacFrames(bytes, stream, position)) {
        // A fault in the last frame is a cut; one with sound after it is damage.
        if (isFaulty) throw damagedAudio(bytes.name, 'part of its sound fails its checksum');
        const { channelData, samplesDecoded, bitDepth, errors } = await decoder.decodeFrames([frame.data]);
        if (errors.length > 0 || samplesDecoded !== frame.samples) isFaulty = true;
        else yield channelData.map((channel) => rescale(channel, 2 ** (bitDepth - 1)));
      }
      // Whoever wanted only what the file holds has stopped reading before this.
      throw truncatedAudio(bytes.name);
    } finally {
      decoder.free();
    }
  }

  async function* blocksFrom(frame: number): AsyncGenerator<Block> {
    const position = frame === 0 ? start : await positionBefore(frame);
    const first = await firstAt(position);
    if (first > frame) throw damagedAudio(bytes.name, 'part of its sound is missing');
    yield* sliceBlocks(decodeFrom(position), frame - first);
  }

  // An encoder that wrote to a pipe leaves the length at zero, and then the last frame gives it.
  let { frames } = info;
  if (frames === 0) {
    for await (const last of flacFrames(bytes, stream, await positionBefore(Number.MAX_SAFE_INTEGER)))
      frames = last.first + last.samples;
  }
  return { ...info, encoding: 'flac', frames, blocksFrom };
}
