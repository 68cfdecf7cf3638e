import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import type { Block, Bytes, Sound } from './format.ts';
import { PCM_TAGS, type PcmLayout, pcmDecoder } from './pcm.ts';

const EXTENSIBLE_TAG = 0xfffe;
const FRAMES_PER_BLOCK = 65_536;
/** A DAW's file has about ten chunks before its sound. */
const MAX_CHUNKS = 1000;

/** A program that writes to a pipe cannot go back for the size: ffmpeg leaves 2^32 - 1, SoX just under 2^31. */
const isPlaceholder = (size: number): boolean => size === 0xffffffff || (size >= 0x7fff0000 && size <= 0x80000000);

type Chunk = { start: number; size: number };

/** Parsed here because general demuxers pass a truncated file as a shorter one, and take 100 ms to load. */
export async function openWav(bytes: Bytes): Promise<Sound> {
  const head = await bytes.read(0, 12);
  const magic = head.toString('latin1', 0, 4);
  const littleEndian = magic !== 'RIFX';
  const uint = (from: Buffer, at: number, length: number): number =>
    littleEndian ? from.readUIntLE(at, length) : from.readUIntBE(at, length);

  const chunks = new Map<string, Chunk>();
  for (let position = 12, count = 0; !(chunks.has('fmt ') && chunks.has('data')); count++) {
    const header = await bytes.read(position, 8);
    if (header.length < 8 && uint(head, 4, 4) + 8 > bytes.size) throw truncatedAudio(bytes.name);
    if (header.length < 8 || count > MAX_CHUNKS) throw damagedAudio(bytes.name, 'its format or its sound is missing');
    const size = uint(header, 4, 4);
    chunks.set(header.toString('latin1', 0, 4), { start: position + 8, size });
    position += 8 + size + (size % 2);
  }
  const contentOf = async (id: string, least: number): Promise<Buffer> => {
    const { start = 0, size = 0 } = chunks.get(id) ?? {};
    const content = await bytes.read(start, Math.min(size, 40));
    if (content.length < least) throw damagedAudio(bytes.name, `its "${id}" chunk is incomplete`);
    return content;
  };

  const format = await contentOf('fmt ', 16);
  const channels = uint(format, 2, 2);
  const frameBytes = uint(format, 12, 2);
  if (channels === 0 || frameBytes === 0) throw damagedAudio(bytes.name, 'its header gives no channels');
  const isExtensible = uint(format, 0, 2) === EXTENSIBLE_TAG && format.length >= 26;
  const layout: PcmLayout = {
    tag: uint(format, isExtensible ? 24 : 0, 2),
    channels,
    sampleBytes: frameBytes / channels,
    littleEndian,
  };
  const decode = pcmDecoder(layout);
  if (!decode) throw unsupportedAudio(bytes.name, `a compressed WAV (format ${layout.tag})`);

  const { start = 0, size = 0 } = chunks.get('data') ?? {};
  const isLarge = chunks.has('ds64') && size === 0xffffffff;
  const declared = isLarge ? Number((await contentOf('ds64', 16)).readBigUInt64LE(8)) : size;
  const present = bytes.size - start;
  // A recorder that was switched off leaves its sizes at zero, with the sound intact behind them.
  const isUnfinished = declared === 0 ? isLarge || uint(head, 4, 4) + 8 <= start : !isLarge && isPlaceholder(size);
  // Some programs count a padding byte that they do not write.
  if (!isUnfinished && declared > present + 1) throw truncatedAudio(bytes.name);
  const frames = Math.floor(Math.min(present, isUnfinished ? present : declared) / frameBytes);

  const blocksFrom = async function* (first: number): AsyncGenerator<Block> {
    for (let frame = first; frame < frames; frame += FRAMES_PER_BLOCK) {
      yield decode(
        await bytes.read(start + frame * frameBytes, Math.min(FRAMES_PER_BLOCK, frames - frame) * frameBytes),
      );
    }
  };
  const isPlain = magic === 'RIFF' && !isUnfinished && layout.tag === PCM_TAGS.integer;
  return {
    encoding: isPlain && [2, 3].includes(layout.sampleBytes) ? 'pcm' : 'unusual-pcm',
    sampleRateHz: uint(format, 4, 4),
    channels,
    frames,
    blocks: () => blocksFrom(0),
    blocksFrom,
  };
}
