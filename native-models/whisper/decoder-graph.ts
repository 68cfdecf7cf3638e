import type { Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';
import { feedForward } from './encoder-graph.ts';
import type { WhisperShape } from './shape.ts';

/** Keys are `[heads, size, rows]` and values `[heads, rows, size]`, ready to multiply. */
export type Memory = { keys: Value; values: Value };

export type StepInputs = {
  /** One row for each beam. */
  tokens: Value;
  positions: Value;
  /** `[beams, rows so far + beams]`, added to the self-attention scores. */
  ancestry: Value;
  past: Memory[];
  audio: Memory[];
  audioBias: Value;
};

/** Each decoder layer's view of the encoded audio, computed once for the whole search. */
export function audioMemory(layers: Layers, shape: WhisperShape, encoded: Value): Memory[] {
  return Array.from({ length: shape.decoder_layers }, (_, index) => {
    const name = `model.decoder.layers.${index}.encoder_attn`;
    const part = layers.graph.multiOp('Split', [layers.linear(encoded, `${name}.k_proj`, `${name}.v_proj`)], 2, {
      axis: -1,
    });
    return { keys: byHead(layers, shape, part(0), KEY_AXES), values: byHead(layers, shape, part(1), ROW_AXES) };
  });
}

/**
 * One token for every beam. All beams share one growing cache and see only their own ancestors in it, so nothing
 * is reordered when they swap places. `attention` is `[beams, frames]`: where the alignment heads listened.
 */
export function decoderStep(
  layers: Layers,
  shape: WhisperShape,
  inputs: StepInputs,
): { logits: Value; present: Memory[]; attention: Value } {
  const { graph } = layers;
  const embeddings = layers.checkpoint.read('model.decoder.embed_tokens.weight');
  const table = graph.tensor('float16', embeddings.dims, new Float16Array(embeddings.data));
  let x = graph.op('Add', [
    graph.cast(graph.op('Gather', [table, inputs.tokens]), layers.element),
    graph.op('Gather', [layers.parameter('model.decoder.embed_positions.weight'), inputs.positions]),
  ]);
  const present: Memory[] = [];
  const listening: Value[] = [];
  inputs.past.forEach((past, index) => {
    const name = `model.decoder.layers.${index}`;
    const projections = ['q', 'k', 'v'].map((role) => `${name}.self_attn.${role}_proj`);
    const part = graph.multiOp(
      'Split',
      [layers.linear(layers.norm(x, `${name}.self_attn_layer_norm`), ...projections)],
      3,
      { axis: -1 },
    );
    const memory = {
      keys: graph.op('Concat', [past.keys, byHead(layers, shape, part(1), KEY_AXES)], { axis: 2 }),
      values: graph.op('Concat', [past.values, byHead(layers, shape, part(2), ROW_AXES)], { axis: 1 }),
    };
    present.push(memory);
    x = graph.op('Add', [
      x,
      layers.linear(recall(layers, shape, part(0), memory, inputs.ancestry).mixed, `${name}.self_attn.out_proj`),
    ]);

    const query = layers.linear(layers.norm(x, `${name}.encoder_attn_layer_norm`), `${name}.encoder_attn.q_proj`);
    const { mixed, weights } = recall(layers, shape, query, inputs.audio[index] ?? past, inputs.audioBias);
    const heads = alignmentHeads(shape, index);
    if (heads.length > 0) listening.push(graph.op('Gather', [weights, graph.ints(heads)]));
    x = feedForward(layers, graph.op('Add', [x, layers.linear(mixed, `${name}.encoder_attn.out_proj`)]), name);
  });
  const output = layers.checkpoint.has('proj_out.weight') ? 'proj_out' : 'model.decoder.embed_tokens';
  const attention = graph.op('ReduceMean', [graph.op('Concat', listening, { axis: 0 })], { axes: [0], keepdims: 0 });
  return {
    logits: graph.cast(layers.linear(layers.norm(x, 'model.decoder.layer_norm'), output), 'float32'),
    present,
    attention: graph.cast(attention, 'float32'),
  };
}

const ROW_AXES = [1, 0, 2];
const KEY_AXES = [1, 2, 0];

function byHead({ graph }: Layers, shape: WhisperShape, x: Value, perm: number[]): Value {
  const heads = shape.decoder_attention_heads;
  return graph.op('Transpose', [graph.reshape(x, [-1, heads, shape.d_model / heads])], { perm });
}

function recall(
  layers: Layers,
  shape: WhisperShape,
  query: Value,
  memory: Memory,
  bias: Value,
): { mixed: Value; weights: Value } {
  const { graph } = layers;
  const alpha = { float: Math.sqrt(shape.decoder_attention_heads / shape.d_model) };
  const scores = graph.op('com.microsoft.FusedMatMul', [byHead(layers, shape, query, ROW_AXES), memory.keys], {
    alpha,
  });
  const weights = graph.op('Softmax', [graph.op('Add', [scores, bias])]);
  const mixed = graph.op('Transpose', [graph.op('MatMul', [weights, memory.values])], { perm: ROW_AXES });
  return { mixed: graph.reshape(mixed, [-1, shape.d_model]), weights };
}

/** A model that names no usable heads gets OpenAI's default: every head in the upper half. */
function alignmentHeads(shape: WhisperShape, layer: number): number[] {
  const named = shape.alignment_heads?.filter(([at]) => at < shape.decoder_layers) ?? [];
  if (named.length > 0) return named.filter(([at]) => at === layer).map(([, head]) => head);
  return layer < Math.floor(shape.decoder_layers / 2)
    ? []
    : Array.from({ length: shape.decoder_attention_heads }, (_, head) => head);
}
