import type { Value } from '../onnx/graph.ts';
import { ATTENTION, type Layers } from '../onnx/layers.ts';
import { type EncodedAudio, feedForward } from './encoder-graph.ts';
import type { WhisperShape } from './shape.ts';

/** Both are `[windows, heads, rows, size]`. */
export type Memory = { keys: Value; values: Value };

export type AudioMemory = {
  layers: Memory[];
  /** `[1, 1, beams, frames]`, added to the scores. */
  bias: Value | null;
  /** `[windows, alignment heads, size, frames]`, already scaled. */
  alignmentKeys: Value;
};

export type StepInputs = {
  /** `[windows, beams]`. */
  tokens: Value;
  positions: Value;
  /** `[windows, 1, beams, rows so far + beams]`, added to the self-attention scores. */
  ancestry: Value;
  past: Memory[];
  audio: AudioMemory;
};

/** Each decoder layer's view of the encoded audio, computed once for the whole search. */
export function audioMemory(layers: Layers, shape: WhisperShape, audio: EncodedAudio, beams: number): AudioMemory {
  const { graph } = layers;
  const memories = Array.from({ length: shape.decoder_layers }, (_, index) => {
    const project = (role: string): Value =>
      byHead(layers, shape, layers.linear(audio.encoded, `model.decoder.layers.${index}.encoder_attn.${role}_proj`));
    return { keys: project('k'), values: project('v') };
  });
  const keys = alignmentHeadsOf(layers, shape, (layer) => memories[layer]?.keys ?? '');
  const scale = layers.constant({ dims: [], data: Float32Array.of(headSize(shape) ** -0.5) });
  return {
    layers: memories,
    bias: audio.bias && graph.op('Expand', [audio.bias, graph.ints([1, 1, beams, 1])]),
    alignmentKeys: graph.op('Mul', [graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] }), scale]),
  };
}

/**
 * One token for every beam. A window's beams share one growing cache and see only their own ancestors in it, so nothing
 * is reordered when they swap places. `attention` is `[windows, beams, frames]`: where the alignment heads listened.
 */
export function decoderStep(
  layers: Layers,
  shape: WhisperShape,
  { tokens, positions, ancestry, past, audio }: StepInputs,
): { logits: Value; present: Memory[]; attention: Value } {
  const { graph } = layers;
  const embeddings = layers.checkpoint.read('model.decoder.embed_tokens.weight');
  const table = graph.tensor('float16', embeddings.dims, new Float16Array(embeddings.data));
  let x = graph.op('Add', [
    graph.cast(graph.op('Gather', [table, tokens]), layers.element),
    graph.op('Gather', [layers.parameter('model.decoder.embed_positions.weight'), positions]),
  ]);
  const heads = { num_heads: shape.decoder_attention_heads };
  const present: Memory[] = [];
  const queries: Value[] = [];
  past.forEach(({ keys, values }, index) => {
    const name = `model.decoder.layers.${index}`;
    const own = layers.queryKeyValue(layers.norm(x, `${name}.self_attn_layer_norm`), `${name}.self_attn`);
    const recalled = graph.multiOp(ATTENTION, [...own, '', '', ancestry, keys, values], 3, heads);
    present.push({ keys: recalled(1), values: recalled(2) });
    x = graph.op('Add', [x, layers.linear(recalled(0), `${name}.self_attn.out_proj`)]);

    const query = layers.linear(layers.norm(x, `${name}.encoder_attn_layer_norm`), `${name}.encoder_attn.q_proj`);
    queries.push(query);
    const sound = audio.layers[index];
    const heard = graph.op(ATTENTION, [query, sound?.keys ?? '', sound?.values ?? '', '', '', audio.bias ?? ''], heads);
    x = feedForward(layers, graph.op('Add', [x, layers.linear(heard, `${name}.encoder_attn.out_proj`)]), name);
  });
  // Fused attention keeps its weights to itself, so those of the few alignment heads are worked out again.
  const asking = alignmentHeadsOf(layers, shape, (layer) => byHead(layers, shape, queries[layer] ?? ''));
  const scores = graph.op('MatMul', [asking, audio.alignmentKeys]);
  const weights = graph.op('Softmax', [audio.bias ? graph.op('Add', [scores, audio.bias]) : scores]);
  const output = layers.checkpoint.has('proj_out.weight') ? 'proj_out' : 'model.decoder.embed_tokens';
  return {
    logits: graph.cast(layers.linear(layers.norm(x, 'model.decoder.layer_norm'), output), 'float32'),
    present,
    attention: graph.op('ReduceMean', [graph.cast(weights, 'float32')], { axes: [1], keepdims: 0 }),
  };
}

export const headSize = (shape: WhisperShape): number => shape.d_model / shape.decoder_attention_heads;

function byHead({ graph }: Layers, shape: WhisperShape, x: Value): Value {
  return graph.op('Transpose', [graph.reshape(x, [0, 0, -1, headSize(shape)])], { perm: [0, 2, 1, 3] });
}

/** Gathers the alignment heads from a `[windows, heads, rows, size]` of each layer that has any. */
function alignmentHeadsOf({ graph }: Layers, shape: WhisperShape, ofLayer: (layer: number) => Value): Value {
  const parts = Array.from({ length: shape.decoder_layers }, (_, layer) => alignmentHeads(shape, layer)).flatMap(
    (heads, layer) => (heads.length > 0 ? [graph.op('Gather', [ofLayer(layer), graph.ints(heads)], { axis: 1 })] : []),
  );
  return graph.op('Concat', parts, { axis: 1 });
}

/** A model that names no usable heads gets OpenAI's default: every head in the upper half. */
function alignmentHeads(shape: WhisperShape, layer: number): number[] {
  const named = shape.alignment_heads?.filter(([at]) => at < shape.decoder_layers) ?? [];
  if (named.length > 0) return named.filter(([at]) => at === layer).map(([, head]) => head);
  return layer < Math.floor(shape.decoder_layers / 2)
    ? []
    : Array.from({ length: shape.decoder_attention_heads }, (_, head) => head);
}
