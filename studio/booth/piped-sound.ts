import { addAbortSignal, type Readable } from 'node:stream';
import { StudioError } from '../../core/problem.ts';
import { emptyAudio, unsupportedAudio } from '../audio/faults.ts';
import type { Block, Bytes } from '../audio/formats/format.ts';
import { PCM_TAGS, type PcmLayout, pcmReader } from '../audio/formats/pcm.ts';
import { readWavHead } from '../audio/formats/wav.ts';
import { checkFormat } from '../audio/open.ts';
import type { SoundStream } from './caption-stream.ts';
import type { SoundFormat } from './recording.ts';

const NAME = 'Standard input';
/** A DAW's chunks before the sound come to a few kilobytes. */
const MOST_HEAD_BYTES = 2 ** 20;

/** A WAV says its own format. Anything else is 16-bit little-endian PCM in the `raw` one. */
export async function openPipedSound(pipe: Readable, raw: SoundFormat): Promise<SoundStream> {
  const pieces: AsyncIterator<Buffer> = pipe[Symbol.asyncIterator]();
  let held = Buffer.alloc(0);
  async function readMore(): Promise<boolean> {
    const { done, value } = await pieces.next();
    if (!done) held = Buffer.concat([held, value]);
    return !done;
  }
  const bytes: Bytes = {
    name: NAME,
    stamp: '',
    get size(): number {
      return held.length;
    },
    async read(position, length): Promise<Buffer> {
      while (held.length < Math.min(position + length, MOST_HEAD_BYTES) && (await readMore()));
      return held.subarray(position, position + length);
    },
  };

  const magic = (await bytes.read(0, 12)).toString('latin1');
  if (magic === '') throw emptyAudio(NAME);
  if (/^(OggS|fLaC|ID3|FORM|.{4}ftyp)/s.test(magic)) {
    const message = `${NAME} is neither raw PCM nor a WAV.`;
    throw new StudioError({ code: 'audio-unsupported', message, fix: 'Name the file instead of piping it.' });
  }
  const head = /^(RIFF|RIFX|RF64|BW64).{4}WAVE/s.test(magic) ? await readWavHead(bytes) : null;
  const layout: PcmLayout = head?.layout ?? { ...raw, tag: PCM_TAGS.integer, sampleBytes: 2, littleEndian: true };
  const format = { sampleRateHz: (head ?? raw).sampleRateHz, channels: layout.channels };
  checkFormat(NAME, format);
  if (!pcmReader(bytes, layout, 0, 0)) throw unsupportedAudio(NAME, `a compressed WAV (format ${layout.tag})`);
  // The declared size is not used: a program that writes to a pipe cannot know it.
  held = held.subarray(head?.chunks.placeOf('data').start ?? 0);

  async function* blocks(signal: AbortSignal): AsyncGenerator<Block> {
    addAbortSignal(signal, pipe);
    const frameBytes = layout.channels * layout.sampleBytes;
    do {
      const frames = Math.floor(held.length / frameBytes);
      yield* pcmReader(bytes, layout, 0, frames)?.(0) ?? [];
      held = held.subarray(frames * frameBytes);
    } while (await readMore());
  }
  return { ...format, cannotWait: true, blocks };
}
