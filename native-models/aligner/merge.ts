import type { Graph, Value } from '../onnx/graph.ts';

/** A squared distance. About half the pairs in ordinary speech are nearer, and fewer in fast speech, which needs its frames. */
const ALIKE = 36;

/**
 * Makes one frame of each pair in `[1, frames, width]` that is alike, as in a pause or a held vowel. The count of frames
 * must be even. `spread` gives every original frame its row of a result, which CTC reads as the same letter held.
 */
export function mergeAlikeFrames(
  graph: Graph,
  x: Value,
  width: number,
): { merged: Value; spread: (rows: Value) => Value } {
  const pair = graph.multiOp('Split', [graph.reshape(x, [-1, 2 * width])], 2, { axis: 1 });
  const distance = graph.op('ReduceSumSquare', [graph.op('Sub', [pair(0), pair(1)])], { axes: [1] });
  const differs = graph.op('Greater', [distance, graph.floats(ALIKE)]);
  const first = graph.op('Where', [differs, pair(0), graph.op('Mean', [pair(0), pair(1)])]);
  const frames = graph.reshape(graph.op('Concat', [first, pair(1)], { axis: 1 }), [1, -1, width]);
  const kept = graph.reshape(
    graph.op('Pad', [graph.cast(differs, 'int64'), graph.ints([0, 1, 0, 0]), graph.ints(1)]),
    [-1],
  );
  const owners = graph.op('Sub', [graph.op('CumSum', [kept, graph.ints(0)]), graph.ints(1)]);
  return {
    merged: graph.op('Compress', [frames, graph.cast(kept, 'bool')], { axis: 1 }),
    spread: (rows) => graph.op('Gather', [rows, owners], { axis: 1 }),
  };
}
