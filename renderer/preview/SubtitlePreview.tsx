import { type ReactElement, useEffect, useRef } from 'react';
import type { Take } from '../../core/take.ts';
import { graphemesOf } from '../../core/timing/graphemes.ts';
import { type Screen, screenOf } from '../../core/timing/screen.ts';
import './preview.css';

type Props = { take: Take; subscribeToTime: (listener: (sourceMs: number) => void) => () => void };

/** The subtitle as the game shows it. The rest of the line is laid out unseen, so that nothing moves as it types. */
export function SubtitlePreview({ take, subscribeToTime }: Props): ReactElement {
  const typed = useRef<HTMLSpanElement>(null);
  const untyped = useRef<HTMLSpanElement>(null);
  const playhead = useRef({ takeId: take.id, sourceMs: take.startMs });

  useEffect(() => {
    const screenAt = screenOf(take);
    let shown: Screen | undefined;
    const draw = (sourceMs: number): void => {
      playhead.current = { takeId: take.id, sourceMs };
      const screen = screenAt(sourceMs);
      if (!typed.current || !untyped.current) return;
      if (screen.text === shown?.text && screen.visibleGraphemes === shown.visibleGraphemes) return;
      shown = screen;
      const graphemes = graphemesOf(screen.text);
      typed.current.textContent = graphemes.slice(0, screen.visibleGraphemes).join('');
      untyped.current.textContent = graphemes.slice(screen.visibleGraphemes).join('');
    };
    // An edit must show at once, also while the audio is paused.
    draw(playhead.current.takeId === take.id ? playhead.current.sourceMs : take.startMs);
    return subscribeToTime(draw);
  }, [take, subscribeToTime]);

  return (
    <section className="preview" aria-label="Subtitle preview">
      <span className="preview-label" aria-hidden="true">
        In game
      </span>
      <p dir="auto" lang={take.language ?? undefined}>
        <span ref={typed} className="preview-typed" />
        <span ref={untyped} className="preview-untyped" />
      </p>
    </section>
  );
}
