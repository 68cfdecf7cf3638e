/** A Kaiser-windowed sinc. `width` counts samples at the lower rate; `cutoff` is a share of that rate's Nyquist. */
export type Filter = { width: number; beta: number; cutoff: number };

/** The defaults of ffmpeg's resampler, through which Whisper's own loader passes audio. */
export const FOR_MODELS: Filter = { width: 32, beta: 9, cutoff: 0.97 };
/** Flat to 20 kHz at 44.1 kHz, with nothing folded back above the noise of 16 bits. */
export const FOR_PLAYERS: Filter = { width: 160, beta: 11, cutoff: 0.955 };

/** Every usual pair of rates needs fewer (11,025 to 16,000 Hz needs 640); for others the nearest phase serves. */
const MAX_PHASES = 1024;

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

function besselI0(x: number): number {
  let sum = 1;
  for (let k = 1, term = 1; term > sum * 1e-12; k++) {
    term *= (x / (2 * k)) ** 2;
    sum += term;
  }
  return sum;
}

type Kernel = { taps: number; phases: number; weights: Float32Array };
const kernels = new Map<string, Kernel>();

function designKernel(fromHz: number, toHz: number, { width, beta, cutoff }: Filter): Kernel {
  const scale = Math.min(1, toHz / fromHz);
  const taps = 4 * Math.ceil(width / scale / 4);
  const phases = Math.min(MAX_PHASES, toHz / gcd(fromHz, toHz));
  const weights = new Float32Array(taps * phases);
  for (let phase = 0; phase < phases; phase++) {
    const row = Array.from({ length: taps }, (_, tap) => {
      const distance = tap - (taps / 2 - 1) - phase / phases;
      const angle = Math.PI * distance * scale * cutoff;
      return (angle === 0 ? 1 : Math.sin(angle) / angle) * besselI0(beta * Math.sqrt(1 - ((2 * distance) / taps) ** 2));
    });
    const gain = row.reduce((sum, weight) => sum + weight);
    weights.set(
      row.map((weight) => weight / gain),
      phase * taps,
    );
  }
  return { taps, phases, weights };
}

export const resampledLength = (frames: number, fromHz: number, toHz: number): number =>
  Math.round((frames * toHz) / fromHz);

/** Four sums, so that each addition need not wait for the one before. */
function dot(input: Float32Array, at: number, weights: Float32Array, row: number, taps: number): number {
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let tap = 0; tap < taps; tap += 4) {
    a += (input[at + tap] as number) * (weights[row + tap] as number);
    b += (input[at + tap + 1] as number) * (weights[row + tap + 1] as number);
    c += (input[at + tap + 2] as number) * (weights[row + tap + 2] as number);
    d += (input[at + tap + 3] as number) * (weights[row + tap + 3] as number);
  }
  return a + b + c + d;
}

/**
 * Resamples one channel of `frames` frames, fed in pieces of any size. It adds no delay and loses no tail.
 * libsamplerate's WebAssembly build needs 20 ms for a bark at its fastest, and sherpa-onnx's aliases at -17 dB.
 */
export function resampler(
  fromHz: number,
  toHz: number,
  frames: number,
  filter: Filter,
): (piece: Float32Array) => Float32Array {
  if (fromHz === toHz) return (piece) => piece;
  const key = `${fromHz} ${toHz} ${filter.width}`;
  const kernel = kernels.get(key) ?? designKernel(fromHz, toHz, filter);
  kernels.set(key, kernel);
  const { taps, phases, weights } = kernel;
  const total = resampledLength(frames, fromHz, toHz);
  // Starts with silence, so that the first output is centred on the first input.
  let held = new Float32Array(taps / 2 - 1);
  let [dropped, received, made] = [0, 0, 0];

  return (piece) => {
    received += piece.length;
    const input = new Float32Array(held.length + piece.length + (received >= frames ? taps : 0));
    input.set(held);
    input.set(piece, held.length);
    const ready = Math.ceil(((dropped + input.length - taps + 1) * toHz) / fromHz);
    const output = new Float32Array(Math.max(0, Math.min(total, ready) - made));
    let at = Math.floor((made * fromHz) / toHz) - dropped;
    let remainder = ((made * fromHz) % toHz) | 0;
    for (let index = 0; index < output.length; index++) {
      output[index] = dot(input, at | 0, weights, (((remainder * phases) / toHz) | 0) * taps, taps);
      for (remainder += fromHz; remainder >= toHz; remainder -= toHz) at++;
    }
    made += output.length;
    held = input.slice(at);
    dropped += at;
    return output;
  };
}
