import { Circle, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { clockTime } from '../../core/labels/time.ts';
import { useDevices } from '../audio/use-devices.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { JobProgress } from '../shell/JobProgress.tsx';
import { inTurn } from '../state/messages.ts';
import { useProject } from '../state/project.ts';
import { chooseInput } from './booth-actions.ts';
import { useBooth, useBoothChoices } from './booth-state.ts';
import { SYSTEM_AUDIO } from './capture.ts';
import { QUIETEST_DB, useLevel } from './level.ts';

export function BoothBar(): ReactNode {
  const phase = useBooth((state) => state.phase);
  const isBusy = phase === 'recording' || phase === 'stopping';
  return (
    <header className="row booth-bar">
      <ActionButton
        action="record"
        icon={isBusy ? Square : Circle}
        className="record"
        data-on={isBusy}
        disabled={phase === 'stopping'}
      >
        {isBusy ? 'Stop' : 'Record'}
      </ActionButton>
      <Clock />
      <InputChoice disabled={isBusy} />
      <Meter />
      <ActionButton action="checkLevel" aria-pressed={phase === 'checking'} disabled={isBusy}>
        Check level
      </ActionButton>
      <div className="grow">
        <JobProgress job="record" />
      </div>
      <ActionButton action="translateSubtitles" hint={false} />
    </header>
  );
}

function Clock(): ReactNode {
  const time = useLevel(({ recordedMs }) => clockTime(recordedMs, 0));
  return (
    <span className="clock" role="timer" aria-label="Recorded">
      {time}
    </span>
  );
}

function InputChoice({ disabled }: { disabled: boolean }): ReactNode {
  const input = useBoothChoices((choices) => choices.input);
  const devices = useDevices('audioinput');
  const isUnplugged = input !== '' && input !== SYSTEM_AUDIO && !devices.some(({ deviceId }) => deviceId === input);
  return (
    <select
      aria-label="Input"
      value={input}
      disabled={disabled}
      onChange={({ target }) => {
        const { value } = target;
        // F5 does nothing while a field has the focus.
        target.blur();
        void inTurn(() => chooseInput(value));
      }}
    >
      <option value="">Default microphone</option>
      {isUnplugged && <option value={input}>Not connected</option>}
      {devices.map(({ deviceId, label }) => (
        <option key={deviceId} value={deviceId}>
          {label}
        </option>
      ))}
      <option value={SYSTEM_AUDIO}>System audio (a call)</option>
    </select>
  );
}

function Meter(): ReactNode {
  const levelDb = useLevel((level) => level.levelDb);
  const isClipping = useLevel((level) => level.isClipping);
  const speechDb = useProject(({ settings }) => settings.booth.speechDb);
  return (
    <div className="row">
      <div
        className="level"
        data-speech={levelDb > speechDb}
        title={`Sound past the mark, ${speechDb} dBFS, is captioned`}
      >
        <meter aria-label="Level" min={QUIETEST_DB} max={0} value={levelDb} />
        <i style={{ left: `${100 * (1 - speechDb / QUIETEST_DB)}%` }} />
      </div>
      <span className={isClipping ? 'reading bad' : 'reading muted'}>
        {isClipping ? 'Clipping' : levelDb > QUIETEST_DB && `${levelDb} dB`}
      </span>
    </div>
  );
}
