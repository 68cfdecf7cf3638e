import type { Block } from './formats/format.ts';
import type { WavShape } from './write-wav.ts';

/** Any constant: the encoder would otherwise pick one at random, and equal audio would give unequal bytes. */
const OGG_SERIAL = 1;

export async function writeVorbis(
  shape: WavShape,
  blocks: AsyncIterable<Block> | Iterable<Block>,
  vbrQuality: number,
): Promise<Uint8Array> {
  const encoder = await (await import('wasm-media-encoders')).createOggEncoder();
  const channels = shape.channels === 1 ? 1 : 2;
  encoder.configure({ sampleRate: shape.sampleRateHz, channels, vbrQuality, oggSerialNo: OGG_SERIAL });
  const parts: Uint8Array[] = [];
  // Copied, because the encoder reuses its buffer. An empty block would be taken for the end.
  for await (const block of blocks) if (block[0]?.length) parts.push(encoder.encode(block).slice());
  return Buffer.concat([...parts, encoder.finalize()]);
}
