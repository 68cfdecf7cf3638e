/**
 * sherpa-onnx calls a decoder once for each token and returns nothing but the tokens' names. Our decoder runs the
 * whole search in its first call, keeps the result as a list of small whole numbers in the cache that sherpa-onnx
 * hands back, and then spells it out, one number for each call. Both ends of that message are in this file.
 */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Graph, type Port, type Value, writeModel } from '../onnx/graph.ts';
import { Layers, type Precision } from '../onnx/layers.ts';
import { Checkpoint } from '../onnx/safetensors.ts';
import { encoderGraph } from './encoder-graph.ts';
import { ATTENTION_PEAKS, BEAMS, type SearchResult, searchGraph } from './search-graph.ts';
import { readShape, type WhisperShape } from './shape.ts';

/** The numbers run from 0 to one less than this, which itself ends the message. */
const SYMBOLS = 4096;
/** Steps of a log probability in one nat. */
const COST_STEPS = 200;
const LANGUAGES_TOLD = 5;
/** sherpa-onnx reads at most half this many tokens. The longest message has about 12,400. */
export const MESSAGE_ROOM = 32_768;
/** The start token, the language, the task and "no timestamps". */
const SHERPA_PROMPT_LENGTH = 4;

export const CPU_SETTINGS_FILE = 'cpu.conf';

export type Beam = { tokens: number[]; logProbs: number[] };
export type Message = {
  beams: Beam[];
  best: number;
  /** For each step of the best beam. */
  attention: { frame: number; weight: number }[][];
  languages: { index: number; logProb: number }[];
  noSpeechLogProb: number;
};

export function writeWhisperGraphs(
  modelFolder: string,
  folder: string,
  precision: Precision,
  paddingFrames: number,
): void {
  const shape = readShape(modelFolder);
  using checkpoint = new Checkpoint(join(modelFolder, 'model.safetensors'));
  writeModel(
    folder,
    'encoder',
    (graph) => encoderGraph(new Layers(graph, checkpoint, precision), shape, paddingFrames),
    metadata(shape),
  );
  writeModel(folder, 'decoder', (graph) => speller(new Layers(graph, checkpoint, precision), shape));
  const names = Array.from({ length: SYMBOLS }, (_, symbol) => `${btoa(String(symbol))} ${symbol}\n`);
  writeFileSync(join(folder, 'tokens.txt'), names.join(''));
  // Every window has another length, so ONNX Runtime's plan for one only holds memory. (A `SessionConfig.` key in this
  // file crashes sherpa-onnx 2.0.3.)
  writeFileSync(join(folder, CPU_SETTINGS_FILE), 'EnableMemPattern=0\n');
}

/** Describes the message's alphabet, not Whisper's. A language's token is its index. */
function metadata(shape: WhisperShape): Record<string, string | number> {
  const unused = SYMBOLS + 1;
  return {
    model_type: 'whisper-wordclock',
    n_mels: shape.num_mel_bins,
    n_text_layer: 1,
    n_text_state: 1,
    n_text_ctx: MESSAGE_ROOM,
    n_vocab: SYMBOLS + 1,
    eot: SYMBOLS,
    is_multilingual: 1,
    sot_sequence: [unused, 0, unused].join(),
    all_language_tokens: shape.languages.map((_, index) => index).join(),
    all_language_codes: shape.languages.join(),
    ...Object.fromEntries(
      ['sot', 'blank_id', 'translate', 'transcribe', 'no_timestamps', 'no_speech'].map((key) => [key, unused]),
    ),
  };
}

function speller(layers: Layers, shape: WhisperShape): Port[] {
  const { graph } = layers;
  const tokens = graph.reshape(graph.input('int64', 'tokens'), [-1]);
  const kept = graph.input('float32', 'self_k');
  graph.input('float32', 'self_v');
  const encoded = graph.input(layers.element, 'cross_k');
  const bias = graph.input('float32', 'cross_v');
  const offset = graph.input('int64', 'offset');
  const message = graph.op('If', [graph.op('Equal', [offset, graph.ints(0)])], {
    then_branch: graph.subgraph((first) => {
      const result = searchGraph(layers.within(first), shape, encoded, bias, first.slice(tokens, 0, 1, 2));
      return [[compose(first, shape, result), 'float32']];
    }),
    else_branch: graph.subgraph((later) => [[later.op('Identity', [kept]), 'float32']]),
  });
  const at = graph.op('Sub', [graph.op('Add', [offset, graph.size(tokens, 0)]), graph.ints(SHERPA_PROMPT_LENGTH)]);
  const symbol = graph.op('Gather', [message, at]);
  const alphabet = graph.floats(
    Array.from({ length: SYMBOLS + 1 }, (_, value) => value),
    [1, 1, SYMBOLS + 1],
  );
  const logits = graph.op('Neg', [graph.op('Abs', [graph.op('Sub', [alphabet, symbol])])]);
  return [
    [logits, 'float32'],
    [message, 'float32'],
    [graph.op('Identity', [symbol]), 'float32'],
  ];
}

function compose(graph: Graph, shape: WhisperShape, { history, best, opening }: SearchResult): Value {
  const scaled = (value: Value, factor: number): Value => graph.op('Mul', [value, graph.floats(factor)]);
  const tokens = graph.slice(history, 2, 0, 1);
  const high = graph.op('Floor', [scaled(tokens, 1 / SYMBOLS)]);
  const peaks = graph.op('Gather', [history, best]);
  const told = graph.ints([Math.min(LANGUAGES_TOLD, shape.languages.length)]);
  const languages = graph.multiOp(
    'TopK',
    [graph.op('LogSoftmax', [graph.slice(opening, 0, 0, shape.languages.length)]), told],
    2,
  );
  const parts = [
    graph.size(history, 1),
    best,
    scaled(graph.slice(graph.op('LogSoftmax', [opening]), 0, -1, null), -COST_STEPS),
    told,
    languages(1),
    scaled(languages(0), -COST_STEPS),
    high,
    graph.op('Sub', [tokens, scaled(high, SYMBOLS)]),
    scaled(graph.slice(history, 2, 1, 2), -COST_STEPS),
    graph.slice(peaks, 2, 2, 2 + ATTENTION_PEAKS),
    scaled(graph.slice(peaks, 2, 2 + ATTENTION_PEAKS, null), SYMBOLS),
  ];
  const numbers = graph.op(
    'Concat',
    parts.map((part) => graph.reshape(graph.cast(part, 'float32'), [-1])),
    { axis: 0 },
  );
  const bounded = graph.op('Clip', [numbers, graph.floats(0), graph.floats(SYMBOLS - 1)]);
  return graph.op('Concat', [bounded, graph.floats([SYMBOLS])], { axis: 0 });
}

export function readMessage(symbols: readonly string[]): Message {
  let at = 0;
  const take = (count: number): number[] => {
    at += count;
    // When ONNX Runtime throws, as it does when memory runs out, sherpa-onnx logs it and returns no tokens.
    if (at > symbols.length) throw new Error('Whisper stopped without a result. Memory may be short.');
    return symbols.slice(at - count, at).map(Number);
  };
  const logProbs = (count: number): number[] => take(count).map((cost) => -cost / COST_STEPS);
  const [steps = 0, best = 0] = take(2);
  const [noSpeechLogProb = 0] = logProbs(1);
  const [told = 0] = take(1);
  const [indices, languageLogProbs] = [take(told), logProbs(told)];
  const [high, low, tokenLogProbs] = [take(BEAMS * steps), take(BEAMS * steps), logProbs(BEAMS * steps)];
  const [frames, weights] = [take(steps * ATTENTION_PEAKS), take(steps * ATTENTION_PEAKS)];
  const tokens = low.map((value, index) => value + SYMBOLS * (high[index] ?? 0));
  const peaks = frames.map((frame, index) => ({ frame, weight: (weights[index] ?? 0) / SYMBOLS }));
  const row = <Item>(items: Item[], index: number, width: number): Item[] =>
    items.slice(index * width, (index + 1) * width);
  return {
    beams: Array.from({ length: BEAMS }, (_, beam) => ({
      tokens: row(tokens, beam, steps),
      logProbs: row(tokenLogProbs, beam, steps),
    })),
    best,
    attention: Array.from({ length: steps }, (_, step) => row(peaks, step, ATTENTION_PEAKS)),
    languages: indices.map((index, rank) => ({ index, logProb: languageLogProbs[rank] ?? 0 })),
    noSpeechLogProb,
  };
}
