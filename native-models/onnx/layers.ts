import type { Graph, Value } from './graph.ts';
import type { Tensor, Weights } from './safetensors.ts';

/** int8 for the CPU and fp16 for CUDA. fp32 is the reference that the other two are held to. */
export type Precision = 'int8' | 'fp16' | 'fp32';

/** Inputs: query, key, value, a bias, a padding mask, a bias for the scores, past keys and past values. */
export const ATTENTION = 'com.microsoft.MultiHeadAttention';

/** Writes a checkpoint's layers into a graph. Activations are `[rows, channels]`, or a batch of those. */
export class Layers {
  readonly graph: Graph;
  readonly checkpoint: Weights;
  readonly precision: Precision;
  /** The element type of activations. */
  readonly element: 'float16' | 'float32';
  /** For products with raw samples. CUDA multiplies float32 with 10-bit mantissas, whose noise would fill quiet bands. */
  readonly exact: 'float64' | 'float32';
  readonly #sharesScale: boolean;

  constructor(graph: Graph, checkpoint: Weights, precision: Precision, sharesScale = false) {
    this.graph = graph;
    this.checkpoint = checkpoint;
    this.precision = precision;
    this.element = precision === 'fp16' ? 'float16' : 'float32';
    this.exact = this.isForCard ? 'float64' : 'float32';
    this.#sharesScale = sharesScale;
  }

  get isForCard(): boolean {
    return this.precision === 'fp16';
  }

  within(graph: Graph): Layers {
    return new Layers(graph, this.checkpoint, this.precision);
  }

  /** In int8, all rows of a product's input get one scale. That is one operator and not seven, for rows of like size. */
  get sharingScale(): Layers {
    return new Layers(this.graph, this.checkpoint, this.precision, true);
  }

  constant({ dims, data }: Tensor): Value {
    return this.graph.tensor(this.element, dims, this.element === 'float16' ? new Float16Array(data) : data);
  }

  exactConstant({ dims, data }: { dims: number[]; data: ArrayLike<number> }): Value {
    return this.graph.tensor(
      this.exact,
      dims,
      this.exact === 'float64' ? Float64Array.from(data) : Float32Array.from(data),
    );
  }

  parameter(name: string): Value {
    return this.constant(this.checkpoint.read(name));
  }

  norm(x: Value, name: string): Value {
    const affine = [this.parameter(`${name}.weight`), this.parameter(`${name}.bias`)];
    if (this.isForCard) return this.graph.op('LayerNormalization', [x, ...affine]);
    // On the CPU the operator that adds two tensors first is several times faster. Doubling x changes only its variance.
    return this.graph.op('com.microsoft.SkipLayerNormalization', [x, x, ...affine], { epsilon: { float: 4 * 1e-5 } });
  }

  gelu(x: Value): Value {
    return this.graph.op('com.microsoft.Gelu', [x]);
  }

  /** Several names make one wide product, which quantises the input only once. */
  linear(x: Value, ...names: string[]): Value {
    const weights = names.map((name) => this.checkpoint.read(`${name}.weight`));
    const rows = weights[0]?.dims[0] ?? 0;
    const columns = weights[0]?.dims[1] ?? 0;
    const weight = new Float32Array(names.length * rows * columns);
    const bias = new Float32Array(names.length * rows);
    names.forEach((name, index) => {
      weight.set(weights[index]?.data ?? [], index * rows * columns);
      if (this.checkpoint.has(`${name}.bias`)) bias.set(this.checkpoint.read(`${name}.bias`).data, index * rows);
    });
    return this.#product(x, weight, bias);
  }

  /**
   * An unpadded convolution along the rows of `[batch, rows, channels]`, as a matrix product: that runs in int8, and
   * needs no cuDNN tuning.
   */
  convolve(x: Value, name: string, stride: number): Value {
    const {
      dims: [outputs = 0, inputs = 0, taps = 0],
      data,
    } = this.checkpoint.read(`${name}.weight`);
    const patches = this.graph.patches(x, taps, stride);
    const tapMajor = new Float32Array(data.length);
    for (let row = 0; row < outputs; row++) {
      const size = inputs * taps;
      transpose(data.subarray(row * size, (row + 1) * size), inputs, tapMajor.subarray(row * size, (row + 1) * size));
    }
    const hasBias = this.checkpoint.has(`${name}.bias`);
    return this.#product(
      patches,
      tapMajor,
      hasBias ? this.checkpoint.read(`${name}.bias`).data : new Float32Array(outputs),
    );
  }

  /** Fused attention over `[batch, rows, channels]`, to themselves or to `others`. `bias` is added to the scores. */
  attend(x: Value, name: string, heads: number, bias: Value | null, others?: Value): Value {
    const projected = others
      ? [this.linear(x, `${name}.q_proj`), ...this.#projections(others, name, 'k', 'v')]
      : this.queryKeyValue(x, name);
    const inputs = [...projected, '', '', bias ?? ''];
    return this.linear(this.graph.op(ATTENTION, inputs, { num_heads: heads }), `${name}.out_proj`);
  }

  queryKeyValue(x: Value, name: string): Value[] {
    return this.#projections(x, name, 'q', 'k', 'v');
  }

  #projections(x: Value, name: string, ...roles: string[]): Value[] {
    const packed = this.linear(x, ...roles.map((role) => `${name}.${role}_proj`));
    const part = this.graph.multiOp('Split', [packed], roles.length, { axis: -1 });
    return roles.map((_, index) => part(index));
  }

  #product(x: Value, weight: Float32Array, bias: Float32Array): Value {
    const { graph } = this;
    const outputs = bias.length;
    const dims = [weight.length / outputs, outputs];
    const offsets = bias.some(Boolean) ? this.constant({ dims: [outputs], data: bias }) : '';
    const biased = (product: Value): Value => (offsets ? graph.op('Add', [product, offsets]) : product);
    if (this.precision !== 'int8') {
      const data = transpose(weight, outputs, new Float32Array(weight.length));
      return biased(graph.op('MatMul', [x, this.constant({ dims, data })]));
    }
    const { levels, scales } = quantiseRows(weight, outputs);
    const matrix = graph.tensor('int8', dims, transpose(levels, outputs, new Int8Array(levels.length)));
    const steps = graph.tensor('float32', [outputs], scales);
    if (this.#sharesScale) return graph.op('com.microsoft.DynamicQuantizeMatMul', [x, matrix, steps, '', offsets]);
    // Each row gets its own scale. One scale per tensor lets Whisper's few huge activations drown the rest.
    const peak = graph.op('ReduceMax', [graph.op('Abs', [x])], { axes: [-1] });
    const step = graph.floats(1 / 127);
    const zero = graph.tensor('uint8', [], Uint8Array.of(128));
    const quantised = graph.op('QuantizeLinear', [graph.op('Div', [x, peak]), step, zero]);
    const product = graph.op('com.microsoft.MatMulIntegerToFloat', [quantised, matrix, step, steps, zero]);
    return biased(graph.op('Mul', [product, peak]));
  }
}

/**
 * x64 processors without VNNI add neighbouring products in 16 bits, which saturates unless each pair of weights
 * also sums to within 8 bits. Scaling for that is exact everywhere, and loses less than the usual 7-bit weights.
 */
function quantiseRows(weight: Float32Array, rows: number): { levels: Int8Array; scales: Float32Array } {
  const columns = weight.length / rows;
  const levels = new Int8Array(weight.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const end = (row + 1) * columns;
    let peak = 1e-12;
    for (let at = row * columns; at < end; at += 2) {
      const first = weight[at] ?? 0;
      const second = weight[at + 1] ?? 0;
      peak = Math.max(peak, Math.abs(first), Math.abs(second), Math.abs(first + second));
    }
    const gain = 127 / peak;
    for (let at = row * columns; at < end; at++) levels[at] = Math.floor((weight[at] ?? 0) * gain + 0.5);
    scales[row] = 1 / gain;
  }
  return { levels, scales };
}

/** Rows are taken a band at a time, so that both matrices stay in the processor's cache. */
const TRANSPOSE_BAND = 64;

export function transpose<Matrix extends Float32Array | Int8Array>(from: Matrix, rows: number, to: Matrix): Matrix {
  const columns = from.length / rows;
  for (let band = 0; band < rows; band += TRANSPOSE_BAND) {
    const end = Math.min(rows, band + TRANSPOSE_BAND);
    for (let column = 0; column < columns; column++) {
      for (let row = band; row < end; row++) to[column * rows + row] = from[row * columns + column] ?? 0;
    }
  }
  return to;
}
