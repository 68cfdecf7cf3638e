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

  constructor(graph: Graph, checkpoint: Weights, precision: Precision) {
    this.graph = graph;
    this.checkpoint = checkpoint;
    this.precision = precision;
    this.element = precision === 'fp16' ? 'float16' : 'float32';
    this.exact = this.isForCard ? 'float64' : 'float32';
  }

  get isForCard(): boolean {
    return this.precision === 'fp16';
  }

  within(graph: Graph): Layers {
    return new Layers(graph, this.checkpoint, this.precision);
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
    return this.#addBias(this.#product(x, weight, bias.length), bias);
  }

  /** An unpadded convolution along the rows, as a matrix product: that runs in int8, and needs no cuDNN tuning. */
  convolve(x: Value, name: string, stride: number): Value {
    const {
      dims: [outputs = 0, inputs = 0, taps = 0],
      data,
    } = this.checkpoint.read(`${name}.weight`);
    const shifted = Array.from({ length: taps }, (_, tap) =>
      this.graph.slice(x, -2, tap, tap + 1 - taps || null, stride),
    );
    const tapMajor = new Float32Array(data.length);
    for (let row = 0; row < outputs; row++) {
      const size = inputs * taps;
      transpose(data.subarray(row * size, (row + 1) * size), inputs, tapMajor.subarray(row * size, (row + 1) * size));
    }
    const product = this.#product(this.graph.op('Concat', shifted, { axis: -1 }), tapMajor, outputs);
    return this.checkpoint.has(`${name}.bias`)
      ? this.#addBias(product, this.checkpoint.read(`${name}.bias`).data)
      : product;
  }

  /** Fused self-attention over `[batch, rows, channels]`. `bias` is added to the scores. */
  attend(x: Value, name: string, heads: number, bias: Value | null): Value {
    const inputs = [...this.queryKeyValue(x, name), '', '', bias ?? ''];
    return this.linear(this.graph.op(ATTENTION, inputs, { num_heads: heads }), `${name}.out_proj`);
  }

  queryKeyValue(x: Value, name: string): Value[] {
    const packed = this.linear(x, `${name}.q_proj`, `${name}.k_proj`, `${name}.v_proj`);
    return [0, 1, 2].map(this.graph.multiOp('Split', [packed], 3, { axis: -1 }));
  }

  #addBias(x: Value, bias: Float32Array): Value {
    return bias.some(Boolean) ? this.graph.op('Add', [x, this.constant({ dims: [bias.length], data: bias })]) : x;
  }

  #product(x: Value, weight: Float32Array, outputs: number): Value {
    const { graph } = this;
    const dims = [weight.length / outputs, outputs];
    if (this.precision !== 'int8') {
      return graph.op('MatMul', [
        x,
        this.constant({ dims, data: transpose(weight, outputs, new Float32Array(weight.length)) }),
      ]);
    }
    // Each row gets its own scale. ONNX Runtime's one scale per tensor lets Whisper's few huge activations drown the rest.
    const peak = graph.op('ReduceMax', [graph.op('Abs', [x])], { axes: [-1] });
    const step = graph.floats(1 / 127);
    const zero = graph.tensor('uint8', [], Uint8Array.of(128));
    const quantised = graph.op('QuantizeLinear', [graph.op('Div', [x, peak]), step, zero]);
    const { levels, scales } = quantiseRows(weight, outputs);
    const matrix = graph.tensor('int8', dims, transpose(levels, outputs, new Int8Array(levels.length)));
    const inputs = [quantised, matrix, step, graph.tensor('float32', [outputs], scales), zero];
    return graph.op('Mul', [graph.op('com.microsoft.MatMulIntegerToFloat', inputs), peak]);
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
