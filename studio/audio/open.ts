import { type FileHandle, open } from 'node:fs/promises';
import { StudioError } from '../../core/problem.ts';
import type { Span } from '../../core/transcript.ts';
import * as faults from './faults.ts';
import { openAiff } from './formats/aiff.ts';
import { type Block, type Bytes, CHUNK_BYTES, framesIn, type Sound, sliceBlocks } from './formats/format.ts';
import { findMp3Frame, mp3HeaderAt } from './formats/mp3-frames.ts';
import { openWav } from './formats/wav.ts';

export type AudioFile = {
  /** Absolute. */
  path: string;
  /** Shown in errors. */
  name: string;
};

/** A whole recording day. At 16 kHz it is 1.8 GB of samples. */
const MAX_HOURS = 8;
/** The most that Chromium plays. */
const MAX_CHANNELS = 32;
/** Below telephone speech, and the highest rate of studio converters. */
const RATES_HZ = { min: 4000, max: 384_000 };

/** Turns whatever a decoder throws at bad bytes into a fault of the file. */
function asFault(name: string, error: unknown): StudioError {
  if (error instanceof StudioError) return error;
  if (error instanceof Error && 'syscall' in error) return faults.unreadableAudio(name, error as NodeJS.ErrnoException);
  return faults.damagedAudio(name, 'its sound cannot be decoded', error);
}

async function bytesOf(handle: FileHandle, name: string, offset: number): Promise<Bytes> {
  const stats = await handle.stat();
  const size = Math.max(0, stats.size - offset);
  const read = async (position: number, length: number): Promise<Buffer> => {
    const buffer = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, size - position)));
    if (buffer.length === 0) return buffer;
    return buffer.subarray(0, (await handle.read(buffer, 0, buffer.length, offset + position)).bytesRead);
  };
  return { name, size, stamp: [stats.dev, stats.ino, stats.size, stats.ctimeMs].join(), read };
}

/** Decoders load on first use, so that a project of WAVs pays for none. */
async function recognise(handle: FileHandle, name: string, offset = 0): Promise<Sound> {
  const bytes = await bytesOf(handle, name, offset);
  if (bytes.size === 0) throw offset === 0 ? faults.emptyAudio(name) : faults.truncatedAudio(name);
  const head = await bytes.read(0, 64);
  const magic = head.toString('latin1');
  if (/^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(magic)) return openWav(bytes);
  if (magic.startsWith('fLaC')) return (await import('./formats/flac.ts')).openFlac(bytes);
  if (magic.startsWith('OggS')) return (await import('./formats/ogg.ts')).openOgg(bytes);
  if (/^FORM.{4}AIF/s.test(magic)) return openAiff(bytes);
  if (/^.{4}ftyp/s.test(magic)) return (await import('./formats/m4a.ts')).openM4a(bytes);
  if (magic.startsWith('version https://git-lfs')) throw faults.lfsPointer(name);
  if (magic.startsWith('ID3') && head.length >= 10) {
    return recognise(
      handle,
      name,
      offset + 10 + head.subarray(6, 10).reduce((size, part) => size * 128 + (part & 127)),
    );
  }
  const start = findMp3Frame(await bytes.read(0, CHUNK_BYTES), 0);
  if (start >= 0) return (await import('./formats/mp3.ts')).openMp3(bytes, start);
  const first = mp3HeaderAt(head, 0);
  const isStub = first ? bytes.size < 3 * first.bytes : magic.startsWith('RIFF') && bytes.size < 12;
  throw isStub ? faults.truncatedAudio(name) : faults.notAudio(name);
}

/** A stretch of a source, not yet decoded. */
export type Audio = Omit<Sound, 'blocksFrom'> & {
  /** False when the span leaves some of the file out. */
  isWhole: boolean;
  blocks: () => AsyncGenerator<Block>;
};

export function checkFormat(name: string, { sampleRateHz, channels }: Pick<Sound, 'sampleRateHz' | 'channels'>): void {
  const isWithin = (value: number, min: number, max: number): boolean =>
    Number.isInteger(value) && value >= min && value <= max;
  if (isWithin(sampleRateHz, RATES_HZ.min, RATES_HZ.max) && isWithin(channels, 1, MAX_CHANNELS)) return;
  throw faults.unsupportedAudio(name, `${channels}-channel audio at ${sampleRateHz} Hz`);
}

function select(name: string, sound: Sound, span: Span | undefined): Audio {
  const { encoding, sampleRateHz, channels } = sound;
  checkFormat(name, sound);
  if (sound.frames <= 0) throw faults.emptyAudio(name);
  if (sound.frames > MAX_HOURS * 3600 * sampleRateHz) throw faults.overlongAudio(name, MAX_HOURS);
  // Spans are whole milliseconds, so one that ends at the rounded duration means the very end.
  const frameAt = (ms: number): number =>
    ms >= durationMsOf(sound) ? sound.frames : Math.max(0, Math.round((ms * sampleRateHz) / 1000));
  const first = span && span.startMs > 0 ? frameAt(span.startMs) : 0;
  const frames = Math.max(0, (span ? frameAt(span.endMs) : sound.frames) - first);
  const isWhole = frames === sound.frames;

  async function* blocks(): AsyncGenerator<Block> {
    let decoded = 0;
    try {
      for await (const block of frames > 0 ? sliceBlocks(sound.blocksFrom(first), 0, frames) : []) {
        if (block.length !== channels) throw faults.damagedAudio(name, 'its number of channels changes');
        decoded += framesIn(block);
        yield block;
      }
    } catch (error) {
      throw asFault(name, error);
    }
    if (decoded < frames) throw faults.damagedAudio(name, 'part of its sound is missing');
  }
  return { encoding, sampleRateHz, channels, frames, isWhole, blocks };
}

export const durationMsOf = (sound: Pick<Sound, 'frames' | 'sampleRateHz'>): number =>
  Math.round((sound.frames * 1000) / sound.sampleRateHz);

/** The file stays open until the loop ends. Each stretch gives exactly `frames` frames, or throws a StudioError. */
export async function* audioIn(file: AudioFile, spans: readonly (Span | undefined)[]): AsyncGenerator<Audio> {
  const fail = (error: unknown): never => {
    throw asFault(file.name, error);
  };
  const handle = await open(file.path).catch(fail);
  try {
    const sound = await recognise(handle, file.name).catch(fail);
    for (const span of spans) yield select(file.name, sound, span);
  } finally {
    await handle.close();
  }
}

export async function withAudio<T>(
  file: AudioFile,
  span: Span | undefined,
  use: (audio: Audio) => Promise<T>,
): Promise<T> {
  const stretches = audioIn(file, [span]);
  try {
    return await use((await stretches.next()).value);
  } finally {
    await stretches.return(undefined);
  }
}
