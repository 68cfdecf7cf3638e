/**
 * Frameless QOA: mono, no headers, one little-endian u64 for every 20 samples, and a predictor that is never reset.
 * Stripping the headers from ordinary QOA does not give this, because its encoders may reset the predictor at a frame.
 */

const SLICE_SAMPLES = 20;
const SCALES = Array.from({ length: 16 }, (_, index) => Math.round((index + 1) ** 2.75));
/** For each scale, the residual that each three-bit code stands for. Odd codes are the negatives. */
const RESIDUALS = Int32Array.from(
  SCALES.flatMap((scale) =>
    [0.75, 2.5, 4.5, 7].flatMap((step) => [Math.round(scale * step), -Math.round(scale * step)]),
  ),
);
/** Four past samples, then their weights. */
const START = [0, 0, 0, 0, 0, 0, -8192, 16384];
/** Clipping can drive the weights up until the predictor rings. Past this sum of squares they count as error. */
const CALM_WEIGHTS = 0x8ff * 2 ** 18;

/** The nearest residual. At full scale the decoder clamps, so there it is the smallest that reaches. */
function codeFor(wanted: number, predicted: number, step: number): number {
  if (wanted === 32767 || wanted === -32768) {
    const short = (Math.sign(wanted) * (wanted - predicted)) / step;
    if (short < -0.75) return Number(wanted > 0);
    return (short <= 0.75 ? 0 : short <= 2.5 ? 2 : short <= 4.5 ? 4 : 6) + Number(wanted < 0);
  }
  const size = Math.abs(wanted - predicted);
  return (size < 1.625 * step ? 0 : size < 3.5 * step ? 2 : size < 5.75 * step ? 4 : 6) + Number(wanted < predicted);
}

/** Codes one slice at one scale, and gives its cost. It stops early, leaving `after` unfinished, once that passes `limit`. */
function trySlice(
  slice: Int16Array,
  scale: number,
  before: Int32Array,
  after: Int32Array,
  codes: Uint8Array,
  limit: number,
): number {
  let [h0, h1, h2, h3] = [before[0] as number, before[1] as number, before[2] as number, before[3] as number];
  let [w0, w1, w2, w3] = [before[4] as number, before[5] as number, before[6] as number, before[7] as number];
  const step = SCALES[scale] as number;
  let cost = 0;
  for (let at = 0; at < SLICE_SAMPLES; at++) {
    const wanted = slice[at] as number;
    const predicted = (w0 * h0 + w1 * h1 + w2 * h2 + w3 * h3) >> 13;
    const code = codeFor(wanted, predicted, step);
    const residual = RESIDUALS[8 * scale + code] as number;
    const decoded = Math.max(-32768, Math.min(32767, predicted + residual));
    const excess = Math.max(0, w0 * w0 + w1 * w1 + w2 * w2 + w3 * w3 - CALM_WEIGHTS) / 2 ** 18;
    cost += (wanted - decoded) * (wanted - decoded) + excess * excess;
    if (cost >= limit) return cost;
    codes[at] = code;
    const delta = residual >> 4;
    w0 += h0 < 0 ? -delta : delta;
    w1 += h1 < 0 ? -delta : delta;
    w2 += h2 < 0 ? -delta : delta;
    w3 += h3 < 0 ? -delta : delta;
    h0 = h1;
    h1 = h2;
    h2 = h3;
    h3 = decoded;
  }
  after.set([h0, h1, h2, h3, w0, w1, w2, w3]);
  return cost;
}

/** The last slice is filled with silence. */
export function writeQoa(samples: Float32Array): Uint8Array {
  const slices = Math.ceil(samples.length / SLICE_SAMPLES);
  const pcm = new Int16Array(slices * SLICE_SAMPLES);
  pcm.set(samples.map((sample) => Math.max(-32768, Math.min(32767, Math.round(sample * 32768)))));
  const view = new DataView(new ArrayBuffer(8 * slices));
  const [state, next] = [Int32Array.from(START), new Int32Array(START.length)];
  const [codes, bestCodes] = [new Uint8Array(SLICE_SAMPLES), new Uint8Array(SLICE_SAMPLES)];
  let bestScale = 0;
  for (let index = 0; index < slices; index++) {
    const slice = pcm.subarray(index * SLICE_SAMPLES, (index + 1) * SLICE_SAMPLES);
    // Starting from the last slice's scale, most of the others are given up within a few samples.
    const first = bestScale;
    for (let tried = 0, least = Number.POSITIVE_INFINITY; tried < SCALES.length; tried++) {
      const scale = (first + tried) % SCALES.length;
      const cost = trySlice(slice, scale, state, next, codes, least);
      if (cost >= least) continue;
      [least, bestScale] = [cost, scale];
      bestCodes.set(codes);
    }
    state.set(next);
    // The scale fills the top four bits, and the codes follow it down.
    let [high, low] = [0, bestScale];
    for (const code of bestCodes) {
      high = (high << 3) | (low >>> 29);
      low = (low << 3) | code;
    }
    view.setInt32(8 * index, low, true);
    view.setInt32(8 * index + 4, high, true);
  }
  return new Uint8Array(view.buffer);
}
