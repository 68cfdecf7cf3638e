import type { PointerEvent } from 'react';
import type { Span } from '../../core/transcript.ts';
import { inTurn } from '../state/messages.ts';
import { timeAt } from './geometry.ts';

/** A hand shakes this much in a click, and a click must not move anything. */
const SLACK_PX = 3;

type Drag = {
  view: Span;
  /** Shows where it would land, or with null what is saved. */
  preview: (sourceMs: number | null) => void;
  save: (sourceMs: number) => Promise<unknown>;
};

/** Follows a press on a handle along the waveform until it is let go, or called off with Escape. */
export function dragAlong(press: PointerEvent<HTMLElement>, { view, preview, save }: Drag): void {
  if (press.button !== 0) return;
  const handle = press.currentTarget;
  const listening = new AbortController();
  const { signal } = listening;
  let sourceMs: number | null = null;

  function follow({ clientX }: { clientX: number }): void {
    if (sourceMs === null && Math.abs(clientX - press.clientX) < SLACK_PX) return;
    sourceMs = timeAt({ clientX, currentTarget: handle }, view);
    preview(sourceMs);
  }

  function finish(droppedMs: number | null): void {
    listening.abort();
    if (droppedMs === null) preview(null);
    else void inTurn(() => save(droppedMs)).then(() => preview(null));
  }

  handle.setPointerCapture(press.pointerId);
  handle.addEventListener('pointermove', follow, { signal });
  handle.addEventListener('pointerup', () => finish(sourceMs), { signal });
  // On the window, which hears of it even when another take has replaced the handle.
  window.addEventListener('lostpointercapture', () => finish(null), { signal });
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && finish(null), { signal });
}
