import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Block, type Bytes, chunksOf, framesIn, type Sound, sliceBlocks } from './format.ts';
import { excerptBefore, finalPosition, oggPackets, PAGE_HEADER_BYTES } from './ogg-pages.ts';

const OPUS_RATE_HZ = 48_000;
/** Decoded ahead of a span, for Opus to converge. RFC 7845 asks for 80 ms. */
const RUN_UP_SECONDS = 0.5;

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
  const { OpusDecoder } = await import('opus-decoder');
  const channels = header.readUInt8(9);
  const mapping = header[18] !== 0 && {
    streamCount: header.readUInt8(19),
    coupledStreamCount: header.readUInt8(20),
    channelMappingTable: [...header.subarray(21, 21 + channels)],
  };
  const decoder = new OpusDecoder({ channels, preSkip: header.readUInt16LE(10), ...mapping });
  await decoder.ready;
  try {
    // The first two packets are the header and the tags.
    for await (const packets of oggPackets(bytes, 2)) yield soundOf(bytes, decoder.decodeFrames(packets));
  } finally {
    decoder.free();
  }
}

export async function openOgg(bytes: Bytes): Promise<Sound> {
  const page = await bytes.read(0, 512);
  if (page.length < 64) throw truncatedAudio(bytes.name);
  const header = page.subarray(PAGE_HEADER_BYTES + page.readUInt8(PAGE_HEADER_BYTES - 1));
  const codec = header.toString('latin1', 0, 8);
  const serial = page.readUInt32LE(14);

  async function finish(
    shape: Omit<Sound, 'frames' | 'blocksFrom'>,
    decode: (from: Bytes) => AsyncGenerator<Block>,
    preSkip = 0,
  ): Promise<Sound> {
    async function* blocksFrom(frame: number): AsyncGenerator<Block> {
      const latest = frame - RUN_UP_SECONDS * shape.sampleRateHz;
      const excerpt = latest > 0 ? await excerptBefore(bytes, serial, latest) : null;
      // A page says where its sound ends, so where the excerpt starts is found by decoding its opening.
      let first = excerpt ? excerpt.openingEnd - preSkip : Number.POSITIVE_INFINITY;
      if (excerpt) for await (const block of decode(excerpt.opening)) first -= framesIn(block);
      yield* excerpt && first <= latest
        ? sliceBlocks(decode(excerpt.rest), frame - first)
        : sliceBlocks(decode(bytes), frame);
    }
    // The last packet is padded, and only the final position says by how much.
    return { ...shape, frames: (await finalPosition(bytes, serial)) - preSkip, blocksFrom };
  }

  if (codec.startsWith('\x01vorbis')) {
    const { OggVorbisDecoder } = await import('@wasm-audio-decoders/ogg-vorbis');
    const shape = { channels: header.readUInt8(11), sampleRateHz: header.readUInt32LE(12) };
    return finish({ ...shape, encoding: 'vorbis' }, (from) => decodePages(from, new OggVorbisDecoder()));
  }
  if (codec === 'OpusHead') {
    const shape = { channels: header.readUInt8(9), sampleRateHz: OPUS_RATE_HZ };
    return finish({ ...shape, encoding: 'opus' }, (from) => decodeOpus(from, header), header.readUInt16LE(10));
  }
  if (codec.startsWith('\x7fFLAC')) {
    const [{ FLACDecoder }, { readStreamInfo }] = await Promise.all([
      import('@wasm-audio-decoders/flac'),
      import('./flac.ts'),
    ]);
    const shape = readStreamInfo(header.subarray(9));
    return finish({ ...shape, encoding: 'ogg-flac' }, (from) => decodePages(from, new FLACDecoder()));
  }
  throw unsupportedAudio(bytes.name, 'an Ogg of something other than Vorbis, Opus or FLAC');
}
