/**
 * The stored form of the aligner's scores. Version 1 is that byte, then 8 bytes for each 20 ms frame from the start
 * of the take: its four likeliest symbols, best first, each as an index into ALPHABET and a cost in 1/16 nat.
 * Projects keep these bytes for good, so a change needs a new version and a reader for the old one.
 */

import type { Span } from '../transcript.ts';

/** wav2vec2's order. The first is CTC's blank, the next three are never emitted, and `|` ends a word. */
export const ALPHABET = "____|ETAONIHSRDLUMWCFGYPBVK'XJQZ";
export const BLANK = 0;
export const WORD_BREAK = ALPHABET.indexOf('|');
export const FRAME_MS = 20;

const VERSION = 1;
export const KEPT = 4;
const FRAME_BYTES = 2 * KEPT;
const STEPS_PER_NAT = 16;
/** A symbol that was not kept costs this much more than the last one that was. */
const UNKEPT_COST = 2;
/** What a frame that the aligner never heard, being silent, gives every letter. */
const UNHEARD_STEPS = 255;

/** Negative log probabilities of every symbol, frame by frame, for one stretch of a take. */
export type LetterCosts = { firstFrame: number; frames: number; costs: Float32Array };

/** `logProbs` has a row of ALPHABET's length for each frame. */
export function packFrames(logProbs: Float32Array): Uint8Array {
  const frames = logProbs.length / ALPHABET.length;
  const packed = new Uint8Array(1 + frames * FRAME_BYTES);
  packed[0] = VERSION;
  for (let frame = 0; frame < frames; frame++) {
    const row = logProbs.slice(frame * ALPHABET.length, (frame + 1) * ALPHABET.length);
    for (let rank = 0; rank < KEPT; rank++) {
      let best = 0;
      for (let symbol = 1; symbol < row.length; symbol++) if ((row[symbol] ?? 0) > (row[best] ?? 0)) best = symbol;
      const at = 1 + frame * FRAME_BYTES + 2 * rank;
      packed[at] = best;
      packed[at + 1] = Math.min(255, Math.round(-(row[best] ?? 0) * STEPS_PER_NAT));
      row[best] = Number.NEGATIVE_INFINITY;
    }
  }
  return packed;
}

/** Lays the windows' scores into one take's, with silence between them. */
export function joinAcoustics(
  durationMs: number,
  parts: readonly { startMs: number; acoustics: Uint8Array }[],
): Uint8Array {
  const joined = new Uint8Array(1 + Math.ceil(durationMs / FRAME_MS) * FRAME_BYTES);
  joined[0] = VERSION;
  for (let at = 1; at < joined.length; at += FRAME_BYTES)
    joined.set([BLANK, 0, 1, UNHEARD_STEPS, 2, UNHEARD_STEPS, 3, UNHEARD_STEPS], at);
  for (const { startMs, acoustics } of parts) {
    const at = 1 + Math.round(startMs / FRAME_MS) * FRAME_BYTES;
    joined.set(acoustics.subarray(1, 1 + joined.length - at), at);
  }
  return joined;
}

export function sliceAcoustics(acoustics: Uint8Array, { startMs, endMs }: Span): Uint8Array {
  const part = acoustics.slice(
    Math.round(startMs / FRAME_MS) * FRAME_BYTES,
    1 + Math.ceil(endMs / FRAME_MS) * FRAME_BYTES,
  );
  part[0] = VERSION;
  return part;
}

/** Null when the bytes are of a version that this program does not know. */
export function unpackCosts(acoustics: Uint8Array, fromMs: number, toMs: number): LetterCosts | null {
  if (acoustics[0] !== VERSION) return null;
  const stored = Math.floor((acoustics.length - 1) / FRAME_BYTES);
  const firstFrame = Math.min(stored, Math.max(0, Math.round(fromMs / FRAME_MS)));
  const frames = Math.max(0, Math.min(stored, Math.round(toMs / FRAME_MS)) - firstFrame);
  const costs = new Float32Array(frames * ALPHABET.length);
  for (let frame = 0; frame < frames; frame++) {
    const at = 1 + (firstFrame + frame) * FRAME_BYTES;
    const row = frame * ALPHABET.length;
    costs.fill((acoustics[at + FRAME_BYTES - 1] ?? 0) / STEPS_PER_NAT + UNKEPT_COST, row, row + ALPHABET.length);
    for (let pair = at; pair < at + FRAME_BYTES; pair += 2) {
      costs[row + ((acoustics[pair] ?? 0) % ALPHABET.length)] = (acoustics[pair + 1] ?? 0) / STEPS_PER_NAT;
    }
  }
  return { firstFrame, frames, costs };
}

/** The likeliest symbol of each frame, and its cost. */
export function freeReading({ frames, costs }: LetterCosts): { symbols: Uint8Array; costs: Float32Array } {
  const reading = { symbols: new Uint8Array(frames), costs: new Float32Array(frames) };
  for (let frame = 0; frame < frames; frame++) {
    const row = frame * ALPHABET.length;
    let best = 0;
    for (let symbol = 1; symbol < ALPHABET.length; symbol++)
      if ((costs[row + symbol] ?? 0) < (costs[row + best] ?? 0)) best = symbol;
    reading.symbols[frame] = best;
    reading.costs[frame] = costs[row + best] ?? 0;
  }
  return reading;
}
