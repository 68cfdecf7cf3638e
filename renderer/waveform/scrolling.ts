import type WaveSurfer from 'wavesurfer.js';
import type { Span } from '../../core/transcript.ts';
import { shareOf } from './geometry.ts';

/** A time, and how far from the left edge of what is visible it is to be. */
export type Anchor = { sourceMs: number; fromLeftPx: number };

const pixelOf = (wavesurfer: WaveSurfer, view: Span, sourceMs: number): number =>
  shareOf(sourceMs, view) * wavesurfer.getWrapper().clientWidth;

export function anchorAt(wavesurfer: WaveSurfer, view: Span, fromLeftPx: number): Anchor {
  const share = (wavesurfer.getScroll() + fromLeftPx) / wavesurfer.getWrapper().clientWidth;
  return { sourceMs: view.startMs + share * (view.endMs - view.startMs), fromLeftPx };
}

export function scrollTo(wavesurfer: WaveSurfer, view: Span, { sourceMs, fromLeftPx }: Anchor): void {
  wavesurfer.setScroll(pixelOf(wavesurfer, view, sourceMs) - fromLeftPx);
}

/** Pages, as a DAW does: a view that scrolls all the time cannot be read. The span then starts at `share` of the width. */
export function reveal(wavesurfer: WaveSurfer, view: Span, { startMs, endMs }: Span, share: number): void {
  const [leftPx, widthPx] = [wavesurfer.getScroll(), wavesurfer.getWidth()];
  if (pixelOf(wavesurfer, view, startMs) >= leftPx && pixelOf(wavesurfer, view, endMs) <= leftPx + widthPx) return;
  scrollTo(wavesurfer, view, { sourceMs: startMs, fromLeftPx: widthPx * share });
}
