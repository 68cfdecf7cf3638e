import { ChartNoAxesColumn, Pause, Play, Repeat, RotateCcw, ZoomIn, ZoomOut } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { clockTime } from '../../core/labels/time.ts';
import { spanOfRange } from '../../core/takes/word-range.ts';
import { RATES, setRate, subscribeToTime, usePlayer } from '../audio/player.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { usePreferences } from '../state/preferences.ts';
import { useReview } from '../state/review.ts';
import { useView } from '../state/view.ts';
import { stretchOf } from './zoom.ts';

/** Nobody reads a running clock faster, and each change of its text has the whole page painted. */
const RUNNING_CLOCK_MS = 100;

const timeText = (ms: number): string => (ms < 60_000 ? (ms / 1000).toFixed(2) : clockTime(ms, 2));

export function Transport(): ReactNode {
  const { clip, playing, loop, rate, gainDb } = usePlayer();
  const spectrogram = usePreferences((state) => state.spectrogram);
  const zoom = useView((state) => state.zoom);
  const take = useReview((state) => state.detail?.take);
  const selection = useReview((state) => state.selection);
  const clock = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    let shownMs = Number.NEGATIVE_INFINITY;
    return subscribeToTime((sourceMs) => {
      if (usePlayer.getState().playing && Math.abs(sourceMs - shownMs) < RUNNING_CLOCK_MS) return;
      shownMs = sourceMs;
      clock.current?.replaceChildren(timeText(sourceMs));
    });
  }, []);
  const selected = take && take.words.length > 0 ? spanOfRange(take, selection) : null;
  return (
    <div
      className="row transport"
      role="toolbar"
      aria-label="Playback"
      data-playing={playing ? clip?.takeId : undefined}
    >
      <ActionButton action="playPause" icon={playing ? Pause : Play} className="" />
      <ActionButton action="playTake" icon={RotateCcw} />
      <ActionButton action="loop" icon={Repeat} aria-pressed={loop} />
      <select
        aria-label="Speed"
        value={rate}
        onChange={({ target }) => {
          setRate(Number(target.value));
          target.blur();
        }}
      >
        {RATES.map((known) => (
          <option key={known} value={known}>
            {known}×
          </option>
        ))}
      </select>
      <span className="clock">
        <span ref={clock} /> <span className="muted">/ {timeText(clip?.own.endMs ?? 0)}</span>
      </span>
      <span className="grow muted clip">
        {selected && `Selection ${timeText(selected.startMs)} – ${timeText(selected.endMs)}`}
      </span>
      {gainDb < -0.05 && <span className="muted clip">{`Turned down ${(-gainDb).toFixed(1)} dB to match`}</span>}
      <ActionButton action="spectrogram" icon={ChartNoAxesColumn} aria-pressed={spectrogram} />
      <ActionButton action="zoomOut" icon={ZoomOut} disabled={stretchOf(clip, zoom) === 1} />
      <ActionButton action="zoomIn" icon={ZoomIn} />
    </div>
  );
}
