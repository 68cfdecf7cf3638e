import { ALPHABET, packFrames } from '../acoustics.ts';
import type { Reading, WhisperResult } from '../reading.ts';

/** Scores in which the aligner surely heard `frames`, one symbol for each 20 ms, with `_` for none. */
export function acousticsOf(frames: string) {
  const rows = [...frames].flatMap((heard) =>
    [...ALPHABET].map((_, symbol) => (symbol === ALPHABET.indexOf(heard) ? -0.01 : -10)),
  );
  return packFrames(Float32Array.from(rows));
}

export const gap = (frames: number) => '_'.repeat(frames);

/** A buzz in each span, and near silence between them. */
export function soundIn(durationMs: number, ...spans: [startMs: number, endMs: number][]) {
  return new Float32Array(durationMs * 16).map((_, at) => {
    const isOn = spans.some(([startMs, endMs]) => at >= startMs * 16 && at < endMs * 16);
    return (isOn ? 0.3 : 0.0002) * ((at % 100) / 50 - 1);
  });
}

export const readingOf = (text: string, logProb = -0.5, finished = true): Reading => ({
  pieces: (text.match(/ ?[\p{L}\p{N}']+|./gu) ?? []).map((piece) => ({ text: piece, logProbs: [-0.05], peaks: [] })),
  logProb,
  finished,
});

export const whisperSaid = (...readings: Reading[]): WhisperResult => ({
  readings,
  languages: [],
  noSpeechLogProb: -4,
});
