/** Fits the aligner's lighter front end (native-models/aligner/thinning.ts). Give it the tuning parts only. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InferenceSession, Tensor as Input } from 'onnxruntime-node';
import type { Job } from '../../core/progress.ts';
import { FRONT, frontEnd, frontLayer } from '../../native-models/aligner/front-end.ts';
import { BLOCK_SAMPLES, frontEndInput } from '../../native-models/aligner/input.ts';
import { THINNING_FILE } from '../../native-models/aligner/thinning.ts';
import { ALIGNER } from '../../native-models/catalogue.ts';
import { fetchHubModel } from '../../native-models/hub.ts';
import { type Graph, type Value, writeModel } from '../../native-models/onnx/graph.ts';
import { Layers } from '../../native-models/onnx/layers.ts';
import { Checkpoint, type Tensor, type Weights } from '../../native-models/onnx/safetensors.ts';
import { readForModels } from '../../studio/audio/read.ts';
import { readAnswers } from '../corpus/answers.ts';
import { addScaled, eliminate } from './regression.ts';

/** For each layer. With these, the features are as near the fp32 model's as all the channels are in plain int8. */
const KEPT_CHANNELS = [128, 256, 512, 512];
const TAKES_PER_FOLDER = 15;
const MOST_BLOCKS = 30;
/** Without it, the mixing leans on small differences between channels, which 8 bits cannot hold. */
const RIDGE = 1e-3;
/** The channels, and a constant. */
const SIZE = FRONT.channels + 1;

export async function fitThinning(folders: string[], job: Job): Promise<void> {
  using checkpoint = new Checkpoint(join(await fetchHubModel(ALIGNER, job), 'model.safetensors'));
  const tensors: Record<string, Tensor> = {};
  for (const [layer, moments] of (await measureMoments(checkpoint, folders)).entries()) {
    const count = KEPT_CHANNELS[layer] ?? FRONT.channels;
    const levels = moments.slice(0, FRONT.channels).map((row, at) => Math.sqrt(row[at] ?? 0));
    if (count === FRONT.channels) tensors[`${layer}.levels`] = vector(levels);
    else {
      const kept = chooseChannels(moments, checkpoint.read(`${frontLayer(layer + 1)}.conv.weight`), count);
      const mixing = [...kept, FRONT.channels].flatMap((row) => [...(moments[row] ?? [])].slice(0, FRONT.channels));
      tensors[`${layer}.levels`] = vector(kept.map((channel) => levels[channel] ?? 0));
      tensors[`${layer}.kept`] = vector(kept);
      tensors[`${layer}.mixing`] = { ...vector(mixing), dims: [count + 1, FRONT.channels] };
    }
  }
  writeFileSync(THINNING_FILE, safetensorsOf(tensors));
}

const vector = (values: number[]): Tensor => ({ dims: [values.length], data: Float32Array.from(values) });

/** For each layer, the sums of the products of every two channels. */
async function measureMoments(weights: Weights, folders: string[]): Promise<Float64Array[][]> {
  const scratch = mkdtempSync(join(tmpdir(), 'wordclock-thin-'));
  writeModel(scratch, 'moments', (graph) => {
    const [layers, samples] = [new Layers(graph, weights, 'fp32'), graph.input('float32', 'samples')];
    return KEPT_CHANNELS.map((_, layer) => [momentsOf(graph, frontEnd(layers, samples, layer + 1)), 'float32']);
  });
  const session = await InferenceSession.create(join(scratch, 'moments.onnx'));
  const totals = KEPT_CHANNELS.map(() => Array.from({ length: SIZE }, () => new Float64Array(SIZE)));
  for (const folder of folders) {
    for (const { file } of readAnswers(folder).slice(0, TAKES_PER_FOLDER)) {
      const { samples } = await readForModels({ path: join(folder, 'project', file), name: file });
      const input = frontEndInput(samples.subarray(0, MOST_BLOCKS * BLOCK_SAMPLES));
      const outputs = await session.run({ samples: new Input(input) });
      for (const [layer, name] of session.outputNames.entries()) {
        const sums = outputs[name]?.data as Float32Array;
        for (const [at, row] of totals[layer]?.entries() ?? []) addScaled(row, sums.subarray(at * SIZE), 1);
      }
    }
  }
  await session.release();
  rmSync(scratch, { recursive: true });
  return totals;
}

/** The model later brings every frame to one size, so a quiet row counts here as much as a loud one. */
function momentsOf(graph: Graph, activations: Value): Value {
  const rows = graph.reshape(activations, [-1, FRONT.channels]);
  const energy = graph.op('ReduceSumSquare', [rows], { axes: [1] });
  const floor = graph.op('Mul', [graph.op('ReduceMean', [energy]), graph.floats(1e-3)]);
  const withConstant = graph.op('Pad', [rows, graph.ints([0, 0, 0, 1]), graph.floats(1)]);
  const levelled = graph.op('Div', [withConstant, graph.op('Sqrt', [graph.op('Add', [energy, floor])])]);
  return graph.op('Gemm', [levelled, levelled], { transA: 1 });
}

/**
 * Takes, one by one, the channel that explains most of what the next layer still lacks. Eliminating it from `moments`
 * leaves the least-squares mixing in the rows of those taken, and what is unexplained in the others.
 */
function chooseChannels(
  moments: Float64Array[],
  { dims: [outputs = 0, , taps = 0], data }: Tensor,
  count: number,
): number[] {
  for (const [at, row] of moments.entries()) row[at] = (row[at] ?? 0) * (1 + RIDGE);
  const lacking = Array.from({ length: outputs * taps }, (_, at) => {
    const [row, first] = [new Float64Array(SIZE), Math.floor(at / taps) * FRONT.channels * taps + (at % taps)];
    for (const [channel, own] of moments.slice(0, FRONT.channels).entries())
      addScaled(row, own, data[first + channel * taps] ?? 0);
    return row;
  });
  const system = [...moments, ...lacking];
  const kept: number[] = [];
  eliminate(system, FRONT.channels);
  while (kept.length < count) {
    const gains = Array.from({ length: FRONT.channels }, (_, channel) =>
      kept.includes(channel)
        ? -1
        : lacking.reduce((total, row) => total + (row[channel] ?? 0) ** 2, 0) / (moments[channel]?.[channel] || 1),
    );
    const best = gains.indexOf(Math.max(...gains));
    kept.push(best);
    eliminate(system, best);
  }
  return kept;
}

function safetensorsOf(tensors: Record<string, Tensor>): Buffer {
  let bytes = 0;
  const entries = Object.entries(tensors).map(([name, { dims, data }]) => {
    bytes += data.byteLength;
    return [name, { dtype: 'F32', shape: dims, data_offsets: [bytes - data.byteLength, bytes] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const parts = [BigUint64Array.of(BigInt(header.length)), ...Object.values(tensors).map(({ data }) => data)];
  return Buffer.concat(parts.map(({ buffer }) => Buffer.from(buffer)).toSpliced(1, 0, header));
}
