import type { Graph, Port, Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';
import type { WhisperShape } from './shape.ts';

/** Whisper was trained on 30 s windows of 20 ms frames, padded with silence. */
export const WINDOW_FRAMES = 1500;

/**
 * `mel [1, mels, time]` to the encoded frames and a score bias for each.
 *
 * Most of a bark's window is padding, and leaving it out makes Whisper loop and mishear. So an even sample of
 * `paddingFrames` stands in for all of it, at their true positions, and attention counts each as many times as
 * the frames it replaces.
 */
export function encoderGraph(layers: Layers, shape: WhisperShape, paddingFrames: number): Port[] {
  const { graph } = layers;
  // sherpa-onnx appends at least one frame of zeros, which is not silence.
  const mel = graph.slice(graph.input('float32', 'mel'), 2, 0, -1);
  const padded = (x: Value): Value => graph.op('Pad', [x, graph.ints([1, 0, 1, 0])]);
  let x = graph.cast(graph.op('Transpose', [graph.reshape(mel, [shape.num_mel_bins, -1])]), layers.element);
  x = layers.gelu(layers.convolve(padded(x), 'model.encoder.conv1', 1));
  x = layers.gelu(layers.convolve(padded(x), 'model.encoder.conv2', 2));

  // The audio ends in silence, so once the edge is dropped the last frame is what all padding looks like.
  const heard = graph.slice(x, 0, 0, -2);
  const { frames, positions, bias } = samplePadding(graph, graph.size(heard, 0), paddingFrames);
  const embedding = graph.op('Gather', [layers.parameter('model.encoder.embed_positions.weight'), positions]);
  x = graph.reshape(graph.op('Add', [graph.op('Gather', [heard, frames]), embedding]), [1, -1, shape.d_model]);

  const count = graph.size(bias, 0);
  const square = graph.op('Concat', [graph.ints([1, 1]), count, count], { axis: 0 });
  // Without a bias, CUDA can use flash attention.
  const scoreBias =
    paddingFrames < WINDOW_FRAMES ? graph.op('Expand', [graph.cast(bias, layers.element), square]) : null;
  for (let index = 0; index < shape.encoder_layers; index++) {
    const name = `model.encoder.layers.${index}`;
    const normed = layers.norm(x, `${name}.self_attn_layer_norm`);
    x = graph.op('Add', [x, layers.attend(normed, `${name}.self_attn`, shape.encoder_attention_heads, scoreBias)]);
    x = feedForward(layers, x, name);
  }
  // sherpa-onnx passes on two tensors, so the count of real frames rides at the end of the second.
  const tagged = graph.op('Concat', [bias, graph.cast(graph.size(heard, 0), 'float32')], { axis: 0 });
  return [
    [layers.norm(x, 'model.encoder.layer_norm'), layers.element],
    [tagged, 'float32'],
  ];
}

export function feedForward(layers: Layers, x: Value, name: string): Value {
  const hidden = layers.gelu(layers.linear(layers.norm(x, `${name}.final_layer_norm`), `${name}.fc1`));
  return layers.graph.op('Add', [x, layers.linear(hidden, `${name}.fc2`)]);
}

function samplePadding(graph: Graph, heardCount: Value, most: number): Record<'frames' | 'positions' | 'bias', Value> {
  const heard = graph.cast(heardCount, 'float32');
  const missing = graph.op('Sub', [graph.floats(WINDOW_FRAMES), heard]);
  const sampled = graph.op('Min', [missing, graph.floats(most)]);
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
    bias: graph.op('Where', [isHeard, graph.floats(0), graph.op('Log', [stride])]),
  };
}
