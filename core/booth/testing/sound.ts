import { splitWords } from '../../text/terms.ts';

export const QUIET = 0.001;

/** Runs of 20 ms frames: speech for a positive count, and a quiet room for a negative one. */
export function sound(...runs: number[]) {
  const levels = runs.flatMap((count) => Array(Math.abs(count)).fill(count > 0 ? 0.1 : QUIET));
  return new Float32Array(levels.length * 320).map((_, at) => levels[Math.floor(at / 320)] * (at % 2 ? 1 : -1));
}

export const wordsIn = (text: string) =>
  splitWords(text).map((word, at) => ({ text: word, startMs: at, endMs: at + 1, confidence: 1, attached: false }));
