/** How each model's work is shared out on each device. */
import { availableParallelism } from 'node:os';
import type { Precision } from './onnx/layers.ts';
import { WINDOW_FRAMES } from './whisper/encoder-graph.ts';
import type { WhisperShape } from './whisper/shape.ts';

/** `streams` calls to the model run at once, each on `threads` cores and with up to `batch` windows. */
export type Sharing = { streams: number; threads: number; batch: number };
export type Shapes = { precision: Precision; paddingFrames: number; whisper: Sharing; aligner: Sharing };

type ModelSize = Pick<WhisperShape, 'd_model' | 'encoder_layers' | 'decoder_layers' | 'vocab_size'>;

const CORES = availableParallelism();

/** What a card holds for the models, and for each window that is being searched. Estimates: neither is measured. */
export type CardNeeds = { fixedMiB: number; windowMiB: number };

const CARD = { streams: 2, leastSharedBatch: 4, mostBatch: 8 };
/** The aligner, and CUDA's own share of two processes. */
const OVERHEAD_MIB = 2000;
/** ONNX Runtime's arena and the scratch tensors, as a multiple of what a window must keep. */
const SCRATCH_FACTOR = 2;
const MIB_PER_VALUE = 2 / 2 ** 20;

export function cardNeeds({ d_model: width, encoder_layers, decoder_layers, vocab_size }: ModelSize): CardNeeds {
  const weights = (12 * encoder_layers + 16 * decoder_layers) * width ** 2 + 2 * vocab_size * width;
  // Each decoder layer's keys and values of the audio. The encoder's widest tensors count as about four layers more.
  const window = 2 * (decoder_layers + 4) * WINDOW_FRAMES * width;
  return { fixedMiB: OVERHEAD_MIB + weights * MIB_PER_VALUE, windowMiB: SCRATCH_FACTOR * window * MIB_PER_VALUE };
}

export const onCpu = (isLive: boolean): Shapes => ({
  precision: 'int8',
  paddingFrames: 224,
  // One window for each core beats sharing a window among cores, until memory bandwidth runs out at about four. But
  // captions come one at a time, and somebody is waiting for each.
  whisper: isLive
    ? { streams: 1, threads: Math.min(CORES, 4), batch: 1 }
    : { streams: Math.min(CORES, 4), threads: Math.ceil(CORES / 2), batch: 1 },
  aligner: { streams: Math.min(CORES, 6), threads: 1, batch: 1 },
});

/** A step of the search is hundreds of small kernels, however many windows it serves. So as many go together as fit. */
export function onCard(model: ModelSize, freeMiB: number, isLive: boolean): Shapes {
  const { fixedMiB, windowMiB } = cardNeeds(model);
  const room = isLive ? 1 : Math.floor((freeMiB - fixedMiB) / windowMiB) || 1;
  const streams = room >= CARD.streams * CARD.leastSharedBatch ? CARD.streams : 1;
  const batch = Math.max(1, Math.min(CARD.mostBatch, Math.floor(room / streams)));
  return {
    precision: 'fp16',
    paddingFrames: WINDOW_FRAMES,
    whisper: { streams, threads: 1, batch },
    aligner: { streams, threads: 1, batch: 1 },
  };
}

/** How many windows to keep in a worker. A batch can only be filled from those that are already waiting there. */
export const windowsAtOnce = ({ streams, batch }: Sharing): number => streams * batch + (batch > 1 ? batch : 0);
