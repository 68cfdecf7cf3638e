/** Whisper from samples to readings for a batch of windows, and how both are laid out as numbers. */
import { join } from 'node:path';
import type { Graph, Value } from '../onnx/graph.ts';
import { Layers, type Precision } from '../onnx/layers.ts';
import { Checkpoint } from '../onnx/safetensors.ts';
import { writeForSherpa } from '../onnx/sherpa.ts';
import { EDGE_FRAMES, encoderGraph, WINDOW_FRAMES } from './encoder-graph.ts';
import { FRAME_HOPS, FRAME_SAMPLES, HOP_SAMPLES, melGraph } from './mel-graph.ts';
import { ATTENTION_PEAKS, BEAMS, type SearchResult, searchGraph } from './search-graph.ts';
import { readShape, type WhisperShape } from './shape.ts';

/** `language` is an index into the model's languages. */
export type Window = { samples: Float32Array; language: number };
export type Beam = { tokens: number[]; logProbs: number[] };
export type Answer = {
  beams: Beam[];
  best: number;
  /** For each step of the best beam. */
  attention: { frame: number; weight: number }[][];
  languages: { index: number; logProb: number }[];
  noSpeechLogProb: number;
};

/** Real silence after the audio. The encoder's sampled padding is too coarse to follow the last word directly. */
const TAIL_FRAMES = 23;
const HOPS_PER_FRAME = 2;
/** Steps of a log probability in one nat, and of an attention weight in the whole. */
const STEPS = { cost: 200, weight: 4096 };
/** Nats. Anything less likely is as good as impossible. */
const HIGHEST_COST = 20;
const LANGUAGES_TOLD = 5;

/** The count of windows, then a row for each: its language, its length in frames, and its samples with silence after. */
export function writeRequest(windows: readonly Window[]): Float32Array {
  const framesOf = ({ samples }: Window): number =>
    Math.ceil(samples.length / (HOPS_PER_FRAME * HOP_SAMPLES)) + TAIL_FRAMES;
  const longest = Math.max(...windows.map(framesOf));
  if (longest >= WINDOW_FRAMES) throw new Error('A window is longer than Whisper can hear.');
  const width = 2 + ((longest + EDGE_FRAMES) * HOPS_PER_FRAME + FRAME_HOPS - 1) * HOP_SAMPLES;
  const request = new Float32Array(1 + windows.length * width);
  request[0] = windows.length;
  windows.forEach((window, index) => {
    const row = request.subarray(1 + index * width);
    row.set([window.language, framesOf(window)]);
    // The first frame is centred on the first sample, and Whisper mirrors the audio to fill its other half.
    const mirrored = window.samples.slice(1, 1 + FRAME_SAMPLES / 2).reverse();
    row.set(mirrored, 2 + FRAME_SAMPLES / 2 - mirrored.length);
    row.set(window.samples, 2 + FRAME_SAMPLES / 2);
  });
  return request;
}

export function writeWhisperGraph(
  modelFolder: string,
  folder: string,
  precision: Precision,
  paddingFrames: number,
): void {
  const shape = readShape(modelFolder);
  using checkpoint = new Checkpoint(join(modelFolder, 'model.safetensors'));
  writeForSherpa(folder, (graph, request) => {
    const layers = new Layers(graph, checkpoint, precision);
    const whole = (value: Value): Value => graph.op('Round', [value]);
    const count = graph.cast(whole(graph.slice(request, 0, 0, 1)), 'int64');
    const rows = graph.op('Reshape', [
      graph.slice(request, 0, 1, null),
      graph.op('Concat', [count, graph.ints([-1])], { axis: 0 }),
    ]);
    const hops = graph.reshape(graph.slice(rows, 1, 2, null), [0, -1, HOP_SAMPLES]);
    const audio = encoderGraph(layers, shape, melGraph(layers, hops, shape.num_mel_bins), paddingFrames);
    const result = searchGraph(layers, shape, audio, {
      languages: graph.cast(whole(graph.slice(rows, 1, 0, 1)), 'int64'),
      frames: whole(graph.slice(rows, 1, 1, 2)),
    });
    return whole(composeAnswers(graph, shape, result));
  });
}

const languagesTold = (shape: WhisperShape): number => Math.min(LANGUAGES_TOLD, shape.languages.length);

/** A row for each window. All have room for as many steps as the longest search took. */
function composeAnswers(graph: Graph, shape: WhisperShape, { history, steps, best, opening }: SearchResult): Value {
  const cost = (logProbs: Value): Value =>
    graph.op('Mul', [
      graph.op('Clip', [logProbs, graph.floats(-HIGHEST_COST), graph.floats(0)]),
      graph.floats(-STEPS.cost),
    ]);
  const peaks = graph.op('GatherND', [history, best], { batch_dims: 1 });
  const languages = graph.multiOp(
    'TopK',
    [graph.op('LogSoftmax', [graph.slice(opening, 1, 0, shape.languages.length)]), graph.ints([languagesTold(shape)])],
    2,
  );
  const parts = [
    steps,
    best,
    cost(graph.slice(graph.op('LogSoftmax', [opening]), 1, -1, null)),
    languages(1),
    cost(languages(0)),
    graph.slice(history, 3, 0, 1),
    cost(graph.slice(history, 3, 1, 2)),
    graph.slice(peaks, 2, 2, 2 + ATTENTION_PEAKS),
    graph.op('Mul', [graph.slice(peaks, 2, 2 + ATTENTION_PEAKS, null), graph.floats(STEPS.weight)]),
  ];
  const rows = graph.op(
    'Concat',
    parts.map((part) => graph.reshape(graph.cast(part, 'float32'), [0, -1])),
    { axis: 1 },
  );
  return graph.op('Concat', [graph.cast(graph.size(history, 2), 'float32'), graph.reshape(rows, [-1])], { axis: 0 });
}

export function readAnswers(numbers: readonly number[], shape: WhisperShape): Answer[] {
  let at = 0;
  const take = (count: number): number[] => {
    at += count;
    if (at > numbers.length) throw new Error("Whisper's result is cut short.");
    return numbers.slice(at - count, at);
  };
  const takeRows = (rows: number, width: number): number[][] => Array.from({ length: rows }, () => take(width));
  const logProbOf = (cost = 0): number => -cost / STEPS.cost;
  const [room = 0] = take(1);
  const answers: Answer[] = [];
  while (at < numbers.length) {
    const [steps = 0, best = 0, noSpeechCost] = take(3);
    const [indices = [], languageCosts = []] = takeRows(2, languagesTold(shape));
    const [tokens, costs] = [takeRows(BEAMS, room), takeRows(BEAMS, room)];
    const [frames, weights] = [takeRows(room, ATTENTION_PEAKS), takeRows(room, ATTENTION_PEAKS)];
    answers.push({
      beams: tokens.map((own, beam) => ({
        tokens: own.slice(0, steps),
        logProbs: (costs[beam] ?? []).slice(0, steps).map(logProbOf),
      })),
      best,
      attention: frames
        .slice(0, steps)
        .map((own, step) => own.map((frame, peak) => ({ frame, weight: (weights[step]?.[peak] ?? 0) / STEPS.weight }))),
      languages: indices.map((index, rank) => ({ index, logProb: logProbOf(languageCosts[rank]) })),
      noSpeechLogProb: logProbOf(noSpeechCost),
    });
  }
  return answers;
}
