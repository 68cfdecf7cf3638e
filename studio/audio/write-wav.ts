import { type Block, framesIn } from './formats/format.ts';

export const WAV_HEADER_BYTES = 44;

export type WavShape = { sampleRateHz: number; channels: number; frames: number };

export const wavBytes = ({ channels, frames }: WavShape, bits: 16 | 24): number =>
  WAV_HEADER_BYTES + 2 * Math.ceil((frames * channels * bits) / 16);

/** A canonical integer WAV. Samples read from a file of that depth or less come out unchanged. */
export async function writeWav(
  shape: WavShape,
  blocks: AsyncIterable<Block> | Iterable<Block>,
  bits: 16 | 24,
): Promise<Uint8Array> {
  const wav = Buffer.alloc(wavBytes(shape, bits));
  wavHeader(shape, bits).copy(wav);
  let position = WAV_HEADER_BYTES;
  for await (const block of blocks) position += packBlock(block, wav.subarray(position), bits);
  return new Uint8Array(wav.buffer, wav.byteOffset, wav.length);
}

export function wavHeader(shape: WavShape, bits: 16 | 24): Buffer {
  const stride = (shape.channels * bits) / 8;
  const header = Buffer.alloc(WAV_HEADER_BYTES);
  header.write('RIFF....WAVEfmt ');
  header.writeUInt32LE(wavBytes(shape, bits) - 8, 4);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20);
  header.writeUInt16LE(shape.channels, 22);
  header.writeUInt32LE(shape.sampleRateHz, 24);
  header.writeUInt32LE(shape.sampleRateHz * stride, 28);
  header.writeUInt16LE(stride, 32);
  header.writeUInt16LE(bits, 34);
  header.write('data', 36);
  header.writeUInt32LE(shape.frames * stride, 40);
  return header;
}

/** Interleaves a block at the start of `target`, and gives the number of bytes that it took. */
export function packBlock(block: Block, target: Buffer, bits: 16 | 24): number {
  const stride = (block.length * bits) / 8;
  for (const [index, channel] of block.entries()) {
    pack(channel, new DataView(target.buffer, target.byteOffset + (index * bits) / 8), stride, bits);
  }
  return framesIn(block) * stride;
}

function pack(channel: Float32Array, view: DataView, stride: number, bits: number): void {
  const fullScale = 2 ** (bits - 1);
  for (let i = 0; i < channel.length; i++) {
    const sample = Math.max(-fullScale, Math.min(fullScale - 1, Math.floor((channel[i] as number) * fullScale + 0.5)));
    view.setInt16(i * stride, sample, true);
    if (bits === 24) view.setInt8(i * stride + 2, sample >> 16);
  }
}
