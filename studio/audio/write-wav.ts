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
  const sampleBytes = bits / 8;
  const stride = shape.channels * sampleBytes;
  const wav = Buffer.alloc(wavBytes(shape, bits));
  wav.write('RIFF....WAVEfmt ');
  wav.writeUInt32LE(wav.length - 8, 4);
  wav.writeUInt32LE(16, 16);
  wav.writeUInt16LE(1, 20);
  wav.writeUInt16LE(shape.channels, 22);
  wav.writeUInt32LE(shape.sampleRateHz, 24);
  wav.writeUInt32LE(shape.sampleRateHz * stride, 28);
  wav.writeUInt16LE(stride, 32);
  wav.writeUInt16LE(bits, 34);
  wav.write('data', 36);
  wav.writeUInt32LE(shape.frames * stride, 40);

  let position = WAV_HEADER_BYTES;
  for await (const block of blocks) {
    for (const [index, channel] of block.entries()) {
      pack(channel, new DataView(wav.buffer, wav.byteOffset + position + index * sampleBytes), stride, bits);
    }
    position += framesIn(block) * stride;
  }
  return new Uint8Array(wav.buffer, wav.byteOffset, wav.length);
}

function pack(channel: Float32Array, view: DataView, stride: number, bits: number): void {
  const fullScale = 2 ** (bits - 1);
  for (let i = 0; i < channel.length; i++) {
    const sample = Math.max(-fullScale, Math.min(fullScale - 1, Math.floor((channel[i] as number) * fullScale + 0.5)));
    view.setInt16(i * stride, sample, true);
    if (bits === 24) view.setInt8(i * stride + 2, sample >> 16);
  }
}
