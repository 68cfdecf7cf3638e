import { damagedAudio, truncatedAudio, unsupportedAudio } from '../faults.ts';
import { type Chunks, findChunks } from './chunks.ts';
import type { Bytes, Sound } from './format.ts';
import { PCM_TAGS, type PcmLayout, pcmReader } from './pcm.ts';

const EXTENSIBLE_TAG = 0xfffe;

/** A program that writes to a pipe cannot go back for the size: ffmpeg leaves 2^32 - 1, SoX just under 2^31. */
const isPlaceholder = (size: number): boolean => size === 0xffffffff || (size >= 0x7fff0000 && size <= 0x80000000);

type WavHead = { magic: string; chunks: Chunks; layout: PcmLayout; sampleRateHz: number; frameBytes: number };

/** Needs only the bytes before the sound. */
export async function readWavHead(bytes: Bytes): Promise<WavHead> {
  const head = await bytes.read(0, 12);
  const magic = head.toString('latin1', 0, 4);
  const littleEndian = magic !== 'RIFX';
  const uint = (from: Buffer, at: number, length: number): number =>
    littleEndian ? from.readUIntLE(at, length) : from.readUIntBE(at, length);

  const chunks = await findChunks(bytes, littleEndian, ['fmt ', 'data']);
  const format = await chunks.contentOf('fmt ', 16);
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
  return { magic, chunks, layout, sampleRateHz: uint(format, 4, 4), frameBytes };
}

/** Parsed here because general demuxers pass a truncated file as a shorter one, and take 100 ms to load. */
export async function openWav(bytes: Bytes): Promise<Sound> {
  const { magic, chunks, layout, sampleRateHz, frameBytes } = await readWavHead(bytes);
  const { start, size } = chunks.placeOf('data');
  const isLarge = chunks.has('ds64') && size === 0xffffffff;
  const declared = isLarge ? Number((await chunks.contentOf('ds64', 16)).readBigUInt64LE(8)) : size;
  const present = bytes.size - start;
  // A recorder that was switched off leaves its sizes at zero, with the sound intact behind them.
  const isUnfinished = declared === 0 ? isLarge || chunks.declaredSize <= start : !isLarge && isPlaceholder(size);
  // Some programs count a padding byte that they do not write.
  if (!isUnfinished && declared > present + 1) throw truncatedAudio(bytes.name);
  const frames = Math.floor(Math.min(present, isUnfinished ? present : declared) / frameBytes);

  const blocksFrom = pcmReader(bytes, layout, start, frames);
  if (!blocksFrom) throw unsupportedAudio(bytes.name, `a compressed WAV (format ${layout.tag})`);
  const isPlain = magic === 'RIFF' && !isUnfinished && layout.tag === PCM_TAGS.integer;
  return {
    encoding: isPlain && [2, 3].includes(layout.sampleBytes) ? 'pcm' : 'unusual-pcm',
    sampleRateHz,
    channels: layout.channels,
    frames,
    blocksFrom,
  };
}
