import type { Value } from '../onnx/graph.ts';
import { ATTENTION, type Layers } from '../onnx/layers.ts';
import { feedForward } from './encoder-graph.ts';
import type { Listen } from './listening.ts';
import type { WhisperShape } from './shape.ts';

/** Both are `[windows, heads, rows, size]`. */
export type Memory = { keys: Value; values: Value };

export type StepInputs = {
  /** `[windows, beams]`. */
  tokens: Value;
  positions: Value;
  /** `[windows, 1, beams, rows so far + beams]`, added to the self-attention scores. */
  ancestry: Value;
  past: Memory[];
  audio: Listen[];
};

/**
 * One token for every beam. A window's beams share one growing cache and see only their own ancestors in it, so nothing
 * is reordered when they swap places. `attention` is `[windows, beams, frames]`: where the alignment heads listened.
 */
export function decoderStep(
  layers: Layers,
  shape: WhisperShape,
  { tokens, positions, ancestry, past, audio }: StepInputs,
): { logits: Value; present: Memory[]; attention: Value } {
  // A step's few rows are of like size, except inside the feed-forward layers.
  const { graph, sharingScale } = layers;
  const embeddings = layers.checkpoint.read('model.decoder.embed_tokens.weight');
  const table = graph.tensor('float16', embeddings.dims, new Float16Array(embeddings.data));
  let x = graph.op('Add', [
    graph.cast(graph.op('Gather', [table, tokens]), layers.element),
    graph.op('Gather', [layers.parameter('model.decoder.embed_positions.weight'), positions]),
  ]);
  const heads = { num_heads: shape.decoder_attention_heads };
  const present: Memory[] = [];
  const weights: Value[] = [];
  audio.forEach((listen, index) => {
    const { keys = '', values = '' } = past[index] ?? {};
    const name = `model.decoder.layers.${index}`;
    const own = sharingScale.queryKeyValue(layers.norm(x, `${name}.self_attn_layer_norm`), `${name}.self_attn`);
    const recalled = graph.multiOp(ATTENTION, [...own, '', '', ancestry, keys, values], 3, heads);
    present.push({ keys: recalled(1), values: recalled(2) });
    x = graph.op('Add', [x, sharingScale.linear(recalled(0), `${name}.self_attn.out_proj`)]);

    const query = sharingScale.linear(layers.norm(x, `${name}.encoder_attn_layer_norm`), `${name}.encoder_attn.q_proj`);
    const { heard, aligned } = listen(layers, query);
    weights.push(...aligned);
    x = feedForward(layers, graph.op('Add', [x, sharingScale.linear(heard, `${name}.encoder_attn.out_proj`)]), name);
  });
  const allWeights = graph.cast(graph.op('Concat', weights, { axis: 1 }), 'float32');
  const output = layers.checkpoint.has('proj_out.weight') ? 'proj_out' : 'model.decoder.embed_tokens';
  return {
    logits: graph.cast(sharingScale.linear(layers.norm(x, 'model.decoder.layer_norm'), output), 'float32'),
    present,
    attention: graph.op('ReduceMean', [allWeights], { axes: [1], keepdims: 0 }),
  };
}
