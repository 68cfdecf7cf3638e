/**
 * Runs a graph of ours in sherpa-onnx, with any numbers in and whole numbers out. Both ends of each are in this file.
 *
 * sherpa-onnx's Whisper recogniser takes one window at a time, searches greedily and returns no probabilities. Its
 * Omnilingual CTC recogniser hands a waveform to one graph and returns each output row's likeliest token. So the
 * request goes in as the waveform, and the answer comes out as rows that spell it.
 */
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { MODEL_SAMPLE_RATE_HZ } from '../../core/transcript.ts';
import { type Graph, type Value, writeModel } from './graph.ts';

/** The part of sherpa-onnx-node that is used. It ships no types. */
type Stream = { acceptWaveform(wave: { samples: Float32Array; sampleRate: number }): void };
type Recognizer = { createStream(): Stream; decodeAsync(stream: Stream): Promise<{ tokens: string[] }> };
type Sherpa = { OfflineRecognizer: { createAsync(config: object): Promise<Recognizer> } };

export type SherpaSetup = {
  graphFolder: string;
  threads: number;
  /** A copy of sherpa-onnx's addon that lies beside the CUDA libraries, or null for the CPU. */
  cudaAddon: string | null;
};

/** sherpa-onnx shifts and scales a waveform. These come first, so that the graph can see how and undo it. */
const YARDSTICK = [0, 1];
const BASE = 32;
const DIGITS = 4;
/** CTC drops token 0 and any token that repeats the last, so odd and even places have tokens of their own. */
const TOKENS = 1 + 2 * BASE;
const MODEL = 'model';
const SETTINGS_FILE = 'session.conf';

/** `answer` is given the request as a vector, and returns one of whole numbers from 0 to 2^20 - 1, in float32. */
export function writeForSherpa(folder: string, answer: (graph: Graph, request: Value) => Value): void {
  writeModel(folder, MODEL, (graph) => {
    const waveform = graph.reshape(graph.input('float32', 'waveform'), [-1]);
    const shifted = graph.op('Sub', [waveform, graph.slice(waveform, 0, 0, 1)]);
    const request = graph.op('Div', [graph.slice(shifted, 0, YARDSTICK.length, null), graph.slice(shifted, 0, 1, 2)]);
    return [[spell(graph, answer(graph, request)), 'float32', [1, null, TOKENS]]];
  });
  writeFileSync(
    join(folder, 'tokens.txt'),
    countTo(TOKENS)
      .map((token) => `${token} ${token}\n`)
      .join(''),
  );
  // Every request has another length, so ONNX Runtime's plan for one only holds memory. (A `SessionConfig.` key in this
  // file crashes sherpa-onnx 2.0.3.)
  writeFileSync(join(folder, SETTINGS_FILE), 'EnableMemPattern=0\n');
}

function spell(graph: Graph, numbers: Value): Value {
  const over = (value: Value, divisor: Value): Value => graph.op('Floor', [graph.op('Div', [value, divisor])]);
  const base = graph.floats(BASE);
  const places = countTo(DIGITS);
  const upper = over(graph.reshape(numbers, [-1, 1]), graph.floats(places.map((place) => BASE ** place)));
  const digits = graph.op('Sub', [upper, graph.op('Mul', [over(upper, base), base])]);
  const tokens = graph.op('Add', [digits, graph.floats(places.map((place) => 1 + BASE * (place % 2)))]);
  return graph.cast(graph.op('Equal', [graph.reshape(tokens, [1, -1, 1]), graph.floats(countTo(TOKENS))]), 'float32');
}

/** Changes the working folder, so it is for a worker process only. Requests may overlap. */
export async function loadInSherpa({
  graphFolder,
  threads,
  cudaAddon,
}: SherpaSetup): Promise<(request: Float32Array) => Promise<number[]>> {
  // Loaders reuse a library that is already open under the same name, so the package then binds to the CUDA build.
  if (cudaAddon) process.dlopen({ exports: {} }, cudaAddon);
  const sherpa: Sherpa = createRequire(import.meta.url)('sherpa-onnx-node');
  // Bare names keep sherpa-onnx clear of paths that Windows' narrow file functions cannot spell.
  process.chdir(graphFolder);
  const recognizer = await sherpa.OfflineRecognizer.createAsync({
    modelConfig: {
      omnilingual: { model: `${MODEL}.onnx` },
      tokens: 'tokens.txt',
      numThreads: threads,
      provider: `${cudaAddon ? 'cuda' : 'cpu'}:${SETTINGS_FILE}`,
    },
  });
  return async (request) => {
    const samples = new Float32Array(YARDSTICK.length + request.length);
    samples.set(YARDSTICK);
    samples.set(request, YARDSTICK.length);
    const stream = recognizer.createStream();
    stream.acceptWaveform({ samples, sampleRate: MODEL_SAMPLE_RATE_HZ });
    const { tokens } = await recognizer.decodeAsync(stream);
    if (tokens.length === 0 || tokens.length % DIGITS > 0) throw new Error('The model stopped without a result.');
    return countTo(tokens.length / DIGITS).map((index) =>
      tokens
        .slice(index * DIGITS, (index + 1) * DIGITS)
        .reduceRight((number, token) => number * BASE + ((Number(token) - 1) % BASE), 0),
    );
  };
}

const countTo = (length: number): number[] => Array.from({ length }, (_, index) => index);
