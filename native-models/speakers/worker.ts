import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { Turn } from '../../core/cue.ts';
import { turnsOf } from '../../core/speakers/turns.ts';
import { MODEL_SAMPLE_RATE_HZ, type Word } from '../../core/transcript.ts';
import { BLOCK_FRAMES, FRAME_SAMPLES, OVERHANG_SAMPLES } from '../aligner/graph.ts';
import { standardise } from '../aligner/standardise.ts';
import { serve } from '../serve.ts';

export type TurnsRequest = { samples: Float32Array; words: readonly Word[] };

const BLOCK_SAMPLES = BLOCK_FRAMES * FRAME_SAMPLES;

serve<{ graphFolder: string }, TurnsRequest, Turn[]>(async ({ graphFolder }) => {
  const session = await InferenceSession.create(join(graphFolder, 'speakers.onnx'), { enableMemPattern: false });
  return async ({ samples, words }) => {
    const input = new Float32Array(Math.ceil(samples.length / BLOCK_SAMPLES) * BLOCK_SAMPLES + OVERHANG_SAMPLES);
    standardise(samples, input);
    const outputs = await session.run({ samples: new Tensor('float32', input) });
    const [features, powers] = session.outputNames.map((name) => outputs[name]?.data);
    if (!(features instanceof Float32Array && powers instanceof Float32Array))
      throw new Error('The model gave no features.');
    const frameMs = (1000 * FRAME_SAMPLES) / MODEL_SAMPLE_RATE_HZ;
    return turnsOf({ frameMs, width: features.length / powers.length, features, powers }, words);
  };
});
