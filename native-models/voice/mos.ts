/** Runs DNSMOS P.808, on the mel spectrogram that its makers take from librosa. */
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { mean } from '../../core/hearing/linear.ts';
import { dot } from '../../core/speakers/likeness.ts';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';

const [WINDOW, HOP, BINS, MELS] = [321, 160, 161, 120];
/** The model takes nine seconds. A shorter take is repeated to fill them. */
const FRAMES = 900;
const RANGE_DB = 80;

/** Slaney's scale: linear to 1 kHz, and logarithmic above. */
const LOG_STEP = Math.log(6.4) / 27;
const hzOfMel = (mel: number): number => (mel < 15 ? (200 * mel) / 3 : 1000 * Math.exp(LOG_STEP * (mel - 15)));
const TOP_MEL = 15 + Math.log(MODEL_SAMPLE_RATE_HZ / 2000) / LOG_STEP;

const FILTERS = Array.from({ length: MELS }, (_, mel) => {
  const [low = 0, middle = 0, high = 0] = [0, 1, 2].map((step) => hzOfMel(((mel + step) * TOP_MEL) / (MELS + 1)));
  return new Float32Array(BINS).map((_weight, bin) => {
    const hz = (bin * MODEL_SAMPLE_RATE_HZ) / WINDOW;
    return (2 * Math.max(0, Math.min((hz - low) / (middle - low), (high - hz) / (high - middle)))) / (high - low);
  });
});

const WAVES = Array.from({ length: BINS }, (_, bin) => {
  const windowed = (wave: (angle: number) => number): Float32Array =>
    new Float32Array(WINDOW).map((_weight, at) => {
      const turn = (2 * Math.PI * at) / WINDOW;
      return ((1 - Math.cos(turn)) / 2) * wave(turn * bin);
    });
  return { cosine: windowed(Math.cos), sine: windowed(Math.sin) };
});

function melFramesDb(samples: Float32Array): Float32Array[] {
  const padded = new Float32Array(samples.length + WINDOW);
  padded.set(samples, WINDOW >> 1);
  return Array.from({ length: Math.ceil(samples.length / HOP) }, (_, frame) => {
    const part = padded.subarray(frame * HOP);
    const powers = Float32Array.from(WAVES, ({ cosine, sine }) => dot(cosine, part) ** 2 + dot(sine, part) ** 2);
    return Float32Array.from(FILTERS, (filter) => 10 * Math.log10(Math.max(1e-10, dot(filter, powers))));
  });
}

/** Gives the function that predicts a mean opinion score, from 1 to 5, for 16 kHz speech. */
export async function loadMos(
  path: string,
  options: InferenceSession.SessionOptions,
): Promise<(samples: Float32Array) => Promise<number>> {
  const session = await InferenceSession.create(path, options);
  return async (samples) => {
    const frames = melFramesDb(samples);
    const scores: number[] = [];
    for (let first = 0; first < frames.length; first += FRAMES) {
      const start = Math.max(0, Math.min(first, frames.length - FRAMES));
      const levels = new Float32Array(FRAMES * MELS);
      for (let frame = 0; frame < FRAMES; frame++)
        levels.set(frames[(start + frame) % frames.length] ?? [], frame * MELS);
      const peakDb = levels.reduce((a, b) => Math.max(a, b));
      const input = levels.map((level) => (Math.max(-RANGE_DB, level - peakDb) + 40) / 40);
      const [score] = Object.values(await session.run({ input_1: new Tensor('float32', input, [1, FRAMES, MELS]) }));
      scores.push(Number(score?.data[0]));
    }
    return mean(scores);
  };
}
