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
        const { channelData, samplesDecoded, errors } = await decoder.decodeFrames(packets);
        isFaulty = errors.length > 0;
        frames += samplesDecoded;
        if (!isFaulty) yield channelData;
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
