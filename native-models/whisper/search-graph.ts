import { TOKEN_CREDIT } from '../../core/hearing/reading.ts';
import type { Graph, Port, Value } from '../onnx/graph.ts';
import type { Layers } from '../onnx/layers.ts';
import { decoderStep, type Memory } from './decoder-graph.ts';
import type { EncodedAudio } from './encoder-graph.ts';
import { listenTo } from './listening.ts';
import { headSize, type WhisperShape } from './shape.ts';

/** At least 4, because the prompt's tokens take the beams' rows in the first step. */
export const BEAMS = 4;
/** Attention is sharp: this many frames of each token carry what is needed to time it. */
export const ATTENTION_PEAKS = 8;

/** A beam is abandoned once it trails a finished one by this many nats. */
const BEAM_SLACK = 3;
/** Past these rates the model is looping. Scripts such as Devanagari need several tokens for each letter. */
const TOKENS_PER_SECOND = { english: 9, other: 25 };
const SPARE_TOKENS = 12;
const MAX_TOKENS = 440;
const FRAMES_PER_SECOND = 50;
/** Stands for a log of zero, and still fits in fp16. */
const NEVER = -30_000;

/** Both are `[windows, 1]`: the index of each window's language, and how many of its frames are not padding. */
export type Windows = { languages: Value; frames: Value };

export type SearchResult = {
  /** `[windows, beams, steps, 2 + 2 × peaks]`: token, log probability, the peaks' frames, their weights. */
  history: Value;
  /** `[windows, 1]`. A window's history means nothing past its own count of steps. */
  steps: Value;
  /** `[windows, 1]`: the likeliest beam, finished ones first. */
  best: Value;
  /** Logits after the start token, for the tokens between it and "no timestamps": languages first, "no speech" last. */
  opening: Value;
};

/** `[windows, beams]` each. */
type Beams = Record<'tokens' | 'scores' | 'lengths', Value>;

/** Beam search as an ONNX Loop, over all windows at once. One that is done stands still until the last is. */
export function searchGraph(
  layers: Layers,
  shape: WhisperShape,
  encoded: EncodedAudio,
  windows: Windows,
): SearchResult {
  const { graph } = layers;
  const audio = listenTo(layers, shape, encoded);
  const { start, startRow } = firstState(layers, shape, windows.languages);
  const limits = stepLimits(graph, shape, windows);
  const isHeard = graph.op('Less', [graph.countAlong(encoded.encoded, 1), graph.reshape(windows.frames, [-1, 1, 1])]);
  const heardMask = graph.cast(isHeard, 'float32');

  const body = graph.subgraph((step) => {
    step.loopInputs();
    const [
      tokens = '',
      scores = '',
      lengths = '',
      history = '',
      steps = '',
      going = '',
      positions = '',
      ancestry = '',
      ...caches
    ] = start.map(([, element]) => step.input(element));
    const past = audio.map(
      (_, layer): Memory => ({ keys: caches[2 * layer] ?? '', values: caches[2 * layer + 1] ?? '' }),
    );
    const { logits, present, attention } = decoderStep(layers.within(step), shape, {
      tokens,
      positions,
      ancestry: step.cast(step.reshape(ancestry, [0, 1, BEAMS, -1]), layers.element),
      past,
      audio,
    });
    const { next, logProbs, inherit } = extendBeams(step, shape, logits, { tokens, scores, lengths }, going);
    const peaks = step.multiOp(
      'TopK',
      [inherit(step.op('Mul', [attention, heardMask])), step.ints([ATTENTION_PEAKS])],
      2,
    );
    const record = [next.tokens, logProbs, peaks(1), peaks(0)].map((part) =>
      step.reshape(step.cast(part, 'float32'), [0, BEAMS, 1, -1]),
    );
    const itself = forEachWindow(
      step,
      tokens,
      mask(step, (row, column) => row === column),
      [BEAMS, BEAMS],
    );
    const nextSteps = step.op('Add', [steps, step.cast(going, 'float32')]);
    const goingOn = step.op('And', [isWorthGoingOn(step, shape, next), step.op('Less', [nextSteps, limits])]);
    const opening = step.slice(
      step.op('Gather', [logits, step.ints(startRow)], { axis: 1 }),
      1,
      shape.decoder_start_token_id + 1,
      shape.no_timestamps_token_id,
    );
    return [
      [step.cast(step.op('ReduceMax', [step.cast(goingOn, 'float32')], { keepdims: 0 }), 'bool'), 'bool'],
      [next.tokens, 'int64'],
      [next.scores, 'float32'],
      [next.lengths, 'float32'],
      [step.op('Concat', [inherit(history), step.op('Concat', record, { axis: 3 })], { axis: 2 }), 'float32'],
      [nextSteps, 'float32'],
      [goingOn, 'bool'],
      [step.op('Add', [inherit(positions), step.ints(1)]), 'int64'],
      [step.op('Concat', [inherit(ancestry), itself], { axis: 2 }), 'float32'],
      ...present.flatMap(({ keys, values }): Port[] => [
        [keys, layers.element],
        [values, layers.element],
      ]),
      [opening, 'float32'],
    ];
  });

  const inputs = [graph.ints(MAX_TOKENS), graph.tensor('bool', [], Uint8Array.of(1)), ...start.map(([value]) => value)];
  const last = graph.multiOp('Loop', inputs, start.length + 1, { body });
  return {
    history: last(3),
    steps: last(4),
    best: bestBeam(graph, shape, { tokens: last(0), scores: last(1), lengths: last(2) }),
    opening: graph.op('Gather', [last(start.length), graph.ints(0)]),
  };
}

function stepLimits(graph: Graph, shape: WhisperShape, { languages, frames }: Windows): Value {
  const rates = shape.languages.map(
    (code) => TOKENS_PER_SECOND[code === 'en' ? 'english' : 'other'] / FRAMES_PER_SECOND,
  );
  const allowance = graph.op('Mul', [frames, graph.op('Gather', [graph.floats(rates), languages])]);
  return graph.op('Add', [graph.op('Floor', [allowance]), graph.floats(SPARE_TOKENS)]);
}

/** The prompt fills the last rows, and only the very last is allowed descendants. */
function firstState(layers: Layers, shape: WhisperShape, languages: Value): { start: Port[]; startRow: number } {
  const { graph, element } = layers;
  const each = (value: Value, ...dims: number[]): Value => forEachWindow(graph, languages, value, dims);
  const opener = shape.decoder_start_token_id;
  const task =
    shape.lang_to_id && shape.task_to_id
      ? [graph.op('Add', [languages, graph.ints(opener + 1)]), each(graph.ints(shape.task_to_id.transcribe), 1)]
      : [];
  const startRow = BEAMS - task.length - 2;
  const prompt = [each(graph.ints(opener), startRow + 1), ...task, each(graph.ints(shape.no_timestamps_token_id), 1)];
  const rows = Array.from({ length: BEAMS }, (_, row) => row);
  const promptMask = mask(graph, (row, column) => column === row || (column >= startRow && column < row));
  const zero = layers.constant({ dims: [], data: Float32Array.of(0) });
  const emptyCache: Port = [each(zero, shape.decoder_attention_heads, 0, headSize(shape)), element];
  const start: Port[] = [
    [graph.op('Concat', prompt, { axis: 1 }), 'int64'],
    [each(graph.floats(rows.map((row) => (row === BEAMS - 1 ? 0 : NEVER))), BEAMS), 'float32'],
    [each(graph.floats(0), BEAMS), 'float32'],
    [each(graph.floats(0), BEAMS, 0, 2 + 2 * ATTENTION_PEAKS), 'float32'],
    [each(graph.floats(0), 1), 'float32'],
    [each(graph.tensor('bool', [], Uint8Array.of(1)), 1), 'bool'],
    [each(graph.ints(rows.map((row) => Math.max(0, row - startRow))), BEAMS), 'int64'],
    [each(promptMask, BEAMS, BEAMS), 'float32'],
    ...Array<Port>(2 * shape.decoder_layers).fill(emptyCache),
  ];
  return { start, startRow };
}

/**
 * The best continuations of each window's beams. A beam that is finished, or whose window is, can only stay as it is,
 * at no cost. `inherit` gives each new beam its parent's part of a `[windows, beams, …]`.
 */
function extendBeams(
  graph: Graph,
  shape: WhisperShape,
  logits: Value,
  { tokens, scores, lengths }: Beams,
  going: Value,
): { next: Beams; logProbs: Value; inherit: (value: Value) => Value } {
  const suppression = new Float32Array(shape.vocab_size).fill(NEVER, shape.eos_token_id + 1);
  for (const token of shape.suppress_tokens ?? []) suppression[token] = NEVER;
  const logProbs = graph.op('LogSoftmax', [
    graph.op('Add', [logits, graph.tensor('float32', [shape.vocab_size], suppression)]),
  ]);
  const top = graph.multiOp('TopK', [logProbs, graph.ints([BEAMS])], 2);
  const column = (value: Value): Value => graph.reshape(value, [0, BEAMS, 1]);
  const flat = (value: Value): Value => graph.reshape(value, [0, -1]);
  const grows = graph.op('And', [going, graph.op('Not', [isEnd(graph, shape, tokens)])]);
  const gains = graph.op('Where', [column(grows), top(0), graph.floats([0, ...Array(BEAMS - 1).fill(NEVER)])]);
  const candidates = graph.op('Where', [column(grows), top(1), column(tokens)]);
  const kept = graph.multiOp('TopK', [flat(graph.op('Add', [column(scores), gains])), graph.ints([BEAMS])], 2);
  const pick = (table: Value): Value => graph.op('GatherElements', [flat(table), kept(1)], { axis: 1 });
  const parents = column(graph.op('Div', [kept(1), graph.ints(BEAMS)]));
  const inherit = (value: Value): Value => graph.op('GatherND', [value, parents], { batch_dims: 1 });
  const longer = inherit(graph.op('Add', [lengths, graph.cast(grows, 'float32')]));
  return { next: { tokens: pick(candidates), scores: kept(0), lengths: longer }, logProbs: pick(gains), inherit };
}

/**
 * Means are compared, not sums: a sum would favour a beam that gave up early. A beam that repeats itself is followed
 * too, since so is a line that is read ten times.
 */
function isWorthGoingOn(graph: Graph, shape: WhisperShape, { tokens, scores, lengths }: Beams): Value {
  const finished = isEnd(graph, shape, tokens);
  const never = graph.floats(NEVER);
  const highest = (means: Value): Value => graph.op('ReduceMax', [means], { axes: [1] });
  const hope = graph.op('Div', [graph.op('Add', [scores, graph.floats(BEAM_SLACK)]), lengths]);
  const done = graph.op('Div', [scores, lengths]);
  return graph.op('Greater', [
    highest(graph.op('Where', [finished, never, hope])),
    highest(graph.op('Where', [finished, done, never])),
  ]);
}

function bestBeam(graph: Graph, shape: WhisperShape, { tokens, scores, lengths }: Beams): Value {
  const merit = graph.op('Add', [scores, graph.op('Mul', [lengths, graph.floats(TOKEN_CREDIT)])]);
  // Whether there is speech at all is judged elsewhere, so an empty reading does not compete.
  const isWhole = graph.op('And', [isEnd(graph, shape, tokens), graph.op('Greater', [lengths, graph.floats(1)])]);
  const ranking = graph.op('Where', [isWhole, merit, graph.op('Add', [merit, graph.floats(NEVER / 10)])]);
  return graph.op('ArgMax', [ranking], { axis: 1 });
}

const isEnd = (graph: Graph, shape: WhisperShape, tokens: Value): Value =>
  graph.op('Equal', [tokens, graph.ints(shape.eos_token_id)]);

/** `value` spread to `[windows, ...dims]`, with as many windows as `batch` has. */
const forEachWindow = (graph: Graph, batch: Value, value: Value, dims: number[]): Value =>
  graph.op('Expand', [value, graph.op('Concat', [graph.size(batch, 0), graph.ints(dims)], { axis: 0 })]);

const mask = (graph: Graph, sees: (row: number, column: number) => boolean): Value =>
  graph.floats(
    Array.from({ length: BEAMS * BEAMS }, (_, at) => (sees(Math.floor(at / BEAMS), at % BEAMS) ? 0 : NEVER)),
    [BEAMS, BEAMS],
  );
