import { join } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import type { VoiceFrames } from '../../core/speakers/turns.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { FRAME_SAMPLES } from '../aligner/front-end.ts';
import { frontEndInput } from '../aligner/input.ts';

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
    const outputs = await session.run({ samples: new Tensor('float32', frontEndInput(samples)) });
    const [features, powers] = session.outputNames.map((name) => outputs[name]?.data);
    if (!(features instanceof Float32Array && powers instanceof Float32Array))
      throw new Error('The model gave no features.');
    const frameMs = (1000 * FRAME_SAMPLES) / MODEL_SAMPLE_RATE_HZ;
    return { frameMs, width: features.length / powers.length, features, powers };
  };
}
