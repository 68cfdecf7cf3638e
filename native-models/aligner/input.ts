import { BLOCK_FRAMES, FRAME_SAMPLES, OVERHANG_SAMPLES } from './front-end.ts';

export const BLOCK_SAMPLES = BLOCK_FRAMES * FRAME_SAMPLES;

/** Samples as the front end takes them: in whole blocks, with at least `edgeFrames` of silence at each end. */
export function frontEndInput(samples: Float32Array, edgeFrames = 0): Float32Array {
  const edge = edgeFrames * FRAME_SAMPLES;
  const blocks = Math.ceil((samples.length + 2 * edge) / BLOCK_SAMPLES);
  const input = new Float32Array(blocks * BLOCK_SAMPLES + OVERHANG_SAMPLES);
  standardise(samples, input.subarray(edge));
  return input;
}

/** wav2vec2 was trained on audio of zero mean and unit variance. */
function standardise(samples: Float32Array, into: Float32Array): void {
  let [total, squares] = [0, 0];
  for (const sample of samples) {
    total += sample;
    squares += sample * sample;
  }
  const mean = total / samples.length;
  const gain = 1 / Math.sqrt(Math.max(0, squares / samples.length - mean * mean) + 1e-12);
  for (let at = 0; at < samples.length; at++) into[at] = ((samples[at] ?? 0) - mean) * gain;
}
