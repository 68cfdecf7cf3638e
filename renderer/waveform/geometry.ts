import type { CSSProperties } from 'react';
import type { Span } from '../../core/transcript.ts';

/** Places an absolutely positioned element over a span, inside anything that is as wide as the whole waveform. */
export function overSpan({ startMs, endMs }: Span, durationMs: number): CSSProperties {
  return { left: `${(100 * startMs) / durationMs}%`, width: `${(100 * (endMs - startMs)) / durationMs}%` };
}

/** The time under the pointer, for an event from anywhere on the waveform. */
export function timeAt(event: { clientX: number; currentTarget: Element }, durationMs: number): number {
  const { left = 0, width = 1 } = event.currentTarget.closest('.overlay')?.getBoundingClientRect() ?? {};
  return Math.round(Math.min(1, Math.max(0, (event.clientX - left) / width)) * durationMs);
}
