import { X } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import { inTurn } from '../state/messages.ts';
import { closeDialog, useView } from '../state/view.ts';

type Props = { title: string; wide?: boolean; onSubmit?: () => unknown; children: ReactNode };

function showModal(dialog: HTMLDialogElement | null): void {
  dialog?.showModal();
  dialog?.querySelector<HTMLElement>('input, select, button.primary')?.focus();
}

/** Closes only once the work is saved, so what was typed is still there if it fails. */
export function finishDialog(work: () => unknown): void {
  void inTurn(async () => {
    const { dialog } = useView.getState();
    await work();
    // The work may have opened another, which stays.
    if (useView.getState().dialog === dialog) closeDialog();
  });
}

export function Dialog({ title, wide, onSubmit = () => {}, children }: Props): ReactNode {
  function submit(event: FormEvent): void {
    event.preventDefault();
    finishDialog(onSubmit);
  }
  return (
    <dialog ref={showModal} className={wide ? 'wide' : undefined} aria-label={title} onClose={closeDialog}>
      <form className="stack" onSubmit={submit}>
        <div className="row">
          <h2 className="grow">{title}</h2>
          <button type="button" className="quiet" aria-label="Close" onClick={closeDialog}>
            <X aria-hidden="true" />
          </button>
        </div>
        {children}
      </form>
    </dialog>
  );
}
