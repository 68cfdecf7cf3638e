/**
 * A lighter front end for the CPU. Its first layers run at the highest rate, and most of their channels follow from the
 * rest, so only some are computed and the next layer's weights stand in for the others.
 */
import { fileURLToPath } from 'node:url';
import { transpose } from '../onnx/layers.ts';
import { Checkpoint, type Tensor, type Weights } from '../onnx/safetensors.ts';
import { FRONT, frontLayer } from './front-end.ts';

/**
 * For layer N, `N.levels` is the typical size of each channel that is computed. Where that is not all of them, `N.kept`
 * lists them, and `N.mixing` has a row for each, and a last one for a constant, that add up to all the channels.
 */
export const THINNING_FILE = fileURLToPath(import.meta.resolve('#resources/aligner/thinning.safetensors'));

export function thinned(full: Weights): Weights {
  using fitted = new Checkpoint(THINNING_FILE);
  const changed = new Map<string, Tensor>();
  const read = (name: string): Tensor => changed.get(name) ?? full.read(name);
  for (let index = 0; fitted.has(`${index}.levels`); index++) {
    const [own, next] = [frontLayer(index), frontLayer(index + 1)];
    if (fitted.has(`${index}.kept`)) {
      const kept = fitted.read(`${index}.kept`).data;
      const parts = index === 0 ? ['layer_norm.weight', 'layer_norm.bias'] : ['conv.bias'];
      for (const part of ['conv.weight', ...parts])
        changed.set(`${own}.${part}`, pickRows(read(`${own}.${part}`), kept));
      const { weight, bias } = mixInputs(read(`${next}.conv.weight`), fitted.read(`${index}.mixing`).data);
      changed.set(`${next}.conv.weight`, weight).set(`${next}.conv.bias`, bias);
    }
    const { weight, gains } = balance(read(`${next}.conv.weight`), fitted.read(`${index}.levels`).data);
    changed.set(`${next}.conv.weight`, weight).set(`${next}.balance`, gains);
  }
  return { read, has: (name) => changed.has(name) || full.has(name) };
}

function pickRows({ dims, data }: Tensor, rows: Float32Array): Tensor {
  const width = data.length / FRONT.channels;
  const picked = new Float32Array(rows.length * width);
  for (const [at, row] of rows.entries()) picked.set(data.subarray(row * width, (row + 1) * width), at * width);
  return { dims: dims.with(0, rows.length), data: picked };
}

function mixInputs(
  { dims: [outputs = 0, inputs = 0, taps = 0], data }: Tensor,
  mixing: Float32Array,
): { weight: Tensor; bias: Tensor } {
  const kept = mixing.length / inputs - 1;
  const [weight, bias] = [new Float32Array(outputs * kept * taps), new Float32Array(outputs)];
  const size = inputs * taps;
  for (let output = 0; output < outputs; output++) {
    const byTap = transpose(data.subarray(output * size, (output + 1) * size), inputs, new Float32Array(size));
    for (let row = 0; row <= kept; row++) {
      for (let tap = 0; tap < taps; tap++) {
        let total = 0;
        for (let at = 0; at < inputs; at++) total += (mixing[row * inputs + at] ?? 0) * (byTap[tap * inputs + at] ?? 0);
        if (row < kept) weight[(output * kept + row) * taps + tap] = total;
        else bias[output] = (bias[output] ?? 0) + total;
      }
    }
  }
  return { weight: { dims: [outputs, kept, taps], data: weight }, bias: { dims: [outputs], data: bias } };
}

/** A few channels are far larger than the rest, and in 8 bits would drown them. Half of that spread moves to the weights. */
function balance({ dims, data }: Tensor, levels: Float32Array): { weight: Tensor; gains: Tensor } {
  const inputOf = (at: number): number => Math.floor(at / (dims[2] ?? 1)) % levels.length;
  const squares = new Float64Array(levels.length);
  data.forEach((value, at) => {
    squares[inputOf(at)] = (squares[inputOf(at)] ?? 0) + value * value;
  });
  const gains = levels.map((level, input) => Math.sqrt(Math.sqrt(squares[input] ?? 0) / level));
  return {
    weight: { dims, data: data.map((value, at) => value / (gains[inputOf(at)] ?? 1)) },
    gains: { dims: [gains.length], data: gains },
  };
}
