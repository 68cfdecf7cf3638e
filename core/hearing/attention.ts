import { FRAME_MS } from './acoustics.ts';
import type { Anchor } from './ctc.ts';
import type { Piece, ReadWord } from './reading.ts';

/** A piece's anchors leave out this share of its attention at each end, where it leaks into a pause. */
const TAIL_SHARE = 0.15;

/**
 * Anchors from Whisper's own attention, for languages that the aligner does not know. Dynamic time warping hands
 * every frame to some piece, so a pause would be charged to the next word. Only attended frames count here.
 */
export function anchorByAttention(pieces: readonly Piece[], words: readonly ReadWord[], durationMs: number): Anchor[] {
  const frames = Math.max(1, Math.ceil(durationMs / FRAME_MS));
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
  return words.map((word) => ({
    firstMs: anchors[word.pieces[0] ?? 0]?.firstMs ?? 0,
    lastMs: anchors[word.pieces.at(-1) ?? 0]?.lastMs ?? 0,
  }));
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
