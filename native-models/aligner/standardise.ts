/** wav2vec2 was trained on audio of zero mean and unit variance. */
export function standardise(samples: Float32Array, into: Float32Array): void {
  let [total, squares] = [0, 0];
  for (const sample of samples) {
    total += sample;
    squares += sample * sample;
  }
  const mean = total / samples.length;
  const gain = 1 / Math.sqrt(Math.max(0, squares / samples.length - mean * mean) + 1e-12);
  for (let at = 0; at < samples.length; at++) into[at] = ((samples[at] ?? 0) - mean) * gain;
}
