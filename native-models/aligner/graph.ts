import { join } from 'node:path';
import { ALPHABET, KEPT } from '../../core/hearing/acoustics.ts';
import type { Graph, Value } from '../onnx/graph.ts';
import { Layers, type Precision } from '../onnx/layers.ts';
import { Checkpoint } from '../onnx/safetensors.ts';
import { writeForSherpa } from '../onnx/sherpa.ts';
import { frontEnd } from './front-end.ts';
import { mergeAlikeFrames } from './merge.ts';
import { thinned } from './thinning.ts';

// The shape of wav2vec2-base.
const LAYERS = 12;
const HEADS = 12;
const WIDTH = 768;
const POSITION = { taps: 128, groups: 16 };
/**
 * What the CPU's graph does without, at little cost in letters. The outer taps are some fifty times weaker than the
 * middle ones, and the model was trained with layers dropped at random. Leaving out a second layer does cost.
 */
const LIGHT = { taps: 64, skippedLayer: 2 };
const COST = { stepsPerNat: 1024, highest: 30 };

/** From samples (whole blocks, plus the overhang) to each frame's likeliest letters, which `readScores` reads. */
export function writeAlignerGraph(modelFolder: string, folder: string, precision: Precision): void {
  using checkpoint = new Checkpoint(join(modelFolder, 'model.safetensors'));
  writeForSherpa(folder, (graph, samples) => {
    const isLight = precision === 'int8';
    const layers = new Layers(graph, isLight ? thinned(checkpoint) : checkpoint, precision);
    const features = layers.norm(frontEnd(layers, samples), 'wav2vec2.feature_projection.layer_norm');
    let x = layers.linear(features, 'wav2vec2.feature_projection.projection');
    const positions = positionEmbedding(layers, x, isLight ? LIGHT.taps : POSITION.taps);
    x = layers.norm(graph.op('Add', [x, positions]), 'wav2vec2.encoder.layer_norm');
    const fewer = isLight ? mergeAlikeFrames(graph, x, WIDTH) : null;
    x = fewer?.merged ?? x;
    for (let index = 0; index < LAYERS; index++)
      if (!isLight || index !== LIGHT.skippedLayer) x = encoderLayer(layers, x, `wav2vec2.encoder.layers.${index}`);
    const logProbs = graph.op('LogSoftmax', [graph.cast(layers.linear(x, 'lm_head'), 'float32')]);
    return likeliest(graph, fewer?.spread(logProbs) ?? logProbs);
  });
}

function encoderLayer(layers: Layers, input: Value, name: string): Value {
  const { graph } = layers;
  const attended = layers.attend(input, `${name}.attention`, HEADS, null);
  const x = layers.norm(graph.op('Add', [input, attended]), `${name}.layer_norm`);
  const hidden = layers.gelu(layers.linear(x, `${name}.feed_forward.intermediate_dense`));
  const fed = layers.linear(hidden, `${name}.feed_forward.output_dense`);
  return layers.norm(graph.op('Add', [x, fed]), `${name}.final_layer_norm`);
}

/** One number for each letter that is stored: its cost times the alphabet's length, plus its index. */
function likeliest(graph: Graph, logProbs: Value): Value {
  const top = graph.multiOp('TopK', [logProbs, graph.ints([KEPT])], 2);
  const bounded = graph.op('Clip', [top(0), graph.floats(-COST.highest), graph.floats(0)]);
  const costs = graph.op('Round', [graph.op('Mul', [bounded, graph.floats(-COST.stepsPerNat)])]);
  return graph.op('Add', [graph.op('Mul', [costs, graph.floats(ALPHABET.length)]), graph.cast(top(1), 'float32')]);
}

/** A row of log probabilities for each frame. Letters that were not among its likeliest get none. */
export function readScores(numbers: readonly number[]): Float32Array {
  const scores = new Float32Array((numbers.length / KEPT) * ALPHABET.length).fill(Number.NEGATIVE_INFINITY);
  numbers.forEach((number, index) => {
    const at = Math.floor(index / KEPT) * ALPHABET.length + (number % ALPHABET.length);
    scores[at] = -Math.floor(number / ALPHABET.length) / COST.stepsPerNat;
  });
  return scores;
}

function positionEmbedding(layers: Layers, x: Value, taps: number): Value {
  const { graph, checkpoint } = layers;
  const name = 'wav2vec2.encoder.pos_conv_embed.conv';
  // Stored weight-normalised: a direction and a length for each tap.
  const direction = checkpoint.read(`${name}.weight_v`);
  const lengths = checkpoint.read(`${name}.weight_g`).data;
  const squares = new Float64Array(POSITION.taps);
  direction.data.forEach((value, at) => {
    squares[at % POSITION.taps] = (squares[at % POSITION.taps] ?? 0) + value * value;
  });
  const weight = new Float32Array(WIDTH * GROUP_WIDTH * taps).map((_, at) => {
    const tap = (at % taps) + (POSITION.taps - taps) / 2;
    const value = direction.data[Math.floor(at / taps) * POSITION.taps + tap] ?? 0;
    return (value * (lengths[tap] ?? 0)) / Math.sqrt(squares[tap] ?? 1);
  });
  const convolved = (layers.isForCard ? groupsAsProducts : groupsAsConv)(layers, x, weight, taps);
  const bias = layers.parameter(`${name}.bias`);
  return layers.gelu(graph.op('Add', [graph.reshape(convolved, [1, -1, WIDTH]), bias]));
}

const GROUP_WIDTH = WIDTH / POSITION.groups;

function groupsAsConv(layers: Layers, x: Value, data: Float32Array, taps: number): Value {
  const { graph } = layers;
  const swap = (value: Value): Value => graph.op('Transpose', [value], { perm: [0, 2, 1] });
  const weight = layers.constant({ dims: [WIDTH, GROUP_WIDTH, taps], data });
  return swap(graph.op('Conv', [swap(x), weight], { group: POSITION.groups, pads: [taps / 2, taps / 2 - 1] }));
}

/** cuDNN plans a convolution anew for every length of input, and no two takes are the same length. */
function groupsAsProducts(layers: Layers, x: Value, data: Float32Array, taps: number): Value {
  const { graph } = layers;
  const swap = (value: Value): Value => graph.op('Transpose', [value], { perm: [1, 0, 2] });
  const grouped = swap(graph.reshape(x, [-1, POSITION.groups, GROUP_WIDTH]));
  const padded = graph.op('Pad', [grouped, graph.ints([0, taps / 2, 0, 0, taps / 2 - 1, 0])]);
  const stored = layers.constant({ dims: [POSITION.groups, GROUP_WIDTH, GROUP_WIDTH, taps], data });
  const weight = graph.reshape(graph.op('Transpose', [stored], { perm: [0, 3, 2, 1] }), [0, -1, GROUP_WIDTH]);
  return swap(graph.op('MatMul', [graph.patches(padded, taps), weight]));
}
