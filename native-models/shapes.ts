/** How each model's work is shared out on each device. */
import { availableParallelism } from 'node:os';
import type { Device } from '../core/transcript.ts';
import type { Precision } from './onnx/layers.ts';
import { WINDOW_FRAMES } from './whisper/encoder-graph.ts';

/** `streams` calls to the model run at once, each on `threads` cores and with up to `batch` windows. */
export type Sharing = { streams: number; threads: number; batch: number };
export type Shapes = { precision: Precision; paddingFrames: number; whisper: Sharing; aligner: Sharing };

const CORES = availableParallelism();

export function chooseShapes(device: Device, isLive: boolean): Shapes {
  const shapes = device === 'cuda' ? onCard() : onCpu();
  // Captions come one at a time and somebody is waiting for each, so the cores share it.
  const live = { streams: 1, threads: device === 'cuda' ? 1 : Math.min(CORES, 4), batch: 1 };
  return isLive ? { ...shapes, whisper: live } : shapes;
}

const onCpu = (): Shapes => ({
  precision: 'int8',
  paddingFrames: 224,
  // One window for each core beats sharing a window among cores, until memory bandwidth runs out at about four.
  whisper: { streams: Math.min(CORES, 4), threads: Math.ceil(CORES / 2), batch: 1 },
  aligner: { streams: Math.min(CORES, 6), threads: 1, batch: 1 },
});

const onCard = (): Shapes => ({
  precision: 'fp16',
  paddingFrames: WINDOW_FRAMES,
  whisper: { streams: 2, threads: 1, batch: 8 },
  aligner: { streams: 2, threads: 1, batch: 1 },
});

/** How many windows to keep in a worker. A batch can only be filled from those that are already waiting there. */
export const windowsAtOnce = ({ streams, batch }: Sharing): number => streams * batch + (batch > 1 ? batch : 0);
