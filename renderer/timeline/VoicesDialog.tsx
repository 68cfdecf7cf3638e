import { type ReactNode, useState } from 'react';
import { LONGEST_VOICE_NAME } from '../../core/edits/cues.ts';
import type { Take } from '../../core/take.ts';
import { call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { seen } from '../state/review.ts';
import { textOfCue } from './cues.ts';
import { colourOf, voicesOf } from './voices.ts';

export function VoicesDialog({ take }: { take: Take }): ReactNode {
  const [names, setNames] = useState(take.decision.voiceNames ?? {});
  return (
    <Dialog title="Name the voices" onSubmit={() => call('nameVoices', { ...seen(take), names })}>
      <p className="muted">In the game, a name goes before each of that voice's lines. Leave it empty to show none.</p>
      {voicesOf(take).map((voice) => {
        const first = take.cues.find((cue) => cue.voice === voice);
        return (
          <div key={voice} className="row voice-name" data-voice={colourOf(take, voice)}>
            <input
              aria-label={`Voice ${voice + 1}`}
              placeholder={`Voice ${voice + 1}`}
              maxLength={LONGEST_VOICE_NAME}
              value={names[voice] ?? ''}
              onChange={({ target }) => setNames({ ...names, [voice]: target.value })}
            />
            <span className="muted clip">{first ? `“${textOfCue(take, first)}”` : 'No lines yet'}</span>
          </div>
        );
      })}
      <footer className="row">
        <button type="submit" className="primary">
          Save
        </button>
      </footer>
    </Dialog>
  );
}
