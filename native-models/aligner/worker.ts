import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { ALPHABET, FRAME_MS, joinAcoustics, packFrames } from '../../core/hearing/acoustics.ts';
import { SAMPLES_PER_MS } from '../../core/hearing/bands.ts';
import { soundingSpans } from '../../core/hearing/windows.ts';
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
  async function score(samples: Float32Array): Promise<Float32Array> {
    const blocks = Math.ceil((samples.length / FRAME_SAMPLES + 2 * EDGE_FRAMES) / BLOCK_FRAMES);
    const input = new Float32Array(blocks * BLOCK_FRAMES * FRAME_SAMPLES + OVERHANG_SAMPLES);
    standardise(samples, input.subarray(EDGE_FRAMES * FRAME_SAMPLES));
    const [scores] = Object.values(await session.run({ samples: new Tensor('float32', input) }));
    if (!(scores?.data instanceof Float32Array)) throw new Error('The aligner gave no scores.');
    return scores.data.subarray(EDGE_FRAMES * ALPHABET.length);
  }

  return async (samples) => {
    let frames = 0;
    const spans = soundingSpans(samples).map((span) => {
      const from = frames;
      frames += (span.endMs - span.startMs) / FRAME_MS;
      return { ...span, from, to: frames };
    });
    const spliced = new Float32Array(frames * FRAME_SAMPLES);
    for (const { startMs, endMs, from } of spans)
      spliced.set(samples.subarray(startMs * SAMPLES_PER_MS, endMs * SAMPLES_PER_MS), from * FRAME_SAMPLES);
    const scores = await score(spliced);
    const parts = spans.map(({ startMs, from, to }) => ({
      startMs,
      acoustics: packFrames(scores.subarray(from * ALPHABET.length, to * ALPHABET.length)),
    }));
    return joinAcoustics(samples.length / SAMPLES_PER_MS, parts);
  };
});
