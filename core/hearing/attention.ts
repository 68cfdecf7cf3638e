import type { Span } from '../transcript.ts';
import { FRAME_MS } from './acoustics.ts';
import { type Bands, quietnessOf } from './bands.ts';
import type { Anchor } from './ctc.ts';
import type { Piece, ReadWord } from './reading.ts';

/** A piece's anchors leave out this share of its attention at each end, where it leaks into a pause. */
const TAIL_SHARE = 0.15;
/** Longer than a stop consonant's closure. */
const SHORTEST_PAUSE_MS = 180;
const PAUSE_QUIETNESS = 0.55;
/** Where attention typically lies in a word, counted from its edge. */
const INSET_MS = 60;

/**
 * Anchors from Whisper's own attention, for languages that the aligner does not know. Dynamic time warping hands
 * every frame to some piece, so a pause would be charged to the next word. Only attended frames count here.
 */
export function anchorByAttention(pieces: readonly Piece[], words: readonly ReadWord[], bands: Bands): Anchor[] {
  const frames = Math.max(1, Math.ceil(bands.endMs / FRAME_MS));
  const weights = pieces.map(({ peaks }) => {
    const row = new Float32Array(frames);
    for (const { atMs, weight } of peaks) {
      const frame = Math.min(frames - 1, atMs / FRAME_MS);
      row[frame] = (row[frame] ?? 0) + weight;
    }
    return row;
  });
  const anchors = warp(weights, frames).map(([from, to], piece): Anchor => {
    const own = weights[piece]?.subarray(from, to + 1) ?? new Float32Array();
    const total = own.reduce((sum, weight) => sum + weight, 0);
    const quantileMs = (share: number): number => {
      let passed = 0;
      const frame = own.findIndex((weight) => {
        passed += weight;
        return passed >= share * total;
      });
      return (from + Math.max(0, frame)) * FRAME_MS;
    };
    return { firstMs: quantileMs(TAIL_SHARE), lastMs: quantileMs(1 - TAIL_SHARE) };
  });
  const pauses = findPauses(bands);
  let previousLastMs = Number.NEGATIVE_INFINITY;
  return words.map((word) => {
    let firstMs = anchors[word.pieces[0] ?? 0]?.firstMs ?? 0;
    const lastMs = anchors[word.pieces.at(-1) ?? 0]?.lastMs ?? 0;
    // Whisper often attends to the beginning of the pause before a word, and hardly at all to the word.
    const before = pauses.findLast(
      ({ startMs, endMs }) =>
        startMs <= firstMs + INSET_MS && endMs > previousLastMs && endMs < bands.endMs - SHORTEST_PAUSE_MS / 2,
    );
    if (before) firstMs = Math.max(firstMs, before.endMs + INSET_MS);
    firstMs = Math.max(firstMs, previousLastMs + FRAME_MS);
    const after = pauses.find(({ startMs }) => startMs > firstMs);
    const isOnePiece = word.pieces.length === 1;
    previousLastMs = Math.max(
      firstMs,
      after && (isOnePiece || lastMs < after.endMs) ? Math.min(lastMs, after.startMs - INSET_MS) : lastMs,
    );
    return { firstMs, lastMs: previousLastMs };
  });
}

function findPauses(bands: Bands): Span[] {
  const pauses: Span[] = [];
  for (let atMs = 0; atMs < bands.endMs; atMs += FRAME_MS) {
    if (quietnessOf(bands, atMs, atMs + FRAME_MS) < PAUSE_QUIETNESS) continue;
    const last = pauses.at(-1);
    // One loud frame is a click.
    if (last && atMs - last.endMs <= FRAME_MS) last.endMs = atMs + FRAME_MS;
    else pauses.push({ startMs: atMs, endMs: atMs + FRAME_MS });
  }
  return pauses.filter(({ startMs, endMs }) => startMs === 0 || endMs - startMs >= SHORTEST_PAUSE_MS);
}

/** The first and last frame of each piece, in order, that gather the most attention. Each frame counts once. */
function warp(weights: readonly Float32Array[], frames: number): [number, number][] {
  const gathered = new Float32Array(frames + 1);
  const stayed = weights.map((row) => {
    const stays = new Uint8Array(frames);
    let running = 0;
    for (let frame = 0; frame < frames; frame++) {
      // Either this piece holds the frame, or it has not begun by the end of it.
      const holding = running + Math.sqrt(row[frame] ?? 0);
      const waiting = gathered[frame + 1] ?? 0;
      stays[frame] = holding > waiting ? 1 : 0;
      running = Math.max(holding, waiting);
      gathered[frame + 1] = running;
    }
    return stays;
  });
  let frame = frames - 1;
  return stayed
    .toReversed()
    .map((stays): [number, number] => {
      const last = Math.max(0, frame);
      while (frame >= 0 && stays[frame]) frame--;
      return [Math.min(frame + 1, last), last];
    })
    .reverse();
}
