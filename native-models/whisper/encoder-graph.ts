import type { Graph, Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';
import type { WhisperShape } from './shape.ts';

/** Whisper was trained on 30 s windows of 20 ms frames, padded with silence. */
export const WINDOW_FRAMES = 1500;
/** The convolutions see past the end of the audio here, which is not the same as silence. */
export const EDGE_FRAMES = 2;

export type EncodedAudio = {
  /** `[windows, frames, channels]`. */
  encoded: Value;
  /** `[frames]`, to add to attention's scores. Null for whole windows, which lets CUDA use flash attention. */
  bias: Value | null;
};

/** The first layer attends to this many frames of padding for each that goes on. */
const FIRST_LAYER_DENSITY = 3;

/**
 * Encodes `mel [windows, time, bands]`.
 *
 * Most of a bark's window is padding, and leaving it out makes Whisper loop and mishear. So an even sample of at most
 * `paddingFrames` stands in for all of it, at their true positions, and attention counts each as many times as
 * the frames it replaces.
 */
export function encoderGraph(layers: Layers, shape: WhisperShape, mel: Value, paddingFrames: number): EncodedAudio {
  const { graph } = layers;
  const padded = (x: Value): Value => graph.op('Pad', [x, graph.ints([0, 1, 0, 0, 1, 0])]);
  let x = graph.cast(mel, layers.element);
  x = layers.gelu(layers.convolve(padded(x), 'model.encoder.conv1', 1));
  x = layers.gelu(layers.convolve(padded(x), 'model.encoder.conv2', 2));

  // The audio ends in silence, so once the edge is dropped the last frame is what all padding looks like.
  const heard = graph.slice(x, 1, 0, -EDGE_FRAMES);
  const embeddings = layers.parameter('model.encoder.embed_positions.weight');
  const heardCount = graph.cast(graph.size(heard, 1), 'float32');
  const isSampled = paddingFrames < WINDOW_FRAMES;
  const withPadding = (count: Value): EncodedAudio => {
    const { frames, positions, weights } = samplePadding(graph, heardCount, count);
    const parts = [graph.op('Gather', [heard, frames], { axis: 1 }), graph.op('Gather', [embeddings, positions])];
    return {
      encoded: graph.op('Add', parts),
      bias: isSampled ? graph.cast(graph.op('Log', [weights]), layers.element) : null,
    };
  };
  const missing = graph.op('Sub', [graph.floats(WINDOW_FRAMES), heardCount]);
  const count = isSampled ? countOfSamples(graph, missing, paddingFrames) : missing;
  const { encoded: start, bias } = withPadding(count);
  const forEachRow = (row: Value | null): Value | null =>
    row &&
    graph.op('Expand', [
      row,
      graph.op('Concat', [graph.ints([1, 1]), graph.size(start, 1), graph.ints([1])], { axis: 0 }),
    ]);
  const scoreBias = forEachRow(bias);
  // Most of the sampling's error arises in the first layer, where more keys cost little.
  const dense = isSampled && withPadding(graph.op('Mul', [count, graph.floats(FIRST_LAYER_DENSITY)]));

  x = start;
  for (let index = 0; index < shape.encoder_layers; index++) {
    const name = `model.encoder.layers.${index}`;
    const norm = (rows: Value): Value => layers.norm(rows, `${name}.self_attn_layer_norm`);
    const [attention, heads] = [`${name}.self_attn`, shape.encoder_attention_heads];
    const attended =
      index === 0 && dense
        ? layers.attend(norm(x), attention, heads, forEachRow(dense.bias), norm(dense.encoded))
        : layers.attend(norm(x), attention, heads, scoreBias);
    x = feedForward(layers, graph.op('Add', [x, attended]), name);
  }
  return { encoded: layers.norm(x, 'model.encoder.layer_norm'), bias };
}

export function feedForward(layers: Layers, x: Value, name: string): Value {
  const hidden = layers.gelu(layers.linear(layers.norm(x, `${name}.final_layer_norm`), `${name}.fc1`));
  return layers.graph.op('Add', [x, layers.linear(hidden, `${name}.fc2`)]);
}

/**
 * The longer the audio, the less its padding matters. The samples must still lie close: a few frames of padding come to
 * tell the decoder where to stop, and some barks lose them when the samples are 24 frames apart.
 */
function countOfSamples(graph: Graph, missing: Value, most: number): Value {
  const share = graph.op('Div', [missing, graph.floats(WINDOW_FRAMES)]);
  return graph.op('Ceil', [graph.op('Mul', [graph.op('Mul', [share, share]), graph.floats(most)])]);
}

function samplePadding(graph: Graph, heard: Value, sampled: Value): Record<'frames' | 'positions' | 'weights', Value> {
  const missing = graph.op('Sub', [graph.floats(WINDOW_FRAMES), heard]);
  const stride = graph.op('Div', [missing, sampled]);
  const index = graph.op('Range', [
    graph.floats(0),
    graph.reshape(graph.op('Add', [heard, sampled]), []),
    graph.floats(1),
  ]);
  const isHeard = graph.op('Less', [index, heard]);
  const along = graph.op('Mul', [graph.op('Add', [graph.op('Sub', [index, heard]), graph.floats(0.5)]), stride]);
  return {
    frames: graph.cast(graph.op('Min', [index, graph.op('Sub', [heard, graph.floats(1)])]), 'int64'),
    positions: graph.cast(graph.op('Where', [isHeard, index, graph.op('Add', [heard, along])]), 'int64'),
    weights: graph.op('Where', [isHeard, graph.floats(1), stride]),
  };
}
