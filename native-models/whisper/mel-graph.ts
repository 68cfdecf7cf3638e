import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import type { Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';

export const HOP_SAMPLES = 160;
export const FRAME_SAMPLES = 400;
/** A frame is cut as this many whole hops, and the part past its end is given no weight. */
export const FRAME_HOPS = 3;
const BINS = FRAME_SAMPLES / 2 + 1;
/** Whisper hears 80 dB below a window's loudest point. */
const RANGE_BELS = 8;

/** `hops [windows, frames + 2, 160]` to Whisper's log-mel spectrogram, `[windows, frames, bands]`. */
export function melGraph(layers: Layers, hops: Value, bands: number): Value {
  const { graph } = layers;
  const shifted = Array.from({ length: FRAME_HOPS }, (_, hop) =>
    graph.slice(hops, 1, hop, hop + 1 - FRAME_HOPS || null),
  );
  const spectrum = graph.op('MatMul', [
    graph.cast(graph.op('Concat', shifted, { axis: 2 }), layers.exact),
    layers.exactConstant({ dims: [FRAME_HOPS * HOP_SAMPLES, 2 * BINS], data: fourierMatrix() }),
  ]);
  const power = graph.op('MatMul', [
    graph.cast(graph.op('Mul', [spectrum, spectrum]), 'float32'),
    graph.floats(melFilters(bands), [2 * BINS, bands]),
  ]);
  const bels = graph.op('Mul', [
    graph.op('Log', [graph.op('Max', [power, graph.floats(1e-10)])]),
    graph.floats(Math.LOG10E),
  ]);
  const floor = graph.op('Sub', [graph.op('ReduceMax', [bels], { axes: [1, 2] }), graph.floats(RANGE_BELS)]);
  return graph.op('Add', [graph.op('Div', [graph.op('Max', [bels, floor]), graph.floats(4)]), graph.floats(1)]);
}

/** A Hann window times each bin's cosine and sine, which lie side by side. */
function fourierMatrix(): number[] {
  return Array.from({ length: FRAME_HOPS * HOP_SAMPLES }, (_, sample) => {
    const turn = (2 * Math.PI * sample) / FRAME_SAMPLES;
    const hann = sample < FRAME_SAMPLES ? (1 - Math.cos(turn)) / 2 : 0;
    return Array.from({ length: BINS }, (_, bin) => [hann * Math.cos(bin * turn), hann * Math.sin(bin * turn)]);
  }).flat(2);
}

/** Triangles of equal area on Slaney's scale, which is linear up to 1 kHz (15 mels) and logarithmic above. */
function melFilters(bands: number): number[] {
  const logStep = Math.log(6.4) / 27;
  const topMel = 15 + Math.log(MODEL_SAMPLE_RATE_HZ / 2 / 1000) / logStep;
  const edgeHz = (edge: number): number => {
    const mel = (edge * topMel) / (bands + 1);
    return 1000 * (mel < 15 ? mel / 15 : Math.exp((mel - 15) * logStep));
  };
  return Array.from({ length: 2 * BINS * bands }, (_, at) => {
    const hz = (Math.floor(at / bands / 2) * MODEL_SAMPLE_RATE_HZ) / FRAME_SAMPLES;
    const band = at % bands;
    const [low, peak, high] = [edgeHz(band), edgeHz(band + 1), edgeHz(band + 2)];
    return (Math.max(0, Math.min((hz - low) / (peak - low), (high - hz) / (high - peak))) * 2) / (high - low);
  });
}
