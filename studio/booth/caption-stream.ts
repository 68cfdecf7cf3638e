import { setTimeout as sleep } from 'node:timers/promises';
import type { BoothEvent } from '../../core/booth/events.ts';
import type { Summary } from '../../core/booth/metrics.ts';
import { FRAME_MS } from '../../core/hearing/acoustics.ts';
import type { Job } from '../../core/progress.ts';
import { fetchTranslator, locateTranslator } from '../../native-models/translator/model.ts';
import { type Block, framesIn } from '../audio/formats/format.ts';
import { type CaptionOptions, LiveCaptions } from './live-captions.ts';
import type { SoundFormat } from './recording.ts';

export type SoundStream = SoundFormat & {
  /** A recorder on a pipe overruns unless it is read at once. A file can wait for the models. */
  cannotWait?: boolean;
  blocks: (signal: AbortSignal) => AsyncIterable<Block>;
};

export type StreamOptions = Omit<CaptionOptions, keyof SoundFormat> & { target: string | null };

/** Captions a file or a pipe to its end. When live, sound is passed on no faster than it would be spoken. */
export async function captionStream(
  stream: SoundStream,
  { target, ...options }: StreamOptions,
  job: Job,
  emit: (event: BoothEvent) => void,
): Promise<Summary> {
  const { sampleRateHz, channels } = stream;
  // Naming a language is asking for the translator.
  if (target !== null) await fetchTranslator(locateTranslator(options.translator), job);
  const captions = new LiveCaptions({ ...options, sampleRateHz, channels }, job, emit);
  const failed = new AbortController();
  const signal = AbortSignal.any([job.signal, failed.signal]);
  const loading = Promise.all([captions.ready, captions.translateTo(target)]).catch((error) => failed.abort(error));
  try {
    if (!(options.isLive && stream.cannotWait)) await loading;
    const stepFrames = Math.round((sampleRateHz * FRAME_MS) / 1000);
    let dueAtMs: number | undefined;
    for await (const block of stream.blocks(signal)) {
      signal.throwIfAborted();
      if (!options.isLive) {
        captions.push(block, performance.now());
        await captions.idle();
        continue;
      }
      for (let at = 0; at < framesIn(block); at += stepFrames) {
        const step = block.map((channel) => channel.subarray(at, at + stepFrames));
        dueAtMs = dueAtMs === undefined ? performance.now() : dueAtMs + (1000 * framesIn(step)) / sampleRateHz;
        if (dueAtMs > performance.now()) await sleep(dueAtMs - performance.now(), undefined, { signal });
        captions.push(step, stream.cannotWait ? performance.now() : dueAtMs);
      }
    }
    await loading;
    failed.signal.throwIfAborted();
  } catch (error) {
    // Ctrl+C is how a pipe from a microphone ends, so it still gets its summary.
    if (!job.signal.aborted) {
      await captions.close();
      throw failed.signal.reason ?? error;
    }
  }
  return captions.finish();
}
