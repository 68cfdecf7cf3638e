import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Block, type Bytes, chunksOf, type Sound, sliceBlocks } from './format.ts';

/** Sizes and offsets of a page are those of RFC 3533, section 6. */
const PAGE_HEADER_BYTES = 27;
const MAX_PAGE_BYTES = 65_307;
const END_OF_STREAM = 4;
const OPUS_RATE_HZ = 48_000;

/** The position, in frames, on the page that closes the stream. */
async function finalPosition(bytes: Bytes, serial: number): Promise<number> {
  const tail = await bytes.read(Math.max(0, bytes.size - 2 * MAX_PAGE_BYTES), 2 * MAX_PAGE_BYTES);
  for (let at = tail.lastIndexOf('OggS'); at > 0; at = tail.lastIndexOf('OggS', at - 1)) {
    const table = at + PAGE_HEADER_BYTES;
    if (table > tail.length || tail[at + 4] !== 0 || !(tail.readUInt8(at + 5) & END_OF_STREAM)) continue;
    const body = table + tail.readUInt8(table - 1);
    if (tail.subarray(table, body).reduce((end, size) => end + size, body) > tail.length) continue;
    if (tail.readUInt32LE(at + 14) !== serial) throw unsupportedAudio(bytes.name, 'an Ogg of several streams');
    return Number(tail.readBigInt64LE(at + 6));
  }
  throw truncatedAudio(bytes.name);
}

type Decoded = { channelData: Block; errors: unknown[] };
type PageDecoder = {
  ready: Promise<void>;
  decode: (chunk: Uint8Array) => Promise<Decoded>;
  flush: () => Promise<Decoded>;
  free: () => void;
};

function soundOf(bytes: Bytes, { channelData, errors }: Decoded): Block {
  if (errors.length > 0) throw damagedAudio(bytes.name, 'part of its sound cannot be decoded');
  return channelData;
}

async function* decodePages(bytes: Bytes, decoder: PageDecoder): AsyncGenerator<Block> {
  await decoder.ready;
  try {
    for await (const chunk of chunksOf(bytes)) yield soundOf(bytes, await decoder.decode(chunk));
    yield soundOf(bytes, await decoder.flush());
  } finally {
    decoder.free();
  }
}

/** The header's fields are those of RFC 7845, section 5.1. */
async function* decodeOpus(bytes: Bytes, header: Buffer): AsyncGenerator<Block> {
  const [{ OpusDecoder }, { packetsOf }] = await Promise.all([import('opus-decoder'), import('./packets.ts')]);
  const channels = header.readUInt8(9);
  const mapping = header[18] !== 0 && {
    streamCount: header.readUInt8(19),
    coupledStreamCount: header.readUInt8(20),
    channelMappingTable: [...header.subarray(21, 21 + channels)],
  };
  const decoder = new OpusDecoder({ channels, preSkip: header.readUInt16LE(10), ...mapping });
  await decoder.ready;
  try {
    for await (const packets of packetsOf(bytes)) yield soundOf(bytes, decoder.decodeFrames(packets));
  } finally {
    decoder.free();
  }
}

export async function openOgg(bytes: Bytes): Promise<Sound> {
  const page = await bytes.read(0, 512);
  if (page.length < 64) throw truncatedAudio(bytes.name);
  const header = page.subarray(PAGE_HEADER_BYTES + page.readUInt8(PAGE_HEADER_BYTES - 1));
  const codec = header.toString('latin1', 0, 8);
  const finish = async (sound: Omit<Sound, 'frames'>, preSkip = 0): Promise<Sound> => {
    const frames = (await finalPosition(bytes, page.readUInt32LE(14))) - preSkip;
    // The last packet is padded, and only the final position says by how much.
    return { ...sound, frames, blocks: () => sliceBlocks(sound.blocks(), 0, frames) };
  };

  if (codec.startsWith('\x01vorbis')) {
    const { OggVorbisDecoder } = await import('@wasm-audio-decoders/ogg-vorbis');
    const shape = { channels: header.readUInt8(11), sampleRateHz: header.readUInt32LE(12) };
    return finish({ ...shape, encoding: 'vorbis', blocks: () => decodePages(bytes, new OggVorbisDecoder()) });
  }
  if (codec === 'OpusHead') {
    const shape = { channels: header.readUInt8(9), sampleRateHz: OPUS_RATE_HZ };
    return finish({ ...shape, encoding: 'opus', blocks: () => decodeOpus(bytes, header) }, header.readUInt16LE(10));
  }
  if (codec.startsWith('\x7fFLAC')) {
    const [{ FLACDecoder }, { readStreamInfo }] = await Promise.all([
      import('@wasm-audio-decoders/flac'),
      import('./flac.ts'),
    ]);
    const shape = readStreamInfo(header.subarray(9));
    return finish({ ...shape, encoding: 'ogg-flac', blocks: () => decodePages(bytes, new FLACDecoder()) });
  }
  throw unsupportedAudio(bytes.name, 'an Ogg of something other than Vorbis, Opus or FLAC');
}
