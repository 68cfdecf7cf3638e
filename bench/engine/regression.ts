import { dot, softmax } from '../../core/hearing/linear.ts';

/** One choice among options. `target` is how much of the right answer each option is, and sums to 1. */
export type Choice = { options: number[][]; target: number[] };

const NEWTON_STEPS = 12;

export const yesOrNo = (features: number[], isYes: boolean): Choice => ({
  options: [features, features.map(() => 0)],
  target: isYes ? [1, 0] : [0, 1],
});

/** Softmax regression by Newton's method. `ridge` is the precision of a normal prior on each weight. */
export function fitWeights(choices: readonly Choice[], ridge: number): number[] {
  const size = choices[0]?.options[0]?.length ?? 0;
  let weights = Array<number>(size).fill(0);
  for (let step = 0; step < NEWTON_STEPS; step++) {
    // Each row is one equation: the Hessian's row, then the gradient's entry.
    const system = weights.map((weight, row) =>
      Float64Array.from({ length: size + 1 }, (_, column) =>
        column === size ? ridge * weight : column === row ? ridge : 0,
      ),
    );
    for (const { options, target } of choices) {
      const chances = softmax(options.map((features) => dot(weights, features)));
      const expected = weights.map((_, column) =>
        dot(
          chances,
          options.map((features) => features[column] ?? 0),
        ),
      );
      options.forEach((features, option) => {
        const chance = chances[option] ?? 0;
        const spread = [
          ...features.map((value, column) => chance * (value - (expected[column] ?? 0))),
          chance - (target[option] ?? 0),
        ];
        features.forEach((value, row) => {
          if (value !== 0) addScaled(system[row] as Float64Array, spread, value);
        });
      });
    }
    const change = solve(system);
    // The first steps can overshoot.
    weights = weights.map((weight, index) => weight - (step < 3 ? 0.6 : 1) * (change[index] ?? 0));
  }
  return weights.map((weight) => Math.round(weight * 1000) / 1000);
}

export function addScaled(into: Float64Array, from: ArrayLike<number>, factor: number): void {
  for (let index = 0; index < into.length; index++) into[index] = (into[index] ?? 0) + factor * (from[index] ?? 0);
}

/** One step of Gauss-Jordan elimination, in place: the column becomes 1 in the row of the same index and 0 in the others. */
export function eliminate(system: Float64Array[], column: number): void {
  const pivot = system[column] as Float64Array;
  pivot.set(pivot.map((value) => value / (pivot[column] ?? 1)));
  for (const row of system) if (row !== pivot) addScaled(row, pivot, -(row[column] ?? 0));
}

/** The matrix is positive definite, so it needs no pivoting. */
function solve(system: Float64Array[]): number[] {
  for (const column of system.keys()) eliminate(system, column);
  return system.map((row) => row.at(-1) ?? 0);
}
