import { type ReactNode, useEffect, useRef, type WheelEvent } from 'react';
import { createPortal } from 'react-dom';
import type WaveSurfer from 'wavesurfer.js';
import './waveform.css';
import { needsListening } from '../../core/review/severity.ts';
import type { Take } from '../../core/take.ts';
import { isWholeTake, spanOfRange } from '../../core/takes/word-range.ts';
import { heardMs, seek, subscribeToTime, usePlayer } from '../audio/player.ts';
import { useReview } from '../state/review.ts';
import { useView } from '../state/view.ts';
import { CueLane } from '../timeline/CueLane.tsx';
import { overSpan, timeAt } from './geometry.ts';
import { useWavesurfer } from './use-wavesurfer.ts';
import { WordRegions } from './WordRegions.tsx';
import { zoomBy } from './zoom.ts';

/** Pages, as a DAW does: a view that scrolls all the time cannot be read. */
function reveal(wavesurfer: WaveSurfer, sourceMs: number, share = 0.15): void {
  const widthPx = wavesurfer.getWidth();
  const xPx = (sourceMs / 1000 / wavesurfer.getDuration()) * wavesurfer.getWrapper().clientWidth;
  const fromLeftPx = xPx - wavesurfer.getScroll();
  if (fromLeftPx < 0 || fromLeftPx > widthPx * 0.95) wavesurfer.setScroll(xPx - widthPx * share);
}

export function Waveform({ take }: { take: Take }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const cursor = useRef<HTMLDivElement>(null);
  const clip = usePlayer((state) => state.clip);
  const zoom = useView((state) => state.zoom);
  const selection = useReview((state) => state.selection);
  const surface = useWavesurfer(container, clip, zoom);
  const durationMs = clip?.durationMs ?? 1;
  const selectedMs = spanOfRange(take, selection).startMs;

  useEffect(() => {
    if (!surface) return;
    return subscribeToTime((sourceMs) => {
      cursor.current?.style.setProperty('translate', `${(100 * sourceMs) / durationMs}%`);
      if (usePlayer.getState().playing && useView.getState().zoom > 1) reveal(surface.wavesurfer, sourceMs);
    });
  }, [surface, durationMs]);

  useEffect(() => {
    if (surface && zoom > 1) reveal(surface.wavesurfer, usePlayer.getState().playing ? heardMs() : selectedMs, 0.4);
  }, [surface, zoom, selectedMs]);

  function onWheel({ ctrlKey, metaKey, deltaX, deltaY }: WheelEvent): void {
    if (ctrlKey || metaKey) zoomBy(deltaY < 0 ? 1.25 : 0.8);
    else if (deltaX === 0) surface?.wavesurfer.setScroll(surface.wavesurfer.getScroll() + deltaY);
  }

  const overlay = (
    <div
      className="overlay"
      onPointerDown={(event) => event.target === event.currentTarget && seek(timeAt(event, durationMs))}
    >
      {take.flags
        .filter((flag) => needsListening(flag) && !isWholeTake(take, flag))
        .map((flag) => (
          <div key={`${flag.reason} ${flag.startMs}`} className="doubt" style={overSpan(flag, durationMs)} />
        ))}
      <WordRegions take={take} durationMs={durationMs} />
      {take.cues.length > 0 && <CueLane take={take} durationMs={durationMs} />}
      <div ref={cursor} className="cursor" />
    </div>
  );
  return (
    <section className="waveform" aria-label="Waveform" data-kind={take.kind} onWheel={onWheel}>
      <div ref={container} className="surface" />
      {surface && createPortal(overlay, surface.overlayHost)}
    </section>
  );
}
