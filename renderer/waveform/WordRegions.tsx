import { type PointerEvent, type ReactNode, useState } from 'react';
import { moveEdges } from '../../core/edits/words.ts';
import type { Take } from '../../core/take.ts';
import { touches } from '../../core/takes/word-range.ts';
import type { Span } from '../../core/transcript.ts';
import { perform } from '../actions/perform.tsx';
import { selectWords } from '../actions/word-actions.ts';
import { call } from '../client.ts';
import { upToDate } from '../state/navigation.ts';
import { useProject } from '../state/project.ts';
import { seen, useReview } from '../state/review.ts';
import { dragAlong } from './drag-along.ts';
import { overSpan } from './geometry.ts';

type Drag = { word: number; edges: Partial<Span> };

/** For the pointer. The words panel and the keys give the same words and edges to everyone else. */
export function WordRegions({ take, view }: { take: Take; view: Span }): ReactNode {
  const selection = useReview((state) => state.selection);
  const minConfidence = useProject((project) => project.settings.minConfidence);
  const [drag, setDrag] = useState<Drag | null>(null);
  const words = drag ? moveEdges(take, drag.word, drag.edges).words : take.words;

  function handle(word: number, edge: keyof Span): ReactNode {
    const grab = (press: PointerEvent<HTMLElement>): void => {
      selectWords({ firstWord: word, wordCount: 1 });
      dragAlong(press, {
        view,
        preview: (sourceMs) => setDrag(sourceMs === null ? null : { word, edges: { [edge]: sourceMs } }),
        save: (sourceMs) => call('moveEdges', { ...seen(take), word, [edge]: sourceMs }).then(upToDate),
      });
    };
    return <span className="edge" data-edge={edge} onPointerDown={grab} />;
  }

  return (
    <div aria-hidden="true">
      {words.map((word, index) => {
        const range = { firstWord: index, wordCount: 1 };
        const percent = word.confidence === null ? null : Math.round(word.confidence * 100);
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a word is known by its place, and its edges move while it is dragged
            key={index}
            className="region"
            style={overSpan(word, view)}
            data-selected={touches(range, selection)}
            data-unsure={(word.confidence ?? 1) < minConfidence}
          >
            <span
              className="label"
              title={`${word.text}  ${(word.startMs / 1000).toFixed(2)}–${(word.endMs / 1000).toFixed(2)} s, ${percent === null ? 'typed' : `${percent}% sure`}`}
              onPointerDown={() => {
                selectWords(range);
                perform('playSelection');
              }}
            >
              <span>{word.text}</span>
              <small>{percent === null ? 'typed' : `${percent}%`}</small>
              <i style={{ width: `${percent ?? 100}%` }} />
            </span>
            {handle(index, 'startMs')}
            {handle(index, 'endMs')}
          </div>
        );
      })}
    </div>
  );
}
