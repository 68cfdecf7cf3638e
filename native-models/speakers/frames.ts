import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { VoiceFrames } from '../../core/speakers/turns.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { BLOCK_FRAMES, FRAME_SAMPLES, OVERHANG_SAMPLES } from '../aligner/front-end.ts';
import { standardise } from '../aligner/standardise.ts';

const BLOCK_SAMPLES = BLOCK_FRAMES * FRAME_SAMPLES;

/** For a worker: loads the speaker graph, and gives the function that turns 16 kHz samples into its frames. */
export async function loadVoiceFrames(
  graphFolder: string,
  options: InferenceSession.SessionOptions = {},
): Promise<(samples: Float32Array) => Promise<VoiceFrames>> {
  const session = await InferenceSession.create(join(graphFolder, 'speakers.onnx'), {
    enableMemPattern: false,
    ...options,
  });
  return async (samples) => {
    const input = new Float32Array(Math.ceil(samples.length / BLOCK_SAMPLES) * BLOCK_SAMPLES + OVERHANG_SAMPLES);
    standardise(samples, input);
    const outputs = await session.run({ samples: new Tensor('float32', input) });
    const [features, powers] = session.outputNames.map((name) => outputs[name]?.data);
    if (!(features instanceof Float32Array && powers instanceof Float32Array))
      throw new Error('The model gave no features.');
    const frameMs = (1000 * FRAME_SAMPLES) / MODEL_SAMPLE_RATE_HZ;
    return { frameMs, width: features.length / powers.length, features, powers };
  };
}
