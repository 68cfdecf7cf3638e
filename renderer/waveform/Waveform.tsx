import { type ReactNode, useEffect, useEffectEvent, useRef, type WheelEvent } from 'react';
import { createPortal, flushSync } from 'react-dom';
import type WaveSurfer from 'wavesurfer.js';
import './waveform.css';
import { needsListening } from '../../core/review/severity.ts';
import type { Take } from '../../core/take.ts';
import { isWholeTake, spanOfRange } from '../../core/takes/word-range.ts';
import type { Span } from '../../core/transcript.ts';
import { heardMs, seek, subscribeToTime, usePlayer } from '../audio/player.ts';
import { useReview } from '../state/review.ts';
import { useView } from '../state/view.ts';
import { CueLane } from '../timeline/CueLane.tsx';
import { overSpan, timeAt } from './geometry.ts';
import { useWavesurfer } from './use-wavesurfer.ts';
import { WordRegions } from './WordRegions.tsx';
import { stretchOf, zoomBy } from './zoom.ts';

/** A time, and how far from the view's left edge it is to be. */
type Anchor = { sourceMs: number; fromLeftPx: number };

const pixelOf = (wavesurfer: WaveSurfer, sourceMs: number): number =>
  (sourceMs / 1000 / wavesurfer.getDuration()) * wavesurfer.getWrapper().clientWidth;

function scrollTo(wavesurfer: WaveSurfer, { sourceMs, fromLeftPx }: Anchor): void {
  wavesurfer.setScroll(pixelOf(wavesurfer, sourceMs) - fromLeftPx);
}

/** Where a turned page puts the playhead, and a word that is brought into view, as shares of the view's width. */
const PLAYHEAD_SHARE = 0.1;
const SELECTION_SHARE = 0.35;

/** Pages, as a DAW does: a view that scrolls all the time cannot be read. */
function reveal(wavesurfer: WaveSurfer, { startMs, endMs }: Span, share: number): void {
  const [leftPx, widthPx] = [wavesurfer.getScroll(), wavesurfer.getWidth()];
  if (pixelOf(wavesurfer, startMs) >= leftPx && pixelOf(wavesurfer, endMs) <= leftPx + widthPx * 0.97) return;
  scrollTo(wavesurfer, { sourceMs: startMs, fromLeftPx: widthPx * share });
}

export function Waveform({ take }: { take: Take }): ReactNode {
  const container = useRef<HTMLDivElement>(null);
  const cursor = useRef<HTMLDivElement>(null);
  const clip = usePlayer((state) => state.clip);
  const stretch = stretchOf(
    clip,
    useView((state) => state.zoom),
  );
  const selection = useReview((state) => state.selection);
  const underPointer = useRef<Anchor>(null);
  const durationMs = clip?.durationMs ?? 1;
  const isScrolling = stretch > 1;
  const { startMs, endMs } = spanOfRange(take, selection);

  const surface = useWavesurfer(container, clip, stretch, (wavesurfer) => {
    const sourceMs = usePlayer.getState().playing ? heardMs() : startMs;
    const anchor = underPointer.current ?? { sourceMs, fromLeftPx: wavesurfer.getWidth() * SELECTION_SHARE };
    if (isScrolling) scrollTo(wavesurfer, anchor);
  });

  useEffect(() => {
    if (!surface) return;
    return subscribeToTime((sourceMs) => {
      cursor.current?.style.setProperty('translate', `${(100 * sourceMs) / durationMs}%`);
      if (!isScrolling || !usePlayer.getState().playing) return;
      reveal(surface.wavesurfer, { startMs: sourceMs, endMs: sourceMs }, PLAYHEAD_SHARE);
    });
  }, [surface, durationMs, isScrolling]);

  const revealSelection = useEffectEvent((span: Span) => {
    // Not under a hand that is about to drag the word's edge.
    if (surface && isScrolling && !container.current?.matches(':active'))
      reveal(surface.wavesurfer, span, SELECTION_SHARE);
  });
  useEffect(() => revealSelection({ startMs, endMs }), [startMs, endMs]);

  function onWheel({ ctrlKey, metaKey, deltaX, deltaY, clientX, currentTarget }: WheelEvent): void {
    if (!surface) return;
    const { wavesurfer } = surface;
    if (ctrlKey || metaKey) {
      const fromLeftPx = clientX - currentTarget.getBoundingClientRect().left - currentTarget.clientLeft;
      underPointer.current = { sourceMs: (wavesurfer.getScroll() + fromLeftPx) / pixelOf(wavesurfer, 1), fromLeftPx };
      // At once, so that the next notch measures the new layout and no anchor outlives its zoom.
      flushSync(() => zoomBy(deltaY < 0 ? 1.25 : 0.8));
      underPointer.current = null;
    } else if (deltaX === 0) wavesurfer.setScroll(wavesurfer.getScroll() + deltaY);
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
    <section
      className="waveform"
      aria-label="Waveform"
      data-kind={take.kind}
      data-scrolls={isScrolling}
      onWheel={onWheel}
    >
      <div ref={container} className="surface" />
      {surface && createPortal(overlay, surface.overlayHost)}
    </section>
  );
}
