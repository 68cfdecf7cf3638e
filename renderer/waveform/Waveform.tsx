import { type ReactNode, useEffect, useEffectEvent, useRef, type WheelEvent } from 'react';
import { createPortal, flushSync } from 'react-dom';
import './waveform.css';
import { needsListening } from '../../core/review/severity.ts';
import type { Take } from '../../core/take.ts';
import { isWholeTake, spanOfRange } from '../../core/takes/word-range.ts';
import type { Span } from '../../core/transcript.ts';
import { heardMs, seek, subscribeToTime, usePlayer } from '../audio/player.ts';
import { RecordingStrip } from '../recording/RecordingStrip.tsx';
import { TrimHandles } from '../recording/TrimHandles.tsx';
import { useReview } from '../state/review.ts';
import { useView } from '../state/view.ts';
import { CueLane } from '../timeline/CueLane.tsx';
import { overSpan, shareOf, timeAt } from './geometry.ts';
import { type Anchor, anchorAt, reveal, scrollTo } from './scrolling.ts';
import { useWavesurfer } from './use-wavesurfer.ts';
import { WordRegions } from './WordRegions.tsx';
import { stretchOf, zoomBy } from './zoom.ts';

/** Where a turned page puts the playhead, and a word that is brought into view, as shares of the view's width. */
const PLAYHEAD_SHARE = 0.1;
const SELECTION_SHARE = 0.35;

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
  const view: Span = clip ?? take;
  const isScrolling = stretch > 1;
  const { startMs, endMs } = spanOfRange(take, selection);

  const surface = useWavesurfer(container, clip, stretch, (wavesurfer) => {
    const sourceMs = usePlayer.getState().playing ? heardMs() : startMs;
    const anchor = underPointer.current ?? { sourceMs, fromLeftPx: wavesurfer.getWidth() * SELECTION_SHARE };
    if (isScrolling) scrollTo(wavesurfer, view, anchor);
  });

  useEffect(() => {
    if (!surface) return;
    return subscribeToTime((sourceMs) => {
      cursor.current?.style.setProperty('translate', `${100 * shareOf(sourceMs, view)}%`);
      if (!isScrolling || !usePlayer.getState().playing) return;
      reveal(surface.wavesurfer, view, { startMs: sourceMs, endMs: sourceMs }, PLAYHEAD_SHARE);
    });
  }, [surface, view, isScrolling]);

  const revealSelection = useEffectEvent((span: Span) => {
    // Not under a hand that is about to drag the word's edge.
    if (surface && isScrolling && !container.current?.matches(':active'))
      reveal(surface.wavesurfer, view, span, SELECTION_SHARE);
  });
  useEffect(() => revealSelection({ startMs, endMs }), [startMs, endMs]);

  function onWheel({ ctrlKey, metaKey, deltaX, deltaY, clientX, currentTarget }: WheelEvent): void {
    if (!surface) return;
    const { wavesurfer } = surface;
    if (ctrlKey || metaKey) {
      const fromLeftPx = clientX - currentTarget.getBoundingClientRect().left - currentTarget.clientLeft;
      underPointer.current = anchorAt(wavesurfer, view, fromLeftPx);
      // At once, so that the next notch measures the new layout and no anchor outlives its zoom.
      flushSync(() => zoomBy(deltaY < 0 ? 1.25 : 0.8));
      underPointer.current = null;
    } else if (deltaX === 0) wavesurfer.setScroll(wavesurfer.getScroll() + deltaY);
  }

  const overlay = (
    <div
      className="overlay timed"
      onPointerDown={(event) => event.target === event.currentTarget && seek(timeAt(event, view))}
    >
      {take.flags
        .filter((flag) => needsListening(flag) && !isWholeTake(take, flag))
        .map((flag) => (
          <div key={`${flag.reason} ${flag.startMs}`} className="doubt" style={overSpan(flag, view)} />
        ))}
      <WordRegions take={take} view={view} />
      {take.cues.length > 0 && <CueLane take={take} view={view} />}
      {take.recordingId !== null && <TrimHandles take={take} view={view} />}
      <div ref={cursor} className="cursor" />
    </div>
  );
  return (
    <>
      {take.recordingId !== null && <RecordingStrip take={take} />}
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
    </>
  );
}
