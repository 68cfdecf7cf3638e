import { type ReactNode, useState } from 'react';
import { StudioError } from '../../core/problem.ts';
import { counted } from '../../core/progress-text.ts';
import { audioOfRows, type PlanRow } from '../../core/upload/plan.ts';
import { call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { showNotice } from '../state/messages.ts';
import { closeDialog } from '../state/view.ts';
import { idIn, type Plan, refreshPlan, send, useUpload } from './upload-state.ts';

type RowProps = { plan: Plan; row: PlanRow };

function IdField({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (id: string) => void;
}): ReactNode {
  return (
    <label className="field">
      {label}
      <input required inputMode="numeric" value={value} onChange={({ target }) => onChange(idIn(target.value))} />
    </label>
  );
}

/** Cancel is the primary button, which has the focus in a dialog without fields: these steps cannot be taken back. */
function Buttons({ submit }: { submit: string }): ReactNode {
  return (
    <footer className="row">
      <button type="submit">{submit}</button>
      <button type="button" className="primary" onClick={closeDialog}>
        Cancel
      </button>
    </footer>
  );
}

export function AdoptDialog({ plan, row }: RowProps): ReactNode {
  const [assetId, setAssetId] = useState('');
  async function adopt(): Promise<void> {
    useUpload.setState({ report: await call('adoptAsset', { takeId: row.takeId, group: plan.group ?? '', assetId }) });
    await refreshPlan();
  }
  return (
    <Dialog title={`Adopt an id for ${row.file}`} onSubmit={adopt}>
      <p className="upload-text">
        {row.canResend ? row.note : 'If this take is on Roblox already, its id saves an upload.'}
      </p>
      <IdField label="Asset id" value={assetId} onChange={setAssetId} />
      <p className="muted">Wordclock checks with Roblox that it is audio of group {plan.group}.</p>
      <footer className="row">
        <button type="submit" className="primary">
          Check and adopt
        </button>
      </footer>
    </Dialog>
  );
}

export function ResendDialog({ plan, row }: RowProps): ReactNode {
  return (
    <Dialog title={`Send ${row.file} again?`} onSubmit={() => void send(plan, [], audioOfRows([row]))}>
      <p className="upload-text">{row.note}</p>
      <p className="warn">This spends another upload. Roblox may then hold the audio twice.</p>
      <Buttons submit="Send again" />
    </Dialog>
  );
}

export function GrantDialog({ assetIds }: { assetIds: string[] }): ReactNode {
  const [experience, setExperience] = useState('');
  async function grant(): Promise<void> {
    const { granted, refused } = await call('grantAssets', { experience, assetIds, confirmed: true });
    const outcome = `Experience ${experience} was granted ${granted.length} of ${counted(assetIds.length, 'asset')}.`;
    if (refused.length === 0) return showNotice(outcome);
    const reasons = [...Map.groupBy(refused, ({ reason }) => reason)].map(
      ([reason, some]) => `${some.length} × ${reason}`,
    );
    throw new StudioError({ code: 'grant-refused', message: outcome, fix: `Refused: ${reasons.join('; ')}` });
  }
  return (
    <Dialog title="Let another experience use these assets" onSubmit={grant}>
      <p>The group's own experiences should need no grant. Use this for one that someone else owns.</p>
      <IdField label="Universe id" value={experience} onChange={setExperience} />
      <label className="row warn">
        <input type="checkbox" required />I understand that this can never be revoked.
      </label>
      <Buttons submit={`Grant ${counted(assetIds.length, 'asset')}`} />
    </Dialog>
  );
}
