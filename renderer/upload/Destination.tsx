import type { FormEvent, ReactNode } from 'react';
import { call } from '../client.ts';
import { attempt } from '../state/messages.ts';
import { idIn, type Plan, refreshPlan, setRehearsing, useUpload } from './upload-state.ts';

const KEY_SOURCES: Record<Plan['keySource'], string> = {
  environment: 'From ROBLOX_API_KEY.',
  keychain: "Kept in the system's keychain.",
  memory: 'Not saved: it lasts until Wordclock closes.',
  'none-needed': 'A rehearsal needs none, and takes any.',
  missing: 'Make one in the Creator Dashboard, under Open Cloud, with read and write access to assets.',
};

export function Destination({ plan }: { plan: Plan }): ReactNode {
  const { group, isSending } = useUpload();
  const isRehearsal = plan.ledger === 'rehearsal';
  return (
    <>
      {isRehearsal && (
        <p className="upload-note warn-note">
          <strong>Rehearsal.</strong> Nothing goes to Roblox. The ids are made up, and are written to out/rehearsal.
        </p>
      )}
      <section className="stack">
        <label className="caption" htmlFor="upload-group">
          Group
        </label>
        <input
          id="upload-group"
          inputMode="numeric"
          placeholder={plan.group ?? "The group's id, or the address of its page"}
          className={plan.group ? 'usual' : undefined}
          disabled={isSending}
          value={group}
          onChange={({ target }) => useUpload.setState({ group: idIn(target.value) })}
        />
      </section>
      <KeySection plan={plan} />
      {(!isRehearsal || plan.ownsRehearsal) && (
        <button type="button" disabled={isSending} onClick={() => attempt(() => setRehearsing(!isRehearsal))}>
          {isRehearsal ? 'End the rehearsal' : 'Rehearse without Roblox'}
        </button>
      )}
    </>
  );
}

/** The field is emptied as the key leaves, and the key is never held in state or sent back. */
function saveKey(event: FormEvent<HTMLFormElement>): void {
  event.preventDefault();
  const key = String(new FormData(event.currentTarget).get('key'));
  event.currentTarget.reset();
  void attempt(() => call('saveKey', { key }).then(() => refreshPlan(true)));
}

function KeySection({ plan: { keySource, keyName } }: { plan: Plan }): ReactNode {
  const isAbsent = keySource === 'missing' || keySource === 'none-needed';
  return (
    <section className="stack">
      <h3 className="caption">API key</h3>
      {isAbsent ? (
        <form className="row" onSubmit={saveKey}>
          <input
            className="grow"
            name="key"
            type="password"
            aria-label="API key"
            placeholder="Paste the key"
            autoComplete="off"
            required
          />
          <button type="submit">Use key</button>
        </form>
      ) : (
        <div className="row">
          <span className="grow clip">{keyName ?? 'Not checked'}</span>
          <button type="button" onClick={() => refreshPlan(true)}>
            Check
          </button>
          {keySource !== 'environment' && (
            <button type="button" onClick={() => attempt(() => call('forgetKey', {}).then(() => refreshPlan()))}>
              Forget
            </button>
          )}
        </div>
      )}
      <p className="muted">{KEY_SOURCES[keySource]}</p>
    </section>
  );
}
