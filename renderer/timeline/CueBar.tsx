import { ChevronLeft, ChevronRight, TriangleAlert } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import './timeline.css';
import type { Cue } from '../../core/cue.ts';
import { cueWarnings } from '../../core/cues/warnings.ts';
import type { Take } from '../../core/take.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { inTurn } from '../state/messages.ts';
import { useReview } from '../state/review.ts';
import { editCues, playCue } from './cue-actions.tsx';
import { selectedCueIndex, textOfCue } from './cues.ts';
import { colourOf, voiceLabel, voicesOf } from './voices.ts';

/** The on-screen line that holds the selected word, with its warnings and its edits. Nothing, for a bark. */
export function CueBar({ take }: { take: Take }): ReactNode {
  const word = useReview((state) => state.selection.firstWord);
  const warnings = useMemo(() => cueWarnings(take.words, take.cues, take.endMs), [take]);
  const index = selectedCueIndex(take, word);
  const cue = take.cues[index];
  if (!cue) return null;
  const notes = warnings.flatMap((warning) => (warning.cue === index ? warning.detail : [])).join(' ');
  const warned = [...new Set(warnings.map((warning) => warning.cue))];
  const nextWarned = take.cues[warned.find((other) => other > index) ?? warned[0] ?? -1];
  const isLast = index === take.cues.length - 1;

  return (
    <section className="cue-bar" aria-label="Lines" data-voice={colourOf(take, cue.voice)}>
      <div className="row" role="status">
        <span className="caption">{`Line ${index + 1} of ${take.cues.length}`}</span>
        <span className="cue-text clip" dir="auto">
          {textOfCue(take, cue)}
        </span>
        <span className="cue-notes warn clip" title={notes}>
          {notes}
        </span>
      </div>
      <div className="row" role="toolbar" aria-label="Selected line">
        <ActionButton action="previousCue" icon={ChevronLeft} disabled={index === 0} />
        <ActionButton action="nextCue" icon={ChevronRight} disabled={isLast} />
        <ActionButton action="splitCue" className="quiet" hint={false} disabled={word === cue.firstWord}>
          Split line
        </ActionButton>
        <ActionButton action="mergeCue" className="quiet" hint={false} disabled={isLast}>
          Merge with next
        </ActionButton>
        {take.kind === 'cutscene' && <VoiceControls take={take} cue={cue} />}
        <span className="grow" />
        {nextWarned && (
          <button type="button" className="quiet" title="Go to the next one" onClick={() => playCue(take, nextWarned)}>
            <TriangleAlert className="warn" aria-hidden="true" />
            {`${warned.length} hard to read`}
          </button>
        )}
      </div>
    </section>
  );
}

function VoiceControls({ take, cue }: { take: Take; cue: Cue }): ReactNode {
  const voices = voicesOf(take);
  return (
    <>
      <select
        aria-label="Voice of this line"
        value={cue.voice ?? ''}
        onChange={({ target }) => {
          const voice = Number(target.value);
          void inTurn(() => editCues(take, { action: 'attribute', word: cue.firstWord, voice }));
          target.blur();
        }}
      >
        {cue.voice === null && <option value="">{voiceLabel(take, null)}</option>}
        {voices.map((voice) => (
          <option key={voice} value={voice}>
            {voiceLabel(take, voice)}
          </option>
        ))}
        <option value={Math.max(...voices) + 1}>A new voice</option>
      </select>
      <ActionButton action="nameVoices" className="quiet" hint={false}>
        Name voices…
      </ActionButton>
    </>
  );
}
