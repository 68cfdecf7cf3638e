import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { ALPHABET, packFrames } from '../../core/hearing/acoustics.ts';
import { serve } from '../serve.ts';
import { BLOCK_FRAMES, FRAME_SAMPLES, OVERHANG_SAMPLES } from './graph.ts';
import { standardise } from './standardise.ts';

export type AlignerSetup = { graphFolder: string; threads: number };

/** The aligner drops or delays a word that touches the edge of its input, as a tightly trimmed bark does. */
const EDGE_FRAMES = 4;

/** Answers a window's samples with its packed letter scores. */
serve<AlignerSetup, Float32Array, Uint8Array>(async ({ graphFolder, threads }) => {
  const session = await InferenceSession.create(join(graphFolder, 'aligner.onnx'), {
    intraOpNumThreads: threads,
    // Every window has another length, so a plan for one is of no use to the next.
    enableMemPattern: false,
    // Waiting threads would take the cores that Whisper is using.
    extra: { session: { intra_op: { allow_spinning: '0' } } },
  });
  return async (samples) => {
    const frames = Math.ceil(samples.length / FRAME_SAMPLES);
    const blocks = Math.ceil((frames + 2 * EDGE_FRAMES) / BLOCK_FRAMES);
    const input = new Float32Array(blocks * BLOCK_FRAMES * FRAME_SAMPLES + OVERHANG_SAMPLES);
    standardise(samples, input.subarray(EDGE_FRAMES * FRAME_SAMPLES));
    const [scores] = Object.values(await session.run({ samples: new Tensor('float32', input) }));
    if (!(scores?.data instanceof Float32Array)) throw new Error('The aligner gave no scores.');
    return packFrames(scores.data.subarray(EDGE_FRAMES * ALPHABET.length, (EDGE_FRAMES + frames) * ALPHABET.length));
  };
});
