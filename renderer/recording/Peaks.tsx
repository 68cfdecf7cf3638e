import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Span } from '../../core/transcript.ts';
import type { OutputOf } from '../client.ts';

export type Levels = OutputOf<'levels'>;

/** A mid blue that shows on both themes, so that a change of theme needs no redraw. */
const WAVE_COLOUR = '#7291b0';

function draw(canvas: HTMLCanvasElement, { peaks, durationMs }: Levels, { startMs, endMs }: Span): void {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  Object.assign(canvas, { width, height });
  const indexAt = (x: number): number =>
    Math.floor(((startMs + ((endMs - startMs) * x) / width) / durationMs) * peaks.length);
  const columns = Array.from({ length: width }, (_, x) => {
    let loudest = 0;
    for (let at = indexAt(x), end = Math.max(at + 1, indexAt(x + 1)); at < end; at++)
      loudest = Math.max(loudest, peaks[at] ?? 0);
    return loudest;
  });
  const context = canvas.getContext('2d');
  if (!context) return;
  const scale = height / (Math.max(...columns) || 1);
  context.fillStyle = WAVE_COLOUR;
  for (const [x, peak] of columns.entries()) {
    const barPx = Math.max(1, peak * scale);
    context.fillRect(x, (height - barPx) / 2, 1, barPx);
  }
}

/** Drawn from stored levels, since hours of samples would neither load in time nor fit in memory. */
export function Peaks({ levels, view: { startMs, endMs } }: { levels: Levels | null; view: Span }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const element = canvas.current;
    if (!element || !levels) return;
    const observer = new ResizeObserver(() => draw(element, levels, { startMs, endMs }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [levels, startMs, endMs]);
  return levels && <canvas ref={canvas} />;
}
