/** The decoder's attention to the encoded audio. */
import type { Value } from '../onnx/graph.ts';
import { ATTENTION, type Layers } from '../onnx/layers.ts';
import type { EncodedAudio } from './encoder-graph.ts';
import { headSize, type WhisperShape } from './shape.ts';

/**
 * One layer's attention for a `[windows, beams, channels]` query, written into the search's step. `aligned` is the
 * weights of its alignment heads, as `[windows, heads, beams, frames]`, if it has any.
 */
export type Listen = (step: Layers, query: Value) => { heard: Value; aligned: Value[] };

/** What the audio gives each layer is computed here, once for the whole search. */
export function listenTo(layers: Layers, shape: WhisperShape, { encoded, bias }: EncodedAudio): Listen[] {
  return Array.from({ length: shape.decoder_layers }, (_, layer) => {
    const project = (role: string): Value =>
      byHead(layers, shape, layers.linear(encoded, `model.decoder.layers.${layer}.encoder_attn.${role}_proj`));
    const memory = { keys: project('k'), values: project('v'), heads: alignmentHeads(shape, layer) };
    return bias ? beamByBeam(layers, shape, memory, bias) : fused(layers, shape, memory);
  });
}

type LayerAudio = { keys: Value; values: Value; heads: number[] };

/** For whole windows. Fused attention keeps its weights to itself, so those of the alignment heads are worked out again. */
function fused(layers: Layers, shape: WhisperShape, { keys, values, heads }: LayerAudio): Listen {
  const alignedKeys = pickHeads(layers, keys, heads).map((own) => readyForQueries(layers, shape, own));
  return (step, query) => ({
    heard: step.graph.op(ATTENTION, [query, keys, values], { num_heads: shape.decoder_attention_heads }),
    aligned: alignedKeys.map((own) => {
      const asking = pickHeads(step, byHead(step, shape, query), heads);
      return step.graph.op('Softmax', [step.graph.op('MatMul', [...asking, own])]);
    }),
  });
}

/** The CPU copies a matrix before it multiplies several rows by it, which takes longer than four products of one row. */
function beamByBeam(layers: Layers, shape: WhisperShape, { keys, values, heads }: LayerAudio, bias: Value): Listen {
  const forAllBeams = (x: Value): Value => layers.graph.op('Unsqueeze', [x, layers.graph.ints([2])]);
  const [sharedKeys, sharedValues] = [forAllBeams(readyForQueries(layers, shape, keys)), forAllBeams(values)];
  return (step, query) => {
    const { graph } = step;
    const swap = (x: Value): Value => graph.op('Transpose', [x], { perm: [0, 2, 1, 3, 4] });
    const rows = swap(graph.reshape(query, [0, 0, -1, 1, headSize(shape)]));
    const weights = graph.op('Softmax', [graph.op('Add', [graph.op('MatMul', [rows, sharedKeys]), bias])]);
    return {
      heard: graph.reshape(swap(graph.op('MatMul', [weights, sharedValues])), [0, 0, -1]),
      aligned: pickHeads(step, weights, heads).map((own) => graph.reshape(own, [0, 0, 0, -1])),
    };
  };
}

function readyForQueries(layers: Layers, shape: WhisperShape, keys: Value): Value {
  const scale = layers.constant({ dims: [], data: Float32Array.of(headSize(shape) ** -0.5) });
  return layers.graph.op('Mul', [layers.graph.op('Transpose', [keys], { perm: [0, 1, 3, 2] }), scale]);
}

/** `[windows, heads, rows, size]`. */
function byHead({ graph }: Layers, shape: WhisperShape, x: Value): Value {
  return graph.op('Transpose', [graph.reshape(x, [0, 0, -1, headSize(shape)])], { perm: [0, 2, 1, 3] });
}

const pickHeads = ({ graph }: Layers, x: Value, heads: number[]): Value[] =>
  heads.length > 0 ? [graph.op('Gather', [x, graph.ints(heads)], { axis: 1 })] : [];

/** A model that names no usable heads gets OpenAI's default: every head in the upper half. */
function alignmentHeads(shape: WhisperShape, layer: number): number[] {
  const named = shape.alignment_heads?.filter(([at]) => at < shape.decoder_layers) ?? [];
  if (named.length > 0) return named.filter(([at]) => at === layer).map(([, head]) => head);
  return layer < Math.floor(shape.decoder_layers / 2)
    ? []
    : Array.from({ length: shape.decoder_attention_heads }, (_, head) => head);
}
