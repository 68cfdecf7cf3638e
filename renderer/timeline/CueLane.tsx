import { TriangleAlert } from 'lucide-react';
import { type MouseEvent, type PointerEvent, type ReactNode, useMemo, useState } from 'react';
import type { Span } from '../../core/transcript.ts';
import './timeline.css';
import type { Cue } from '../../core/cue.ts';
import { cueWarnings } from '../../core/cues/warnings.ts';
import { editedCues } from '../../core/edits/cues.ts';
import type { Take } from '../../core/take.ts';
import { selectWords } from '../actions/word-actions.ts';
import { inTurn } from '../state/messages.ts';
import { useReview } from '../state/review.ts';
import { dragAlong } from '../waveform/drag-along.ts';
import { overSpan, timeAt } from '../waveform/geometry.ts';
import { editCues, moveBreak, playCue } from './cue-actions.tsx';
import { selectedCueIndex, spanOfCue, textOfCue, wordStartingNearest } from './cues.ts';
import { colourOf, voiceLabel } from './voices.ts';

type Drag = { cue: Cue; toWord: number };

/** For the pointer. `CueBar` and the keys give the same lines and edits to everyone else. */
export function CueLane({ take, view }: { take: Take; view: Span }): ReactNode {
  const selected = useReview((state) => selectedCueIndex(take, state.selection.firstWord));
  const [drag, setDrag] = useState<Drag | null>(null);
  const cues = useMemo(
    () =>
      (drag && editedCues(take.cues, { action: 'move', word: drag.cue.lastWord, toWord: drag.toWord })) ?? take.cues,
    [take, drag],
  );
  const warnings = useMemo(
    () => Map.groupBy(cueWarnings(take.words, cues, take.endMs), ({ cue }) => cue),
    [take, cues],
  );

  function splitAt(event: MouseEvent): void {
    const word = wordStartingNearest(take, timeAt(event, view));
    selectWords({ firstWord: word, wordCount: 1 });
    void inTurn(() => editCues(take, { action: 'split', word }));
  }

  function breakHandle(cue: Cue): ReactNode {
    const grab = (press: PointerEvent<HTMLElement>): void =>
      dragAlong(press, {
        view,
        preview: (sourceMs) => setDrag(sourceMs === null ? null : { cue, toWord: wordStartingNearest(take, sourceMs) }),
        save: (sourceMs) => moveBreak(take, cue, wordStartingNearest(take, sourceMs)),
      });
    return <span className="cue-break" title="Drag to start this line at another word" onPointerDown={grab} />;
  }

  return (
    <div className="cue-lane" aria-hidden="true">
      {cues.map((cue, index) => {
        const voice = take.kind === 'cutscene' ? voiceLabel(take, cue.voice) : String(index + 1);
        const notes = warnings.get(index)?.map(({ detail }) => detail) ?? [];
        const text = textOfCue(take, cue);
        return (
          <div
            // biome-ignore lint/suspicious/noArrayIndexKey: a line is known by its place, and its words change while it is dragged
            key={index}
            className="cue"
            style={overSpan(spanOfCue(take, cue), view)}
            data-voice={colourOf(take, cue.voice)}
            data-selected={index === selected}
          >
            <button
              type="button"
              tabIndex={-1}
              title={[`${voice}: ${text}`, ...notes, 'Double-click to split'].join('\n')}
              onClick={() => playCue(take, cue)}
              onDoubleClick={splitAt}
            >
              <small>
                {notes.length > 0 && <TriangleAlert className="warn" />}
                <span className="clip">{voice}</span>
              </small>
              <span className="clip">{text}</span>
            </button>
            {index > 0 && breakHandle(take.cues[index] ?? cue)}
          </div>
        );
      })}
    </div>
  );
}
