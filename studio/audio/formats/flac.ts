import { FLACDecoder } from '@wasm-audio-decoders/flac';
import { damagedAudio, truncatedAudio } from '../faults.ts';
import { type Block, type Bytes, framesIn, type Sound } from './format.ts';
import { packetsOf } from './packets.ts';

/** The marker, a block header and STREAMINFO (RFC 9639, section 8.2). */
const HEAD_BYTES = 42;
const LAST_BLOCK = 0x80;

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

export async function openFlac(bytes: Bytes): Promise<Sound> {
  const head = await bytes.read(0, HEAD_BYTES);
  if (head.length < HEAD_BYTES) throw truncatedAudio(bytes.name);
  const info = readStreamInfo(head);

  async function* blocks(): AsyncGenerator<Block> {
    const decoder = new FLACDecoder();
    await decoder.ready;
    try {
      // A frame may leave its rate and depth to STREAMINFO, which is passed on as the only metadata block.
      await decoder.decodeFrames([head.with(4, LAST_BLOCK)]);
      let frames = 0;
      let isFaulty = false;
      for await (const packets of packetsOf(bytes)) {
        // A fault in the last packets is a cut; one with sound after it is damage.
        if (isFaulty) throw damagedAudio(bytes.name, 'part of its sound fails its checksum');
        const { channelData, samplesDecoded, bitDepth, errors } = await decoder.decodeFrames(packets);
        isFaulty = errors.length > 0;
        frames += samplesDecoded;
        if (!isFaulty) yield channelData.map((channel) => rescale(channel, 2 ** (bitDepth - 1)));
      }
      if (frames < info.frames) throw truncatedAudio(bytes.name);
      if (isFaulty) throw damagedAudio(bytes.name, 'part of its sound fails its checksum');
    } finally {
      decoder.free();
    }
  }

  // An encoder that wrote to a pipe leaves the length at zero.
  let { frames } = info;
  if (frames === 0) for await (const block of blocks()) frames += framesIn(block);
  return { ...info, encoding: 'flac', frames, blocks };
}
