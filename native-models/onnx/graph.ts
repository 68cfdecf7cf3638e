import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import onnxProto, { type onnx as Proto } from 'onnx-proto';

const { ModelProto, AttributeProto, TensorProto } = onnxProto.onnx;

export const ELEMENT = { float32: 1, uint8: 2, int8: 3, int64: 7, bool: 9, float16: 10, float64: 11 } as const;
export type Element = keyof typeof ELEMENT;
/** The name of a tensor in a graph. */
export type Value = string;
/** A null length is any. With no lengths at all, the rank is any too. */
export type Port = [value: Value, element: Element, dims?: (number | null)[]];
type Elements = Float64Array | Float32Array | Float16Array | Int8Array | Uint8Array | BigInt64Array;
type Attribute = number | number[] | { float: number } | Proto.IGraphProto;

/** Shape inference cannot see external data, so anything that may describe a shape stays in the graph. */
const INLINE_BYTES = 1024;
/** Aligned weights can be mapped into memory rather than read. */
const WEIGHT_ALIGNMENT = 4096;

/** Writes `name.onnx`, with its weights streamed to `name.weights` beside it as they are added. */
export function writeModel(
  folder: string,
  name: string,
  build: (graph: Graph) => Port[],
  metadata: Record<string, string | number> = {},
): void {
  const weights = {
    location: `${name}.weights`,
    file: openSync(join(folder, `${name}.weights`), 'w'),
    bytes: 0,
    names: 0,
  };
  try {
    const model = ModelProto.encode({
      irVersion: 8,
      opsetImport: [
        { domain: '', version: 17 },
        { domain: 'com.microsoft', version: 1 },
      ],
      graph: new Graph(weights).define(build),
      metadataProps: Object.entries(metadata).map(([key, value]) => ({ key, value: String(value) })),
    });
    writeFileSync(join(folder, `${name}.onnx`), model.finish());
  } finally {
    closeSync(weights.file);
  }
}

type Shared = { location: string; file: number; bytes: number; names: number };

/** An ONNX graph under construction. An operator's name may carry its domain: `com.microsoft.Gelu`. */
export class Graph {
  readonly #shared: Shared;
  readonly #nodes: Proto.INodeProto[] = [];
  readonly #initializers: Proto.ITensorProto[] = [];
  readonly #inputs: Proto.IValueInfoProto[] = [];

  constructor(shared: Shared) {
    this.#shared = shared;
  }

  define(build: (graph: Graph) => Port[]): Proto.IGraphProto {
    const outputs = build(this);
    return {
      name: this.#name(),
      node: this.#nodes,
      initializer: this.#initializers,
      input: this.#inputs,
      output: outputs.map(describe),
    };
  }

  /** The body of an If or a Loop. It can use this graph's values. */
  subgraph(build: (graph: Graph) => Port[]): Proto.IGraphProto {
    return new Graph(this.#shared).define(build);
  }

  input(element: Element, name: string = this.#name()): Value {
    this.#inputs.push(describe([name, element]));
    return name;
  }

  /** The first two inputs of a Loop's body, which must be declared as scalars. */
  loopInputs(): { iteration: Value; going: Value } {
    const [iteration, going] = [this.#name(), this.#name()];
    this.#inputs.push(describe([iteration, 'int64', []]), describe([going, 'bool', []]));
    return { iteration, going };
  }

  op(type: string, inputs: Value[], attributes: Record<string, Attribute> = {}): Value {
    return this.multiOp(type, inputs, 1, attributes)(0);
  }

  /** Returns a function that names the operator's outputs by position. */
  multiOp(
    type: string,
    inputs: Value[],
    outputs: number,
    attributes: Record<string, Attribute> = {},
  ): (index: number) => Value {
    const name = this.#name();
    const output = (index: number): Value => `${name}_${index}`;
    const dot = type.lastIndexOf('.');
    this.#nodes.push({
      name,
      opType: type.slice(dot + 1),
      domain: type.slice(0, Math.max(dot, 0)),
      input: inputs,
      output: Array.from({ length: outputs }, (_, index) => output(index)),
      attribute: Object.entries(attributes).map(([key, value]) => encodeAttribute(key, value)),
    });
    return output;
  }

  tensor(element: Element, dims: number[], data: Elements): Value {
    const name = this.#name();
    const rawData = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const tensor = { name, dims, dataType: ELEMENT[element] };
    if (rawData.length <= INLINE_BYTES) this.#initializers.push({ ...tensor, rawData });
    else {
      const offset = Math.ceil(this.#shared.bytes / WEIGHT_ALIGNMENT) * WEIGHT_ALIGNMENT;
      for (let written = 0; written < rawData.length; ) {
        written += writeSync(this.#shared.file, rawData, written, rawData.length - written, offset + written);
      }
      this.#shared.bytes = offset + rawData.length;
      const place = { location: this.#shared.location, offset, length: rawData.length };
      const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
      this.#initializers.push({ ...tensor, externalData, dataLocation: TensorProto.DataLocation.EXTERNAL });
    }
    return name;
  }

  /** A scalar, or a vector unless `dims` says otherwise. */
  ints(values: number | number[], dims: number[] = Array.isArray(values) ? [values.length] : []): Value {
    return this.tensor('int64', dims, BigInt64Array.from([values].flat(), BigInt));
  }

  floats(values: number | number[], dims: number[] = Array.isArray(values) ? [values.length] : []): Value {
    return this.tensor('float32', dims, Float32Array.from([values].flat()));
  }

  cast(value: Value, element: Element): Value {
    return this.op('Cast', [value], { to: ELEMENT[element] });
  }

  reshape(value: Value, dims: number[]): Value {
    return this.op('Reshape', [value, this.ints(dims)]);
  }

  /** A null end is the end of the axis. A bound given as a value must be a one-element vector. */
  slice(value: Value, axis: number, from: number | Value, to: number | Value | null, step = 1): Value {
    const bound = (at: number | Value): Value => (typeof at === 'number' ? this.ints([at]) : at);
    return this.op('Slice', [value, bound(from), bound(to ?? 2 ** 31 - 1), this.ints([axis]), this.ints([step])]);
  }

  /** The length of one axis, as a one-element vector. */
  size(value: Value, axis: number): Value {
    return this.op('Shape', [value], { start: axis, end: axis + 1 });
  }

  /** 0, 1, 2 and so on in float32, one for each place along an axis. */
  countAlong(value: Value, axis: number): Value {
    const length = this.reshape(this.cast(this.size(value, axis), 'float32'), []);
    return this.op('Range', [this.floats(0), length, this.floats(1)]);
  }

  /** From `[batch, rows, channels]`, the `taps` rows under each place of an unpadded filter, laid side by side. */
  patches(value: Value, taps: number, stride = 1): Value {
    const end = this.reshape(this.op('Sub', [this.size(value, 1), this.ints(taps - 1)]), []);
    const starts = this.reshape(this.op('Range', [this.ints(0), end, this.ints(stride)]), [-1, 1]);
    const reach = this.op('Add', [starts, this.ints(Array.from({ length: taps }, (_, tap) => tap))]);
    return this.reshape(this.op('Gather', [value, reach], { axis: 1 }), [0, 0, -1]);
  }

  #name(): string {
    return `v${this.#shared.names++}`;
  }
}

function describe([name, element, dims]: Port): Proto.IValueInfoProto {
  const shape = dims && { dim: dims.map((dimValue) => ({ dimValue })) };
  return { name, type: { tensorType: { elemType: ELEMENT[element], shape } } };
}

function encodeAttribute(name: string, value: Attribute): Proto.IAttributeProto {
  const { INT, INTS, FLOAT, GRAPH } = AttributeProto.AttributeType;
  if (typeof value === 'number') return { name, type: INT, i: value };
  if (Array.isArray(value)) return { name, type: INTS, ints: value };
  return 'float' in value ? { name, type: FLOAT, f: value.float } : { name, type: GRAPH, g: value };
}
