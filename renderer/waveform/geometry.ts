import type { CSSProperties } from 'react';
import type { Span } from '../../core/transcript.ts';

/** Where a time lies in a view, from 0 to 1. */
export const shareOf = (sourceMs: number, view: Span): number =>
  (sourceMs - view.startMs) / (view.endMs - view.startMs);

/** Places an absolutely positioned element over a span, inside an element that is as wide as the view. */
export function overSpan({ startMs, endMs }: Span, view: Span): CSSProperties {
  const [left, right] = [100 * shareOf(startMs, view), 100 * shareOf(endMs, view)];
  return { left: `${left}%`, width: `${right - left}%` };
}

/** The time under the pointer, for an event from anywhere inside the `.timed` element that shows the view. */
export function timeAt(event: { clientX: number; currentTarget: Element }, view: Span): number {
  const { left = 0, width = 1 } = event.currentTarget.closest('.timed')?.getBoundingClientRect() ?? {};
  const share = Math.min(1, Math.max(0, (event.clientX - left) / width));
  return Math.round(view.startMs + share * (view.endMs - view.startMs));
}
