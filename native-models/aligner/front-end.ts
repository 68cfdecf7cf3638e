/** wav2vec2's convolutions, which turn samples into a frame of features every 20 ms. */
import type { Port, Value } from '../onnx/graph.ts';
import { type Layers, transpose } from '../onnx/layers.ts';

export const FRONT = { channels: 512, taps: 10, stride: 5, layers: 7 };
export const FRAME_SAMPLES = 320;
/** A frame sees 400 samples, so it reaches this far past its own. */
export const OVERHANG_SAMPLES = 80;
/** On the CPU the front end works on this many frames at a time: a whole take's activations would not fit the cache. */
export const BLOCK_FRAMES = 8;

export const frontLayer = (index: number): string => `wav2vec2.feature_extractor.conv_layers.${index}`;

/** `[1, rows, channels]`, after `depth` of the layers. */
export function frontEnd(layers: Layers, samples: Value, depth: number = FRONT.layers): Value {
  const { graph, checkpoint } = layers;
  const name = frontLayer(0);
  const rows = graph.reshape(graph.cast(samples, layers.exact), [-1, FRONT.stride]);
  const patches = graph.op('Concat', [graph.slice(rows, 0, 0, -1), graph.slice(rows, 0, 1, null)], { axis: 1 });
  const centred = graph.op('Sub', [patches, graph.op('ReduceMean', [patches], { axes: [0] })]);

  // The first layer is normalised over the whole take. It is linear, so its variance follows from the patches'
  // covariance, and the normalisation folds into its weights. That is what lets the rest run block by block.
  const { data } = checkpoint.read(`${name}.conv.weight`);
  const channels = data.length / FRONT.taps;
  const filters = layers.exactConstant({
    dims: [FRONT.taps, channels],
    data: transpose(data, channels, new Float32Array(data.length)),
  });
  const covariance = graph.op('Div', [
    graph.op('Gemm', [centred, centred], { transA: 1 }),
    graph.cast(graph.size(centred, 0), layers.exact),
  ]);
  const variance = graph.op('ReduceSum', [
    graph.op('Mul', [graph.op('MatMul', [covariance, filters]), filters]),
    graph.ints([0]),
  ]);
  const least = layers.exactConstant({ dims: [], data: [1e-5] });
  const deviation = graph.op('Sqrt', [graph.op('Add', [graph.op('Abs', [variance]), least])]);
  const gains = layers.exactConstant(checkpoint.read(`${name}.layer_norm.weight`));
  const normalised = graph.op('Mul', [filters, graph.op('Div', [gains, deviation])]);

  const convolveAll = (inner: Layers, part: Value): Value => {
    const first = inner.graph.cast(
      inner.graph.op('MatMul', [inner.graph.reshape(part, [1, -1, FRONT.taps]), normalised]),
      inner.element,
    );
    let x = inner.gelu(inner.graph.op('Add', [first, inner.parameter(`${name}.layer_norm.bias`)]));
    for (let index = 1; index < depth; index++) {
      const balance = `${frontLayer(index)}.balance`;
      if (checkpoint.has(balance)) x = inner.graph.op('Mul', [x, inner.parameter(balance)]);
      x = inner.gelu(inner.convolve(x, `${frontLayer(index)}.conv`, 2));
    }
    return x;
  };
  const features = layers.isForCard ? convolveAll(layers, centred) : blockByBlock(layers, centred, convolveAll);
  return graph.reshape(features, [1, -1, FRONT.channels]);
}

function blockByBlock(layers: Layers, rows: Value, build: (inner: Layers, part: Value) => Value): Value {
  const { graph } = layers;
  const blockRows = (BLOCK_FRAMES * FRAME_SAMPLES) / FRONT.stride;
  const body = graph.subgraph((block): Port[] => {
    const { iteration, going } = block.loopInputs();
    const from = block.op('Mul', [iteration, block.ints([blockRows])]);
    const to = block.op('Add', [from, block.ints(blockRows + OVERHANG_SAMPLES / FRONT.stride - 1)]);
    return [
      [block.op('Identity', [going]), 'bool'],
      [build(layers.within(block).sharingScale, block.slice(rows, 0, from, to)), layers.element],
    ];
  });
  const blocks = graph.reshape(graph.op('Div', [graph.size(rows, 0), graph.ints(blockRows)]), []);
  return graph.op('Loop', [blocks, ''], { body });
}
