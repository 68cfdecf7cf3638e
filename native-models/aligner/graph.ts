import { join } from 'node:path';
import { type Port, type Value, writeModel } from '../onnx/graph.ts';
import { Layers, type Precision, transpose } from '../onnx/layers.ts';
import { Checkpoint } from '../onnx/safetensors.ts';

// The shape of wav2vec2-base.
const LAYERS = 12;
const HEADS = 12;
const WIDTH = 768;
const FRONT = { channels: 512, taps: 10, stride: 5, laterLayers: 6 };
const POSITION = { taps: 128, groups: 16 };
export const FRAME_SAMPLES = 320;
/** A frame sees 400 samples, so it reaches this far past its own. */
export const OVERHANG_SAMPLES = 80;
/** The front end works on this many frames at a time: a whole take's activations would not fit the cache. */
export const BLOCK_FRAMES = 8;

/** `samples` (whole blocks, plus the overhang) to `scores [1, frames, 32]`: log probabilities of the letters. */
export function writeAlignerGraph(modelFolder: string, folder: string, precision: Precision): void {
  using checkpoint = new Checkpoint(join(modelFolder, 'model.safetensors'));
  writeModel(folder, 'aligner', (graph) => {
    const layers = new Layers(graph, checkpoint, precision);
    const features = layers.norm(
      frontEnd(layers, graph.input('float32', 'samples')),
      'wav2vec2.feature_projection.layer_norm',
    );
    let x = layers.linear(features, 'wav2vec2.feature_projection.projection');
    x = layers.norm(graph.op('Add', [x, positionEmbedding(layers, x)]), 'wav2vec2.encoder.layer_norm');
    for (let index = 0; index < LAYERS; index++) {
      const name = `wav2vec2.encoder.layers.${index}`;
      x = layers.norm(graph.op('Add', [x, layers.attend(x, `${name}.attention`, HEADS, null)]), `${name}.layer_norm`);
      const hidden = layers.gelu(layers.linear(x, `${name}.feed_forward.intermediate_dense`));
      x = layers.norm(
        graph.op('Add', [x, layers.linear(hidden, `${name}.feed_forward.output_dense`)]),
        `${name}.final_layer_norm`,
      );
    }
    return [[graph.op('LogSoftmax', [layers.linear(x, 'lm_head')]), 'float32']];
  });
}

export function frontEnd(layers: Layers, samples: Value): Value {
  const { graph, checkpoint } = layers;
  const name = 'wav2vec2.feature_extractor.conv_layers';
  const rows = graph.reshape(samples, [-1, FRONT.stride]);
  const patches = graph.op('Concat', [graph.slice(rows, 0, 0, -1), graph.slice(rows, 0, 1, null)], { axis: 1 });
  const centred = graph.op('Sub', [patches, graph.op('ReduceMean', [patches], { axes: [0] })]);

  // The first layer is normalised over the whole take. It is linear, so its variance follows from the patches'
  // covariance, and the normalisation folds into its weights. That is what lets the rest run block by block.
  const { data } = checkpoint.read(`${name}.0.conv.weight`);
  const filters = layers.constant({
    dims: [FRONT.taps, FRONT.channels],
    data: transpose(data, FRONT.channels, new Float32Array(data.length)),
  });
  const covariance = graph.op('Div', [
    graph.op('Gemm', [centred, centred], { transA: 1 }),
    graph.cast(graph.size(centred, 0), 'float32'),
  ]);
  const variance = graph.op('ReduceSum', [
    graph.op('Mul', [graph.op('MatMul', [covariance, filters]), filters]),
    graph.ints([0]),
  ]);
  const deviation = graph.op('Sqrt', [graph.op('Add', [graph.op('Relu', [variance]), graph.floats(1e-5)])]);
  const normalised = graph.op('Mul', [
    filters,
    graph.op('Div', [layers.parameter(`${name}.0.layer_norm.weight`), deviation]),
  ]);

  const blockRows = (BLOCK_FRAMES * FRAME_SAMPLES) / FRONT.stride;
  const body = graph.subgraph((block): Port[] => {
    const inner = layers.within(block);
    const { iteration, going } = block.loopInputs();
    const from = block.op('Mul', [iteration, block.ints([blockRows])]);
    const to = block.op('Add', [from, block.ints(blockRows + OVERHANG_SAMPLES / FRONT.stride - 1)]);
    const first = block.op('MatMul', [block.slice(centred, 0, from, to), normalised]);
    let x = inner.gelu(block.op('Add', [first, inner.parameter(`${name}.0.layer_norm.bias`)]));
    for (let index = 1; index <= FRONT.laterLayers; index++)
      x = inner.gelu(inner.convolve(x, `${name}.${index}.conv`, 2));
    return [
      [block.op('Identity', [going]), 'bool'],
      [x, 'float32'],
    ];
  });
  const blocks = graph.reshape(graph.op('Div', [graph.size(centred, 0), graph.ints(blockRows)]), []);
  return graph.reshape(graph.op('Loop', [blocks, ''], { body }), [1, -1, FRONT.channels]);
}

function positionEmbedding(layers: Layers, x: Value): Value {
  const { graph, checkpoint } = layers;
  const name = 'wav2vec2.encoder.pos_conv_embed.conv';
  // Stored weight-normalised: a direction and a length for each tap.
  const direction = checkpoint.read(`${name}.weight_v`);
  const lengths = checkpoint.read(`${name}.weight_g`).data;
  const squares = new Float64Array(POSITION.taps);
  direction.data.forEach((value, at) => {
    squares[at % POSITION.taps] = (squares[at % POSITION.taps] ?? 0) + value * value;
  });
  const gains = lengths.map((length, tap) => length / Math.sqrt(squares[tap] ?? 1));
  const weight = layers.constant({
    dims: direction.dims,
    data: direction.data.map((value, at) => value * (gains[at % POSITION.taps] ?? 0)),
  });
  const swap = (value: Value): Value => graph.op('Transpose', [value], { perm: [0, 2, 1] });
  const pads = [POSITION.taps / 2, POSITION.taps / 2 - 1];
  const convolved = graph.op('Conv', [swap(x), weight, layers.parameter(`${name}.bias`)], {
    group: POSITION.groups,
    pads,
  });
  return layers.gelu(graph.reshape(swap(convolved), [1, -1, WIDTH]));
}
