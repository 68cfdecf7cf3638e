import type { Clip } from '../audio/clips.ts';
import { usePlayer } from '../audio/player.ts';
import { useView } from '../state/view.ts';

/** Over a thousand pixels, this makes a 10 ms nudge some forty wide. */
const SHORTEST_VIEW_MS = 250;
/** Just over the longest usual bark. A longer take, shown whole, has words too narrow to read or grab. */
const LONGEST_OPENED_WHOLE_MS = 8000;
const OPENING_VIEW_MS = 6000;

const openingStretch = (clip: Clip | null): number =>
  clip && clip.own.endMs - clip.own.startMs > LONGEST_OPENED_WHOLE_MS ? clip.durationMs / OPENING_VIEW_MS : 1;

/** How many views wide the waveform is. A zoom of 1 is how a take opens. */
export function stretchOf(clip: Clip | null, zoom: number): number {
  // Rounded, so that zooming all the way out gives exactly 1.
  return Math.max(1, Math.round(1000 * zoom * openingStretch(clip)) / 1000);
}

export function zoomBy(factor: number): void {
  const { clip } = usePlayer.getState();
  const opening = openingStretch(clip);
  const deepest = Math.max(1, (clip?.durationMs ?? 0) / SHORTEST_VIEW_MS);
  useView.setState(({ zoom }) => ({ zoom: Math.min(deepest, Math.max(1, zoom * opening * factor)) / opening }));
}
