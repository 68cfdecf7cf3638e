import type { Element, Graph, Port, Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';
import { audioMemory, decoderStep, type Memory } from './decoder-graph.ts';
import type { WhisperShape } from './shape.ts';

/** At least 4, because the prompt's tokens take the beams' rows in the first step. */
export const BEAMS = 4;
/** Attention is sharp: this many frames of each token carry what is needed to time it. */
export const ATTENTION_PEAKS = 8;

/** A beam is abandoned once it trails a finished one by this many nats. */
const BEAM_SLACK = 3;
/** Nats credited for each token, so that a beam cannot win by skipping a sentence. Ranking by the mean was a point worse. */
const TOKEN_CREDIT = 0.25;
/** Past these rates the model is looping. Scripts such as Devanagari need several tokens for each letter. */
const TOKENS_PER_SECOND = { english: 9, other: 25 };
const SPARE_TOKENS = 12;
const MAX_TOKENS = 440;
const FRAMES_PER_SECOND = 50;
/** Stands for a log of zero, and still fits in fp16. */
const NEVER = -30_000;

export type SearchResult = {
  /** `[beams, steps, 2 + 2 × peaks]`: token, log probability, the peaks' frames, their weights. */
  history: Value;
  /** The likeliest beam, finished ones first. */
  best: Value;
  /** Logits after the start token, for the tokens between it and "no timestamps": languages first, "no speech" last. */
  opening: Value;
};

/** Beam search as an ONNX Loop. sherpa-onnx's own search is greedy and returns no probabilities. */
export function searchGraph(
  layers: Layers,
  shape: WhisperShape,
  encoded: Value,
  taggedBias: Value,
  language: Value,
): SearchResult {
  const { graph } = layers;
  const heardFrames = graph.slice(taggedBias, 0, -1, null);
  const heardCount = graph.cast(heardFrames, 'int64');
  const audioBias = graph.cast(graph.slice(taggedBias, 0, 0, -1), layers.element);
  const audio = audioMemory(layers, shape, encoded);
  const { start, startRow } = firstState(layers, shape, language);

  const body = graph.subgraph((step) => {
    step.loopInputs();
    const [tokens = '', positions = '', ancestry = '', scores = '', lengths = '', history = '', ...caches] = start.map(
      ([, element]) => step.input(element),
    );
    const past = audio.map(
      (_, layer): Memory => ({ keys: caches[2 * layer] ?? '', values: caches[2 * layer + 1] ?? '' }),
    );
    const { logits, present, attention } = decoderStep(layers.within(step), shape, {
      tokens,
      positions,
      ancestry: step.cast(ancestry, layers.element),
      past,
      audio,
      audioBias,
    });
    const next = extendBeams(step, shape, logits, tokens, scores);
    const inherit = (value: Value): Value => step.op('Gather', [value, next.parents]);
    const nextLengths = inherit(
      step.op('Add', [lengths, step.cast(step.op('Not', [isEnd(step, shape, tokens)]), 'float32')]),
    );
    const peaks = step.multiOp(
      'TopK',
      [inherit(step.slice(attention, 1, 0, heardCount)), step.ints([ATTENTION_PEAKS])],
      2,
    );
    const record = [next.tokens, next.logProbs, peaks(1), peaks(0)].map((part) =>
      step.reshape(step.cast(part, 'float32'), [BEAMS, 1, -1]),
    );
    const itself = step.floats(
      square((row, column) => row === column),
      [BEAMS, BEAMS],
    );
    const opening = step.slice(
      step.op('Gather', [logits, step.ints(startRow)]),
      0,
      shape.decoder_start_token_id + 1,
      shape.no_timestamps_token_id,
    );
    return [
      [isWorthGoingOn(step, isEnd(step, shape, next.tokens), next.scores, nextLengths), 'bool'],
      [next.tokens, 'int64'],
      [step.op('Add', [inherit(positions), step.ints(1)]), 'int64'],
      [step.op('Concat', [inherit(ancestry), itself], { axis: 1 }), 'float32'],
      [next.scores, 'float32'],
      [nextLengths, 'float32'],
      [step.op('Concat', [inherit(history), step.op('Concat', record, { axis: 2 })], { axis: 1 }), 'float32'],
      ...present.flatMap(({ keys, values }): Port[] => [
        [keys, layers.element],
        [values, layers.element],
      ]),
      [opening, 'float32'],
    ];
  });

  const rates = shape.languages.map(
    (code) => TOKENS_PER_SECOND[code === 'en' ? 'english' : 'other'] / FRAMES_PER_SECOND,
  );
  const allowance = graph.op('Mul', [heardFrames, graph.op('Gather', [graph.floats(rates), language])]);
  const limit = graph.op('Min', [graph.op('Add', [allowance, graph.floats(SPARE_TOKENS)]), graph.floats(MAX_TOKENS)]);
  const inputs = [
    graph.reshape(graph.cast(limit, 'int64'), []),
    graph.tensor('bool', [], Uint8Array.of(1)),
    ...start.map(([value]) => value),
  ];
  const last = graph.multiOp('Loop', inputs, start.length + 1, { body });
  const merit = graph.op('Add', [last(3), graph.op('Mul', [last(4), graph.floats(TOKEN_CREDIT)])]);
  // Whether there is speech at all is judged elsewhere, so an empty reading does not compete.
  const isWhole = graph.op('And', [isEnd(graph, shape, last(0)), graph.op('Greater', [last(4), graph.floats(1)])]);
  const ranking = graph.op('Where', [isWhole, merit, graph.op('Add', [merit, graph.floats(NEVER / 10)])]);
  return {
    history: last(5),
    best: graph.op('ArgMax', [ranking]),
    opening: graph.op('Gather', [last(start.length), graph.ints(0)]),
  };
}

/** The prompt fills the last rows, and only the very last is allowed descendants. */
function firstState(layers: Layers, shape: WhisperShape, language: Value): { start: Port[]; startRow: number } {
  const { graph, element } = layers;
  const opener = shape.decoder_start_token_id;
  const task =
    shape.lang_to_id && shape.task_to_id
      ? [graph.op('Add', [language, graph.ints(opener + 1)]), graph.ints([shape.task_to_id.transcribe])]
      : [];
  const startRow = BEAMS - task.length - 2;
  const prompt = [graph.ints(Array(startRow + 1).fill(opener)), ...task, graph.ints([shape.no_timestamps_token_id])];
  const rows = Array.from({ length: BEAMS }, (_, row) => row);
  const empty = (type: Element, dims: number[]): Port => [graph.tensor(type, dims, new Uint8Array()), type];
  const heads = shape.decoder_attention_heads;
  const size = shape.d_model / heads;
  const start: Port[] = [
    [graph.op('Concat', prompt, { axis: 0 }), 'int64'],
    [graph.ints(rows.map((row) => Math.max(0, row - startRow))), 'int64'],
    [
      graph.floats(
        square((row, column) => column === row || (column >= startRow && column < row)),
        [BEAMS, BEAMS],
      ),
      'float32',
    ],
    [graph.floats(rows.map((row) => (row === BEAMS - 1 ? 0 : NEVER))), 'float32'],
    [graph.floats(rows.map(() => 0)), 'float32'],
    empty('float32', [BEAMS, 0, 2 + 2 * ATTENTION_PEAKS]),
  ];
  for (let layer = 0; layer < shape.decoder_layers; layer++)
    start.push(empty(element, [heads, size, 0]), empty(element, [heads, 0, size]));
  return { start, startRow };
}

/** The best continuations of all beams. A finished beam's only continuation is to stay finished, at no cost. */
function extendBeams(
  graph: Graph,
  shape: WhisperShape,
  logits: Value,
  tokens: Value,
  scores: Value,
): Record<'parents' | 'tokens' | 'logProbs' | 'scores', Value> {
  const suppression = new Float32Array(shape.vocab_size).fill(NEVER, shape.eos_token_id + 1);
  for (const token of shape.suppress_tokens ?? []) suppression[token] = NEVER;
  const logProbs = graph.op('LogSoftmax', [
    graph.op('Add', [logits, graph.tensor('float32', [shape.vocab_size], suppression)]),
  ]);
  const top = graph.multiOp('TopK', [logProbs, graph.ints([BEAMS])], 2);
  const finished = graph.reshape(isEnd(graph, shape, tokens), [BEAMS, 1]);
  const gains = graph.op('Where', [finished, graph.floats([0, ...Array(BEAMS - 1).fill(NEVER)]), top(0)]);
  const candidates = graph.op('Where', [finished, graph.ints(shape.eos_token_id), top(1)]);
  const totals = graph.reshape(graph.op('Add', [graph.reshape(scores, [BEAMS, 1]), gains]), [-1]);
  const kept = graph.multiOp('TopK', [totals, graph.ints([BEAMS])], 2);
  const pick = (table: Value): Value => graph.op('Gather', [graph.reshape(table, [-1]), kept(1)]);
  return {
    parents: graph.op('Div', [kept(1), graph.ints(BEAMS)]),
    tokens: pick(candidates),
    logProbs: pick(gains),
    scores: kept(0),
  };
}

/** Means are compared, not sums: a sum would favour a beam that gave up early. */
function isWorthGoingOn(graph: Graph, finished: Value, scores: Value, lengths: Value): Value {
  const never = graph.floats(NEVER);
  const highest = (means: Value): Value => graph.op('ReduceMax', [means], { keepdims: 0 });
  const hope = graph.op('Div', [graph.op('Add', [scores, graph.floats(BEAM_SLACK)]), lengths]);
  const done = graph.op('Div', [scores, lengths]);
  return graph.op('Greater', [
    highest(graph.op('Where', [finished, never, hope])),
    highest(graph.op('Where', [finished, done, never])),
  ]);
}

const isEnd = (graph: Graph, shape: WhisperShape, tokens: Value): Value =>
  graph.op('Equal', [tokens, graph.ints(shape.eos_token_id)]);

const square = (sees: (row: number, column: number) => boolean): number[] =>
  Array.from({ length: BEAMS * BEAMS }, (_, at) => (sees(Math.floor(at / BEAMS), at % BEAMS) ? 0 : NEVER));
