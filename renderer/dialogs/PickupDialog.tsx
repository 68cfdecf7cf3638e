import { type ReactNode, useState } from 'react';
import { Dialog, finishDialog } from '../controls/Dialog.tsx';

type Props = { subject: string; note: string | null; onSave: (note: string | null) => Promise<void> };

export function PickupDialog({ subject, note, onSave }: Props): ReactNode {
  const [typed, setTyped] = useState(note ?? '');
  return (
    <Dialog title="Ask for a pickup" onSubmit={() => onSave(typed.trim())}>
      <p className="muted">{subject}</p>
      <input
        aria-label="Note for the actor"
        placeholder="Note for the actor"
        maxLength={2000}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <footer className="row">
        {note !== null && (
          <button type="button" onClick={() => finishDialog(() => onSave(null))}>
            Withdraw
          </button>
        )}
        <button type="submit" className="primary">
          Save
        </button>
      </footer>
    </Dialog>
  );
}
