import { usePlayer } from '../audio/player.ts';
import { useView } from '../state/view.ts';

/** Over a thousand pixels, this makes a 10 ms nudge some forty wide. */
const SHORTEST_VIEW_MS = 250;

export function zoomBy(factor: number): void {
  const deepest = Math.max(1, (usePlayer.getState().clip?.durationMs ?? 0) / SHORTEST_VIEW_MS);
  useView.setState(({ zoom }) => ({ zoom: Math.min(deepest, Math.max(1, zoom * factor)) }));
}
