import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codesOf, commonLength, partialRatio, ratio, tokenSortRatio } from './fuzzy.ts';

test("the three scores are RapidFuzz's", () => {
  const vectors = readFileSync(new URL('golden/rapidfuzz-vectors.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  expect(vectors).toHaveLength(400);
  for (const row of vectors) {
    const { a, b, ...scores } = JSON.parse(row);
    expect(ratio(codesOf(a), codesOf(b)), row).toBeCloseTo(scores.ratio, 9);
    expect(tokenSortRatio(a, b), row).toBeCloseTo(scores.token_sort_ratio, 9);
    expect(partialRatio(codesOf(a), codesOf(b)), row).toBeCloseTo(scores.partial_ratio, 9);
  }
});

function slowCommonLength(a: number[], b: number[]) {
  let row = new Array(b.length + 1).fill(0);
  for (const code of a) {
    const next = [0];
    for (const [index, other] of b.entries())
      next.push(code === other ? row[index] + 1 : Math.max(row[index + 1], next[index]));
    row = next;
  }
  return row[b.length];
}

const codes = fc.array(fc.constantFrom(97, 98, 99, 0x3042, 0x1f3a3), { maxLength: 140, size: 'max' });

test('the bit-parallel subsequence is exact across 32-letter blocks', () => {
  fc.assert(
    fc.property(codes, codes, (a, b) => commonLength(a, b) === slowCommonLength(a, b)),
    { seed: 1, numRuns: 300 },
  );
});

test('skipping windows never skips the best one', () => {
  fc.assert(
    fc.property(codes, codes, (a, b) => {
      fc.pre(a.length > 0 && a.length < b.length);
      const windows = Array.from({ length: a.length + b.length }, (_, end) =>
        b.slice(Math.max(0, end - a.length), end),
      );
      expect(partialRatio(a, b)).toBeCloseTo(Math.max(...windows.map((window) => ratio(a, window))), 9);
    }),
    { seed: 2, numRuns: 200 },
  );
});
