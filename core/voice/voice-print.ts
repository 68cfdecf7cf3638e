/** A speaker embedding without a speaker model: the mean of a take's frames, from wav2vec2's convolutions and the spectrum. */
import { dot, meanOf } from '../speakers/likeness.ts';
import { type VoiceFrames, voicedFrames } from '../speakers/turns.ts';
import FITTED from './fitted/voice-print.json' with { type: 'json' };

export function printOf(frames: VoiceFrames): Float32Array {
  return meanOf(voicedFrames(frames, { startMs: 0, endMs: frames.powers.length * frames.frameMs }), frames.width);
}

export const meanPrint = (prints: readonly Float32Array[]): Float32Array | null =>
  prints[0] ? meanOf(prints, prints[0].length) : null;

/** The cosine of two prints, measured from the average voice, with each feature scaled by how little it varies within one. */
export function similarityOf(a: Float32Array, b: Float32Array, fitted: typeof FITTED = FITTED): number {
  const placed = (print: Float32Array): Float32Array =>
    print.map((value, at) => (value - (fitted.centre[at] ?? 0)) * (fitted.scales[at] ?? 0));
  const [first, second] = [placed(a), placed(b)];
  return dot(first, second) / (Math.sqrt(dot(first, first) * dot(second, second)) || 1);
}
