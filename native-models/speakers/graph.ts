import { join } from 'node:path';
import { FRAME_SAMPLES, frontEnd, OVERHANG_SAMPLES } from '../aligner/front-end.ts';
import { type Graph, type Value, writeModel } from '../onnx/graph.ts';
import { Layers, type Precision } from '../onnx/layers.ts';
import { Checkpoint } from '../onnx/safetensors.ts';

/** 32 ms resolves the harmonics of a voice, which carry its pitch. */
const WINDOW_SAMPLES = 512;
const BINS = WINDOW_SAMPLES / 2;
/** Bins 50 dB under the take's mean, such as those above a telephone's band, count as empty rather than as noise. */
const FLOOR_SHARE = 1e-5;

/** `[1, frames, bins]`, centred on the front end's frames. The transform is a convolution with windowed sinusoids. */
function powerSpectrum(graph: Graph, samples: Value): Value {
  const margin = (WINDOW_SAMPLES - FRAME_SAMPLES - OVERHANG_SAMPLES) / 2;
  const signal = graph.reshape(samples, [1, 1, -1]);
  const squares = [Math.cos, Math.sin].map((wave) => {
    const filters = new Float32Array(BINS * WINDOW_SAMPLES).map((_, at) => {
      const turn = (2 * Math.PI * (at % WINDOW_SAMPLES)) / WINDOW_SAMPLES;
      return ((1 - Math.cos(turn)) / 2) * wave(turn * (1 + Math.floor(at / WINDOW_SAMPLES)));
    });
    const weights = graph.tensor('float32', [BINS, 1, WINDOW_SAMPLES], filters);
    const part = graph.op('Conv', [signal, weights], { strides: [FRAME_SAMPLES], pads: [margin, margin] });
    return graph.op('Mul', [part, part]);
  });
  return graph.op('Transpose', [graph.op('Add', squares)], { perm: [0, 2, 1] });
}

/**
 * `samples`, padded as for the aligner, to each frame's features and its power. The features are those of wav2vec2's
 * convolutions and the shape of the spectrum. Its transformer layers told voices apart worse: they learn to ignore them.
 */
export function writeSpeakerGraph(modelFolder: string, folder: string, precision: Precision): void {
  using checkpoint = new Checkpoint(join(modelFolder, 'model.safetensors'));
  writeModel(folder, 'speakers', (graph) => {
    const layers = new Layers(graph, checkpoint, precision);
    const samples = graph.input('float32', 'samples');
    const learned = layers.norm(frontEnd(layers, samples), 'wav2vec2.feature_projection.layer_norm');
    const spectrum = powerSpectrum(graph, samples);
    const floor = graph.op('Mul', [graph.op('ReduceMean', [spectrum]), graph.floats(FLOOR_SHARE)]);
    const logs = graph.op('Log', [graph.op('Add', [spectrum, graph.op('Add', [floor, graph.floats(1e-20)])])]);
    const shape = graph.op('Sub', [logs, graph.op('ReduceMean', [logs], { axes: [2] })]);
    return [
      [graph.op('Concat', [learned, shape], { axis: 2 }), 'float32'],
      [graph.op('ReduceMean', [spectrum], { axes: [2] }), 'float32'],
    ];
  });
}
